"""What captives do for themselves and each other when left alone, and at what pace."""

import pytest
from msgspec.structs import replace

from core.views.offers.lists import attempts, for_fellows
from core.views.report import players_json
from tests.rules import log, refusal, timers, worn
from tests.scenes import play, scene, sit_out

HANDS, FEET = "{gear: rope, at: hands, dc: 40}", "{gear: rope, at: feet, dc: 40}"


def yard(*cast, game="srd35", more=""):
    return scene("\n".join([f"ruleset: {game}", more, "characters:", *(f"  - {{{who}}}" for who in cast)]))


def test_free_hands_untie_the_feet_in_a_minute_or_at_once_when_told_to():
    vex = yard(f"name: Vex, restraints: {FEET}")
    assert worn(play(vex, "wait 59s"), "Vex") == ["rope@feet"]
    assert worn(play(vex, "wait 1 min"), "Vex") == []
    told = play(vex, "release Vex by=Vex")
    assert (told.clock, worn(told, "Vex")) == (0, [])
    assert play(vex, "option untie-time=5 min", "wait 1h").clock == 300


@pytest.mark.parametrize(
    ("game", "bonds", "left"),
    [
        ("srd35", "{gear: rope, at: hands, position: back, dc: 40}", []),
        ("srd35", "{gear: manacles, at: hands}", ["manacles@hands"]),
        ("srd52", "{gear: net}", []),
        ("legends", "[{gear: rope, at: hands}, {gear: rope, at: feet}]", []),
    ],
)
def test_a_knife_cuts_rope_and_nets_even_in_bound_hands(game, bonds, left):
    vex = yard(f"name: Vex, stats: {{dex: 1, str: 1}}, hides: knife, restraints: {bonds}", game=game)
    assert worn(sit_out(vex, "2 min"), "Vex") == left


@pytest.mark.parametrize(
    ("game", "bonds"),
    [
        ("legends", "[{gear: rope, at: hands}, {gear: rope, at: feet}, {gear: rope, at: body}]"),
        ("action", "[{gear: rope, at: hands}, {gear: rope, at: feet}, {gear: rope, at: body}]"),
        ("srd35", "[{gear: iron-pillory}, {gear: rope, at: feet}]"),
    ],
)
def test_a_knife_is_no_use_to_one_who_cannot_move(game, bonds):
    vex = yard(f"name: Vex, hides: knife, restraints: {bonds}", game=game)
    assert "Vex" in refusal(vex, "release Vex at=feet gear=rope by=Vex")


def test_a_key_takes_a_round_for_each_lock():
    irons = "[{gear: manacles, at: hands}, {gear: manacles, at: feet}]"
    vex = yard(f"name: Vex, hides: key, restraints: {irons}", game="srd51")
    assert worn(sit_out(vex, "1 round"), "Vex") == ["manacles@feet"]
    assert worn(sit_out(vex, "2 rounds"), "Vex") == []


def test_in_legends_ones_own_rope_is_a_roll_but_a_fellows_is_not():
    camp = yard("name: Vex, restraints: {gear: rope, at: feet}", "name: Odo", game="legends")
    assert refusal(camp, "release Vex by=Vex")
    assert worn(play(camp, "release Vex by=Odo"), "Vex") == []


def test_own_bonds_come_first_then_a_fellows_then_the_door():
    cell = yard(
        f"name: Vex, cell: Pit, hides: key, restraints: {FEET}",
        f"name: Odo, cell: Pit, tries: no, restraints: {HANDS}",
        more="cells: {name: Pit}",
    )
    stops = []
    for _ in range(3):
        cell = play(cell, "wait 1h")
        stops.append((cell.clock, worn(cell, "Vex"), worn(cell, "Odo"), cell.cells["pit"].open))
    assert stops == [(60, [], ["rope@hands"], False), (120, [], [], False), (126, [], [], True)]


def test_two_helpers_take_a_bond_each():
    camp = yard("name: Ann", "name: Bob", f"name: Vex, restraints: [{HANDS}, {FEET}]")
    assert worn(sit_out(camp, "1 min"), "Vex") == []


def test_with_nothing_of_their_own_to_try_they_pick_a_fellows_lock():
    camp = yard(
        "name: Wren, stats: {open-lock: 12}, hides: thieves-tools",
        "name: Ash, restraints: {gear: manacles, at: hands}",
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
        f"name: Vex, restraints: {HANDS}, {fellow}",
        "name: Mara, role: captor",
        more="cells: {name: Pit, door: iron-door}",
    )
    assert worn(sit_out(camp, "1h"), "Vex") == ["rope@hands"]


def failures(encounter):
    return sum(entry.count for entry in encounter.log if "fails" in entry.text)


GOBLIN = "name: Gob, stats: {dex: 10, str: 1}, restraints: {gear: manacles, at: hands}"


@pytest.mark.parametrize(
    ("options", "own", "tries"),
    [
        ("{}", "", 3),
        ("{pace: 30 min}", "", 6),
        ("{pace: 30 min}", "pace: 2h", 2),
        ("{retry-wait: 20 min}", "", 9),
    ],
)
def test_the_pace_sets_how_often_they_roll(options, own, tries):
    night = play(yard(f"{GOBLIN}, {own}", game="srd51", more=f"options: {options}"), "wait 3h")
    assert (worn(night, "Gob"), failures(night)) == (["manacles@hands"], tries)


def test_the_pace_never_bars_a_commanded_attempt():
    failed = play(yard(GOBLIN, game="srd51"), "slip Gob roll=2")
    assert timers(failed, "Gob")["pace"] == 3600
    assert "Gob slips the manacles." in log(play(failed, "slip Gob roll=20"))


def test_one_who_is_pausing_still_uses_a_key():
    failed = play(yard(GOBLIN, game="srd51"), "slip Gob roll=2", "give Gob key")
    assert worn(play(failed, "wait 1 round"), "Gob") == []


def test_a_helper_stops_when_the_fellow_has_slipped_the_bond():
    camp = yard(
        "name: Ann", "name: Gob, stats: {acrobatics: 20}, restraints: {gear: rope, at: hands}", game="srd52"
    )
    assert log(sit_out(camp, "1h")) == ["Gob slips the rope."]


def test_one_helper_works_through_a_crowd():
    crowd = yard("name: Ann", *(f"name: Serf {n}, tries: no, restraints: {HANDS}" for n in range(40)))
    assert not any(who.restraints for who in sit_out(crowd, "40 min").characters.values())


@pytest.mark.parametrize(("pace", "verb"), [("0s", "pick"), ("10 min", "slip")])
def test_the_pause_after_a_failure_counts_in_the_choice(pace, verb):
    stats = "stats: {open-lock: 10, escape-artist: 16}, hides: thieves-tools"
    wren = yard(f"name: Wren, pace: {pace}, {stats}, restraints: {{gear: manacles, at: feet, lock: good}}")
    assert play(wren, "wait 1s").characters["wren"].effort.action.verb == verb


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
        f"name: Ann, hides: knife, restraints: {HANDS}", f"name: Vex, player: yes, restraints: {HANDS}"
    )
    seen = [players_json(sit_out(camp, time))["characters"] for time in ("1 min", "2 min")]
    assert [[len(who["restraints"]) for who in cast] for cast in seen] == [[1, 1], [0, 0]]
