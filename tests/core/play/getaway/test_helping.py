"""Rule 4: captives help each other, and then go."""

import pytest
from msgspec.structs import replace

from core.views.offers.lists import attempts, for_fellows
from core.views.report import players_json
from tests.getaways import FEET, HANDS, gone, working, yard
from tests.rules import refusal, worn
from tests.scenes import play, sit_out


def test_in_legends_ones_own_rope_is_a_roll_but_a_fellows_is_not():
    camp = yard("name: Vex, restraints: {gear: rope, at: feet}", "name: Odo", game="legends")
    assert refusal(camp, "release Vex by=Vex")
    assert worn(play(camp, "release Vex by=Odo"), "Vex") == []


def test_two_helpers_take_a_bond_each():
    camp = yard("name: Ann", "name: Bob", f"name: Vex, restraints: [{HANDS}, {FEET}]")
    assert worn(sit_out(camp, "1 min"), "Vex") == []


def test_with_nothing_of_their_own_to_try_they_pick_a_fellows_lock():
    camp = yard(
        "name: Wren, stats: {open-lock: 12}, hides: thieves-tools",
        "name: Ash, restraints: {gear: manacles, at: feet}",
    )
    assert worn(sit_out(camp, "1h"), "Ash") == []


@pytest.mark.parametrize(
    ("helper", "fellow"),
    [
        ("helps: false", ""),
        ("cell: Pit", ""),
        ("", "cell: Pit"),
        ("", "guard: Mara"),
        ("guard: Mara", ""),
        ("states: caught", ""),
        ("tries: no", ""),
        ("restraints: {gear: iron-stocks}", ""),
        ("hides: knife, restraints: {gear: manacles, at: hands}, tether: {to: a post, gear: chain}", ""),
    ],
)
def test_nobody_frees_a_fellow_whom_they_will_not_or_cannot_reach(helper, fellow):
    camp = yard(
        f"name: Ann, {helper}",
        f"name: Vex, runs: no, restraints: {HANDS}, {fellow}",
        "name: Mara, role: captor",
        more="cells: {name: Pit, door: iron-door}",
    )
    assert worn(sit_out(camp, "1h"), "Vex") == ["rope@hands"]


def test_a_helper_stops_when_the_fellow_has_slipped_the_bond():
    camp = yard(
        "name: Ann", "name: Gob, stats: {acrobatics: 20}, restraints: {gear: rope, at: hands}", game="srd52"
    )
    assert working(play(camp, "set Gob runs=no", "wait 1h")) == {}


def test_one_helper_works_through_a_crowd():
    crowd = yard("name: Ann", *(f"name: Serf {n}, tries: no, restraints: {HANDS}" for n in range(40)))
    assert not any(who.restraints for who in sit_out(crowd, "40 min").characters.values())


def test_a_gag_has_a_card_for_free_hands_but_is_left_on_otherwise():
    camp = yard(
        "name: Ann, restraints: {gear: gag}", f"name: Vex, tries: no, restraints: [{HANDS}, {{gear: gag}}]"
    )
    assert [offer.title for offer in attempts(camp, ["ann"])] == ["Take off the gag"]
    assert "Take off Vex's gag" in [offer.title for offer in for_fellows(camp, camp.characters["ann"])]
    assert worn(sit_out(camp, "1h"), "Vex") == ["gag@mouth"]


def test_one_whom_a_fellow_frees_is_no_longer_willing():
    camp = yard("name: Ann", f"name: Vex, states: willing, restraints: {HANDS}")
    assert play(camp, "release Vex by=Ann").characters["vex"].states == ()


def test_nobody_rolls_at_a_rope_that_another_is_untying():
    camp = yard("name: Ann, stats: {str: 18}", "name: Bob", f"name: Vex, tries: no, restraints: {HANDS}")
    for order in (camp.characters, dict(reversed(camp.characters.items()))):
        working = play(replace(camp, characters=order), "wait 1s").characters.values()
        assert [who.effort.action.verb for who in working if who.effort] == ["release"]


def test_a_players_character_sees_that_whoever_unties_them_is_free():
    camp = yard(
        f"name: Ann, runs: no, hides: knife, restraints: {HANDS}",
        f"name: Vex, player: yes, restraints: {HANDS}",
    )
    seen = [players_json(sit_out(camp, time))["characters"] for time in ("1 min", "2 min")]
    assert [[len(who["restraints"]) for who in cast] for cast in seen] == [[1, 1], [0, 0]]


def test_one_who_is_out_frees_the_next_cell_before_anyone_runs():
    gaol = yard(
        "name: Ann, cell: East, hides: key",
        f"name: Vex, cell: West, restraints: [{HANDS}, {FEET}]",
        more="cells: [{name: East}, {name: West}]",
    )
    night = sit_out(gaol, "1h")
    assert gone(night) == ["ann", "vex"] and worn(night, "Vex") == []


def test_nobody_rolls_at_a_fellows_hands():
    camp = yard(
        "name: Wren, tries: yes, stats: {open-lock: 30}, hides: thieves-tools",
        "name: Ash, tries: no, restraints: {gear: manacles, at: hands}",
    )
    night = sit_out(camp, "1h")
    assert (gone(night), worn(night, "Ash")) == (["wren"], ["manacles@hands"])


def test_a_helper_is_gone_before_the_watch_changes():
    serfs = (f"name: Serf {n}, tries: no, restraints: {FEET}" for n in range(20))
    camp = yard("name: Ann", *serfs, "name: Mara, role: captor", more="watches: {who: Mara, from: 10 min}")
    night = sit_out(camp, "10 min")
    assert gone(night) == ["ann"]
    assert sum(not who.bound for who in night.characters.values() if who.name.startswith("Serf")) == 8


def test_the_idle_aid_a_roll_where_nobody_watches():
    pit = yard(
        "name: Ox, cell: Pit, stats: {str: 16}",
        "name: Ann, cell: Pit",
        game="srd51",
        more="cells: {name: Pit}",
    )
    assert play(pit, "wait 1s").characters["ox"].effort.action.args["help"] == ("ann",)
