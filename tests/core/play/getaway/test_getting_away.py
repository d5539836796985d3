"""Rule 1: captives work past all that keeps them, at their pace, and run."""

import pytest

from core.views.offers.cards import loose_ends
from tests.getaways import FEET, HANDS, gone, yard
from tests.rules import log, refusal, timers, worn
from tests.scenes import play, sit_out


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


def failures(encounter):
    return sum(entry.count for entry in encounter.log if "fails" in entry.text)


GOBLIN = "name: Gob, runs: no, stats: {dex: 10, str: 1}, restraints: {gear: manacles, at: hands}"


@pytest.mark.parametrize(
    ("options", "own", "tries"),
    [
        ("{}", "", 1),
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
    assert timers(failed, "Gob")["pace"] == 6 * 3600
    assert "Gob slips the manacles." in log(play(failed, "slip Gob roll=20"))


def test_one_who_is_pausing_still_uses_a_key():
    failed = play(yard(GOBLIN, game="srd51"), "slip Gob roll=2", "give Gob key")
    assert worn(play(failed, "wait 1 round"), "Gob") == []


@pytest.mark.parametrize(("pace", "verb"), [("0s", "pick"), ("10 min", "slip")])
def test_the_pause_after_a_failure_counts_in_the_choice(pace, verb):
    stats = "stats: {open-lock: 10, escape-artist: 16}, hides: thieves-tools"
    wren = yard(f"name: Wren, pace: {pace}, {stats}, restraints: {{gear: manacles, at: feet, lock: good}}")
    assert play(wren, "wait 1s").characters["wren"].effort.action.verb == verb


@pytest.mark.parametrize(
    ("held", "runs"),
    [
        (f"restraints: {HANDS}", True),
        (f"restraints: [{HANDS}, {{gear: gag}}]", True),
        (f"restraints: [{HANDS}, {FEET}]", False),
        ("restraints: [{gear: rope, at: hands, position: back, dc: 40}, {gear: blindfold}]", False),
        (f"restraints: {HANDS}, tether: {{to: a post, gear: rope, dc: 40}}", False),
        (f"restraints: {HANDS}, states: paralyzed", False),
        (f"restraints: {HANDS}, runs: no", False),
        (f"restraints: {HANDS}, tries: no", False),
        ("cell: Pit", False),
        ("tries: yes", True),
        ("", False),
    ],
)
def test_they_run_unless_something_keeps_them(held, runs):
    camp = yard(f"name: Vex, stats: {{str: 1}}, {held}", more="cells: {name: Pit, door: iron-door}")
    assert gone(sit_out(camp, "1h")) == ["vex"] * runs


def test_one_whom_nothing_keeps_has_one_last_try_at_their_hands():
    asked = sit_out(yard(f"{GOBLIN.replace('runs: no', 'pace: 0s')}", game="srd51"), "1h")
    assert (failures(asked), gone(asked)) == (1, ["gob"])


def test_one_whose_web_wears_off_runs():
    assert gone(sit_out(yard("name: Vex, restraints: {gear: web, dc: 40}", game="srd52"), "2h")) == ["vex"]


def about_to_run():
    return play(yard("name: Vex, tries: yes", "name: Mara, role: captor"), "wait 1h")


def test_running_takes_a_round_and_waits_for_the_gm():
    asked = about_to_run()
    assert (asked.clock, gone(asked)) == (6, [])
    assert gone(play(asked, "answer 1")) == gone(play(asked, "wait 1s")) == ["vex"]
    stays = sit_out(play(asked, "answer 2"), "1h")
    assert (gone(stays), stays.characters["vex"].runs) == ([], False)


@pytest.mark.parametrize("foil", ["guard Vex", "wear Vex rope feet", "mark Vex unconscious", "remove Vex"])
def test_a_run_that_is_foiled_is_no_longer_asked_about(foil):
    assert play(about_to_run(), foil).prompts == ()


def test_the_question_follows_a_new_name():
    (question,) = play(about_to_run(), "set Vex name=Odo").prompts
    assert all("Odo" in label for label, _ in question.choices)


def test_the_gm_can_let_one_run_whom_something_keeps():
    camp = yard(f"name: Vex, restraints: {FEET}")
    assert "rope" in refusal(camp, "run Vex")
    assert gone(play(camp, "run Vex force")) == ["vex"]


def test_the_run_card_is_for_one_whom_nothing_keeps():
    camp = yard(f"name: Vex, restraints: {HANDS}", f"name: Odo, restraints: {FEET}", "name: New")
    verbs = {key: [card.action.verb for card in loose_ends(camp, [key])] for key in camp.characters}
    assert verbs == {"vex": ["run"], "odo": [], "new": []}
