"""Quick searching, stealing and confiscating."""

import pytest

from core.model.errors import GaolerError
from core.views.report import gm_json, players_json
from tests.rules import refusal, states
from tests.scenes import play, scene, shown


def guardroom(game, vex="", mott=""):
    return scene(
        f"""
        ruleset: {game}
        cells: {{name: North, key: Mott}}
        characters:
          - {{name: Vex, cell: North, stats: {{{vex}}}, hides: knife, carries: [A spellbook, "Rings, two"]}}
          - {{name: Mott, role: captor, stats: {{{mott}}}}}
        """
    )


@pytest.mark.parametrize(("game", "skill", "least"), [("srd52", "perception", 13), ("srd35", "search", 9)])
def test_a_frisk_is_a_roll_against_sleight_of_hand(game, skill, least):
    room = guardroom(game, "sleight-of-hand: 5", f"{skill}: 2")
    assert shown(play(room, f"frisk Vex roll={least - 1}"), "Vex")["hides"] == ("knife",)
    found = play(room, f"frisk Vex roll={least}")
    assert (shown(found, "Vex")["hides"], shown(found, "Mott")["hides"]) == ((), ("knife",))


@pytest.mark.parametrize(("game", "mott", "figure"), [("srd51", "wis: 16", 13), ("srd35", "spot: 9", 20)])
def test_a_thief_gets_the_key_or_is_caught(game, mott, figure):
    room, steal = guardroom(game, mott=mott), "steal Mott item=key by=Vex total={}"
    assert gm_json(play(room, steal.format(figure), "release Vex at=door by=Vex"))["cells"][0]["open"]
    missed = play(room, steal.format(figure - 1))
    assert "caught" in states(missed, "Vex")
    assert "key" in refusal(missed, "release Vex at=door by=Vex")


def test_what_is_not_there_cannot_be_stolen():
    assert refusal(guardroom("srd52"), "steal Mott item=knife by=Vex") == "Mott does not have a knife."


def test_a_game_with_no_such_roll_asks_for_the_result():
    with pytest.raises(GaolerError, match="result"):
        play(guardroom("legends"), "steal Mott item=key by=Vex")
    stolen = play(guardroom("legends"), "steal Mott item=key by=Vex result=success")
    assert stolen.cells["north"].door.key == "vex"


def test_what_is_confiscated_is_remembered_and_given_back():
    taken = play(guardroom("action"), "confiscate Vex to=the guardroom chest")
    assert shown(taken, "Vex")["carries"] == ()
    assert [(each.what, each.kept) for each in taken.characters["vex"].confiscated] == [
        ("A spellbook", "the guardroom chest"),
        ("Rings, two", "the guardroom chest"),
    ]
    assert "guardroom" not in str(players_json(taken))
    back = play(taken, "restore Vex")
    assert shown(back, "Vex")["carries"] == ("A spellbook", "Rings, two")
    assert refusal(back, "restore Vex") == "Nothing was taken from Vex."


@pytest.mark.parametrize(("player", "lines"), [("yes", 1), ("no", 0)])
def test_the_players_hear_only_of_their_own_thefts(player, lines):
    stolen = play(guardroom("srd52"), f"set Vex player={player}", "steal Mott item=key by=Vex total=30")
    assert len(players_json(stolen)["log"]) == lines


@pytest.mark.parametrize(
    ("thing", "cuts"),
    [("a dagger", True), ("Daggers (10)", True), ("an old razor", True), ("a spoon", False)],
)
def test_any_small_blade_cuts_rope(thing, cuts):
    vex = f"{{name: Vex, hides: ['{thing}'], restraints: [{{gear: rope, at: hands}}]}}"
    actions = shown(scene(f"ruleset: srd52\ncharacters: [{vex}]"), "Vex")["actions"]
    assert any(each["verb"] == "release" and each["allowed"] for each in actions) == cuts
