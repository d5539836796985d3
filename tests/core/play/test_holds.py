"""A pin or grapple has a holder, and ends when they stop keeping it up."""

import pytest

from core.forecast.forecaster import Forecaster
from core.model.times import HOUR
from core.play.edits import AddCharacters
from core.play.engine import apply
from core.rules.ruleset import SHIPPED
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from tests.rules import log, refusal, states
from tests.scenes import play, scene

CAST = "characters: [{name: Vex, tries: no}, {name: Mara, role: captor}, {name: Tobin, role: captor}]"


def yard(game="legends", *lines):
    return scene("\n".join((f"ruleset: {game}", CAST, *lines)))


@pytest.mark.parametrize("game", SHIPPED)
@pytest.mark.parametrize(
    "ending", ["mark Tobin unconscious", "mark Tobin pinned by=Vex force", "remove Tobin", "leave Vex"]
)
def test_a_pin_ends_with_its_holder_and_nobody_else(game, ending):
    pinned = play(yard(game), "mark Vex pinned by=Tobin", "mark Mara stunned", "wait 1h")
    assert "pinned" in states(pinned, "Vex")
    ended = play(pinned, ending)
    assert "pinned" not in states(ended, "Vex") and ended.characters["vex"].held_by is None


def test_a_pin_ends_with_the_holders_watch_unless_their_next_follows_at_once():
    watches = "watches: [{who: Tobin, for: 1h}, {who: Tobin, from: 1h, for: 1h}]"
    pinned = play(yard("legends", watches), "mark Vex pinned", "wait 90 min")
    assert pinned.characters["vex"].held_by == "tobin"
    assert log(play(pinned, "wait 1h"))[-1] == "Vex is no longer pinned."


def test_nobody_holds_themselves_or_holds_while_out_cold():
    assert "themselves" in refusal(yard(), "mark Vex pinned by=Vex")
    assert "unconscious" in refusal(play(yard(), "mark Mara unconscious"), "mark Vex pinned by=Mara")


def test_a_pin_by_nobody_stays_and_is_saved_so():
    pinned = play(yard(), "mark Vex pinned by=nobody", "mark captors unconscious", "wait 1h")
    assert "pinned" in states(pinned, "Vex")
    assert read_encounter(write_encounter(pinned)) == pinned


@pytest.mark.parametrize(("copied", "holder"), [(("vex",), None), (("vex", "mara"), "mara")])
def test_a_pasted_hold_needs_its_holder(copied, holder):
    source = play(yard(), "mark Vex pinned 1h")
    vex = apply(scene("ruleset: legends"), AddCharacters(source=source, only=copied)).encounter.characters[
        "vex"
    ]
    assert (vex.held_by, bool(vex.states), bool(vex.timers)) == (holder, bool(holder), bool(holder))


@pytest.mark.parametrize(("intent", "stays"), [("grapple", False), ("pin", False), ("magic", True)])
def test_a_pressed_hold_outlasts_its_maker_only_if_it_is_not_by_hand(intent, stays):
    held = play(yard("nonlethal"), f"press Vex {intent} by=Tobin roll=8", "mark Tobin unconscious")
    assert bool({"pinned", "restrained"} & states(held, "Vex")) == stays


def test_the_forecast_follows_a_holder_who_falls():
    def outlook(*lines):
        held = play(
            yard("legends", *lines),
            "mark Vex pinned by=Tobin",
            "bind Vex rope hands",
            "set Vex tries=yes runs=no",
        )
        return Forecaster().forecast(held, 8 * HOUR).outlooks[0]

    assert outlook().free == 0
    assert outlook("events: {when: 1h, do: mark Tobin stunned}").curve.points == (
        (HOUR + 60, pytest.approx(0.4)),
    )
    assert outlook("watches: {who: Tobin, for: 1h, reach: sight}").curve.free == pytest.approx(0.4)


def test_whoever_holds_someone_is_within_their_reach():
    pinned = play(yard(), "mark Vex pinned by=Tobin", "bind Vex rope hands")
    assert "Tobin is within arm's reach" in refusal(pinned, "slip Vex")
    assert "concealed" not in states(play(pinned, "slip Vex success margin=11 now force"), "Vex")
    assert "No taking 20" in refusal(
        play(yard("srd35"), "mark Vex pinned", "bind Vex rope"), "slip Vex take=20"
    )


def test_a_half_tied_knot_goes_with_the_pin():
    tying = play(yard(), "mark Vex pinned", "tie Vex points=19")
    assert tying.characters["vex"].tallies and not play(tying, "leave Vex").characters["vex"].tallies
