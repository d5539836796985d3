"""A nonlethal custody from capture to release, and who has the momentum."""

import pytest

from core.views.characters import row_of
from core.views.public import public_view
from tests.rules import cannot, prompts, states, values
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


@pytest.mark.parametrize("means", ["bind Captain rope hands", "guard Captain"])
def test_bindings_or_a_guard_are_means(means):
    held = play(ROOF, "mark Captain surrendered", "mark Captain safety", means)
    assert {"means", "captured"} <= states(held, "Captain") and "Decision" in prompts(held)


def test_whoever_only_pins_them_is_not_means():
    assert "means" not in states(play(ROOF, "press Captain pin roll=8"), "Captain")


@pytest.mark.parametrize(
    ("release", "status"), [("release Captain", "Loose"), ("decide Captain release", "")]
)
def test_a_released_prisoner_has_escaped_from_nobody(release, status):
    freed = play(ROOF, "bind Captain rope hands", "tether Captain mast", release)
    assert row_of(freed, freed.characters["captain"]).status == status


@pytest.mark.parametrize("over", ["", ", over: [Al]", ", over: [Al, Cy]"])
def test_one_who_is_let_go_is_no_longer_a_captive_or_watched(over):
    cast = "characters: [{name: Al}, {name: Cy}, {name: Bo, role: captor}]"
    camp = scene(f"ruleset: nonlethal\n{cast}\nwatches: [{{who: Bo, from: 0s{over}}}]")
    freed = play(camp, "press Al roll=10", "decide Al release")
    al, cy, _ = public_view(freed).characters
    assert (al.role, al.held, al.guard) == ("other", False, "")
    assert cy == public_view(camp).characters[1]


def test_one_who_has_surrendered_is_not_called_loose():
    yielded = play(ROOF, "press Captain surrender roll=8")
    assert row_of(yielded, yielded.characters["captain"]).status == "Surrendered"


def test_momentum_ends_with_the_fight():
    taken = play(ROOF, "press Captain surrender roll=7")
    assert public_view(taken).tracked
    assert public_view(play(ROOF, "press Captain pin roll=7", "wait 3 rounds")).tracked
    assert not public_view(play(taken, "wait 10 min")).tracked


def test_the_decision_to_release_ends_the_guard_and_the_cell():
    kept = play(ROOF, "press Captain roll=10", "cell Brig", "confine Captain Brig", "guard Captain")
    assert states(play(kept, "decide Captain release"), "Captain") == set()


@pytest.mark.parametrize(
    ("place", "lost"), [("hands", {"hands"}), ("feet", {"move"}), ("neck", set()), ("body", {"act", "move"})]
)
def test_rope_holds_only_the_part_that_it_is_on(place, lost):
    assert cannot(play(ROOF, f"bind Captain rope {place}"), "Captain") == lost


@pytest.mark.parametrize("intent", ["pin", "restrain", "grapple", "capture", "protect"])
def test_a_hold_ends_with_its_holder(intent):
    held = play(ROOF, f"press Captain {intent} roll=8")
    assert "control" in states(held, "Captain")
    assert states(play(held, "mark Bo dead"), "Captain") == set()
