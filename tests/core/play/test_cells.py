"""Cells and their doors."""

import pytest

from core.model.errors import GaolerError
from core.play.engine import apply
from core.rules.ruleset import SHIPPED
from core.views.offers.lists import for_fellows
from core.views.report import gm_json, players_json
from tests.rules import log, odds, refusal, states
from tests.scenes import play, scene, shown, sit_out


def jail(game="srd35", door="door: iron-door", wren=""):
    return scene(
        f"""
        ruleset: {game}
        cells: [{{name: North, key: Mott, {door}}}, {{name: South}}]
        characters:
          - {{name: Wren, cell: North, {wren}}}
          - {{name: Odo, cell: South}}
          - {{name: Mott, role: captor}}
        watches: {{who: Mott, from: 1h, for: 5 min, over: North}}
        """
    )


def is_open(encounter, view=gm_json):
    return view(encounter)["cells"][0]["open"]


@pytest.mark.parametrize("game", SHIPPED)
def test_nobody_is_loose_behind_a_shut_door_and_its_key_opens_it(game):
    shut = jail(game)
    assert not shown(shut, "Wren")["loose"]
    assert "key" in refusal(shut, "release Wren at=door by=Wren")
    opened = play(shut, "release Wren at=door by=Mott")
    assert (shown(opened, "Wren")["loose"], shown(opened, "Odo")["loose"]) == (True, False)
    assert not shown(play(opened, "shut North"), "Wren")["loose"]


@pytest.mark.parametrize(("lock", "chance"), [("simple", 0.55), ("average", 0.3), ("good", 0.05)])
def test_a_door_has_the_lock_grades_of_manacles(lock, chance):
    cell = jail(door=f"lock: {lock}", wren="stats: {open-lock: 10}, hides: thieves-tools")
    assert odds(cell, "Wren", "pick", "door") == chance


@pytest.mark.parametrize(("size", "chance"), [("small", 0.1), ("medium", 0.3), ("large", 0.5)])
def test_size_counts_against_a_door(size, chance):
    cell = jail(door="door: wooden-door", wren=f"size: {size}, stats: {{str: 16}}")
    assert odds(cell, "Wren", "burst", "door") == chance


def test_the_gms_figures_take_the_place_of_the_doors():
    cell = jail("srd52", "door: bars, burst: 11, pick: 6", "hides: thieves-tools")
    assert (odds(cell, "Wren", "burst", "door"), odds(cell, "Wren", "pick", "door")) == (0.5, 0.75)


def test_action_has_no_roll_at_a_door_until_it_is_given_a_figure():
    assert "give a difficulty" in refusal(jail("action"), "burst Wren at=door")
    assert is_open(play(jail("action"), "cell North burst=9", "burst Wren at=door result=success"))


def test_a_missed_pick_jams_a_door_in_legends():
    jammed = play(jail("legends", wren="hides: lockpick"), "pick Wren at=door result=failure")
    assert "jammed" in refusal(jammed, "release Wren at=door by=Mott")


def test_a_door_that_is_beaten_down_must_be_mended_to_be_shut():
    dented = play(jail(door="door: wooden-door"), "strike Wren at=door damage=19")
    broken = play(dented, "strike Wren at=door damage=6")
    assert (is_open(dented), is_open(broken)) == (False, True)
    assert "broken" in refusal(broken, "shut North")
    assert play(broken, "shut North force").cells["north"].door.damage == 0


def test_one_who_is_fixed_in_place_cannot_reach_the_door():
    stocked = jail(wren="hides: key, restraints: {gear: iron-stocks, reach: false}")
    assert "out of reach" in refusal(stocked, "release Wren at=door by=Wren")


def test_a_door_opened_unseen_looks_shut_until_the_round_finds_it():
    unseen = play(jail(wren="hides: key, helps: false, runs: false"), "wait 8h")
    assert (is_open(unseen), is_open(unseen, players_json)) == (True, False)
    found = play(unseen, "wait rest")
    assert (found.clock, is_open(found, players_json)) == (3600, True)
    assert "Mott finds the door of North open." in log(found)


