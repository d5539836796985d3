"""A nonlethal custody from capture to release, and who has the momentum."""

from tests.rules import states, values
from tests.scenes import play, scene, shown

ROOF = scene("ruleset: nonlethal\ncharacters: [{name: Captain}, {name: Bo, role: captor, player: yes}]")


def test_releasing_a_prisoner_ends_the_whole_checklist():
    freed = play(
        ROOF, "press Captain roll=10", "decide Captain detain", "bind Captain cuffs", "release Captain"
    )
    assert states(freed, "Captain") == set()
    assert values(freed, "Captain", "capture-odds") == values(ROOF, "Captain", "capture-odds")


def test_a_captured_prisoner_can_be_tethered():
    assert (
        shown(play(ROOF, "press Captain roll=10", "tether Captain mast"), "Captain")["tether"]["to"] == "mast"
    )


def test_an_enemys_breakthrough_keeps_the_momentum_for_the_enemies():
    assert play(ROOF, "press Bo by=Captain roll=10").scene["momentum"] == ("enemies",)
    assert play(ROOF, "press Bo by=Captain roll=2").scene["momentum"] == ("players",)
