"""Rule 5: whatever is noticed raises the alarm."""

import pytest

from core.model.times import HOUR
from core.play.engine import apply
from core.views.offers.cards import loose_ends
from core.views.report import players_json
from tests.getaways import STUCK, gone, working, yard
from tests.rules import states, worn
from tests.scenes import play

BOUND = ["rope@feet", "rope@hands"]
SLIP = "slip Snag at=hands quietly success now"
RUN = (SLIP, "release Snag at=feet by=Snag quietly", "run Snag quietly")


def camp(watch="{who: Quill, reach: sight}", game="srd52"):
    captives = (f"name: {name}, {STUCK}" for name in ("Snag", "Tick"))
    return yard(*captives, "name: Quill, role: captor", game=game, more=f"starts: 22:00\nwatches: [{watch}]")


def seen_bonds(encounter):
    return len(players_json(encounter)["characters"][0]["restraints"])


def alarm():
    return play(camp(), "slip Snag at=hands success")


@pytest.mark.parametrize("noticed", ["slip Snag failure", "burst Snag failure", f"{SLIP} stealth=1"])
def test_one_question_is_asked_for_all_in_the_watchers_charge(noticed):
    (question,) = play(camp(), noticed, "slip Tick failure").prompts
    assert [sorted(action.targets) for _, action in question.choices] == [["snag", "tick"]] * 2


@pytest.mark.parametrize("game", ["srd52", "srd35", "action"])
def test_a_round_finds_a_bond_off(game):
    found = play(camp("{who: Quill, from: 1h}", game), "set captives tries=no", SLIP, "wait 8h")
    assert (found.clock, seen_bonds(found), "caught" in states(found, "Snag")) == (HOUR, 1, True)


@pytest.mark.parametrize("reach", ["arm", "sight"])
def test_the_players_miss_a_runner_only_when_a_new_watcher_does(reach):
    ran = play(camp(f"{{who: Quill, from: 1h, reach: {reach}}}"), "set Tick tries=no", *RUN, "wait 59 min")
    assert (gone(ran), seen_bonds(ran)) == (["snag"], 2)
    found = play(ran, "wait 8h")
    assert (found.clock, seen_bonds(found), len(found.prompts)) == (HOUR, 0, 1)


def test_a_guard_who_wakes_finds_their_captive_gone():
    asleep = play(camp(""), "remove Tick", "guard Snag", "mark Quill unconscious 1h")
    found = play(asleep, *RUN, "wait 8h")
    assert (found.clock, found.characters["snag"].unnoticed) == (HOUR, False)


@pytest.mark.parametrize("finding", ["guard Snag", "search Snag"])
def test_an_alarm_takes_the_place_of_a_run(finding):
    later = play(
        camp(""), *RUN[:2], "set Tick tries=no", "set Snag helps=no", "wait 1 min", finding, "wait 1 min"
    )
    assert (gone(later), worn(later, "Snag")) == ([], BOUND)


@pytest.mark.parametrize("answer", ["answer 1", "wait 1s"])
def test_the_secured_are_bound_again_and_lie_low_until_dawn(answer):
    secured = play(alarm(), answer, "set captives tries=always", "wait until 05:59")
    assert (worn(secured, "Snag"), working(secured)) == (BOUND, {})
    dawn = play(secured, "wait 61s")
    assert working(dawn) and "caught" not in states(dawn, "Snag")


def test_leaving_them_or_their_card_ends_the_lying_low():
    secured = play(alarm(), "answer 1", "set captives tries=always")
    (card,) = loose_ends(secured, ["tick"])
    for roused in (apply(secured, card.action).encounter, play(secured, "leave Tick")):
        assert [*working(play(roused, "wait 1s"))] == ["tick"]


def test_letting_it_go_changes_nothing():
    let_go = play(alarm(), "answer 2")
    assert (worn(let_go, "Snag"), let_go.characters["snag"].states) == (["rope@feet"], ())


def test_securing_takes_only_what_was_used():
    armed = play(camp(), "set Snag hides=knife,thieves-tools", "release Snag at=hands by=Snag")
    assert play(armed, "answer 1").characters["snag"].hides == ("thieves-tools",)


@pytest.mark.parametrize("change", ["remove Tick", "mark Tick dead", "set Snag name=Snog", "remove Quill"])
def test_an_open_alarm_outlasts_a_change_to_the_cast(change):
    both = play(alarm(), "slip Tick at=hands success")
    assert len(play(both, change, "wait 1s").characters["snag"].restraints) == 2