def test_a_watch_over_a_cell_covers_whoever_is_in_it_then():
    moved = sit_out(play(jail(), "confine Odo cell=North", "confine Wren cell=South"), "1h")
    assert (shown(moved, "Odo")["guards"], shown(moved, "Wren")["guards"]) == (["Mott"], [])


def test_a_cell_stands_for_its_occupants_in_a_command():
    marked = play(jail(), "mark North stunned")
    assert ("stunned" in states(marked, "Wren"), "stunned" in states(marked, "Odo")) == (True, False)


def test_a_cell_is_added_changed_renamed_and_removed():
    made = play(jail(), "cell The pit door=bars", "confine Odo cell=The pit", "cell The pit rename=Oubliette")
    assert (
        gm_json(made)["cells"][2].items() >= {"name": "Oubliette", "door": "bars", "holds": ("Odo",)}.items()
    )
    gone = play(made, "cell North remove")
    assert (shown(gone, "Wren")["loose"], gone.watches) == (True, ())


def test_an_empty_cell_value_lets_them_out():
    assert shown(play(jail(), "confine Wren cell="), "Wren")["loose"]


@pytest.mark.parametrize("command", ["cell Wren", "add North", "cell South rename=North", "bind Odo bars"])
def test_names_are_not_shared_and_doors_are_not_worn(command):
    with pytest.raises(GaolerError):
        play(jail(), command)


def test_when_whoever_has_the_key_is_removed_the_captors_have_one():
    relieved = play(jail(), "add Tam role=captor")
    assert "key" in refusal(relieved, "release Wren at=door by=Tam")
    assert is_open(play(relieved, "remove Mott", "release Wren at=door by=Tam"))


def test_a_door_is_only_opened_by_name():
    assert refusal(jail(), "release Wren") == "Wren has no restraint."


def test_in_nonlethal_capture_a_shut_cell_is_means():
    held = play(jail("nonlethal"), "mark Wren surrendered")
    assert "means" in states(held, "Wren")
    assert "means" not in states(play(held, "confine Wren cell="), "Wren")


def test_a_blow_at_the_door_of_a_full_cell_lands_once():
    full = play(jail(door="door: wooden-door"), "confine Odo cell=North")
    assert play(full, "strike North at=door damage=10 by=Mott").cells["north"].door.damage == 5


def test_the_players_see_no_cell_in_which_they_can_see_nobody():
    cells = players_json(play(jail(), "set Odo hidden=yes", "cell Oubliette"))["cells"]
    assert [cell["name"] for cell in cells] == ["North"]


def test_one_who_is_out_has_cards_for_another_door_and_then_for_those_behind_it():
    def cards(encounter):
        return {offer.title: offer.action for offer in for_fellows(encounter, encounter.characters["wren"])}

    shut_in = play(jail(wren="hides: key"), "bind Odo rope hands force")
    out = play(shut_in, "release Wren at=door by=Wren")
    assert ([*cards(shut_in)], [*cards(out)]) == ([], ["Unlock the strong door of South"])
    assert [*cards(apply(out, *cards(out).values()).encounter)] == ["Untie Odo's rope"]


@pytest.mark.parametrize(("states", "known"), [("[]", True), ("unconscious", False)])
def test_a_players_character_who_is_awake_knows_of_being_untied_and_of_a_door_that_is_burst(states, known):
    cell = jail(door="burst: 1", wren=f"player: yes, states: {states}, restraints: {{gear: rope, at: hands}}")
    seen = players_json(sit_out(play(cell, "confine Odo cell=North"), "10 min"))
    assert (not seen["characters"][0]["restraints"], seen["cells"][0]["open"]) == (known, known)


def test_a_new_cell_does_not_take_in_someone_who_is_gone():
    assert refusal(play(jail(), "mark Odo gone"), "cell Pit holds=Odo") == "Odo is gone."
