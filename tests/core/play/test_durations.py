"""States and timers that last: rolled lengths, overlapping marks and the GM's own timers."""

import pytest

from core.forecast.forecaster import Forecaster
from core.model.errors import BadInput
from core.model.times import DAY, HOUR, MINUTE
from tests.rules import log, states, timers
from tests.scenes import play, scene


def room(seed=1, more=""):
    return scene(f"ruleset: legends\ncharacters: {{name: Vex, states: willing}}\n{more}", seed)


@pytest.mark.parametrize(
    ("typed", "lengths"),
    [
        ("1d4h", {HOUR * n for n in (1, 2, 3, 4)}),
        ("1D4 hours", {HOUR * n for n in (1, 2, 3, 4)}),
        ("d3 days", {DAY * n for n in (1, 2, 3)}),
        ("1d4+1 rounds", {10, 15, 20, 25}),
        ("2d2 min 30 s", {150, 210, 270}),
        ("1d4-3 min", {1, 60}),
        ("1d 4h", {DAY + 4 * HOUR}),
    ],
)
def test_a_duration_takes_dice(typed, lengths):
    def each(command, length):
        return {length(play(room(seed), command)) for seed in range(40)}

    assert each(f"mark Vex stunned for={typed}", lambda after: timers(after, "Vex")["stunned"]) == lengths
    assert each(f"timer Vex {typed} label=Torch", lambda after: timers(after, "Vex")["custom"]) == lengths
    assert each(f"wait {typed}", lambda after: after.clock) == lengths


def test_each_of_a_group_has_their_own_roll_and_a_dose_takes_dice_too():
    group = play(room(), "add Thug count=12", "mark thug* unconscious 1d4h")
    assert len({who.timers[0].due for who in group.characters.values() if who.timers}) > 1
    dosed = play(room(), "dose Vex paralytic for=1d2 min", "wait 1 round")
    assert timers(dosed, "Vex")["paralyzed"] in (MINUTE, 2 * MINUTE)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("option retry-wait=1d4h", "needs a fixed time"),
        ("wait until 1d4h", "needs a fixed time"),
        ("mark Vex stunned for=1d4", "needs a unit"),
        ("mark Vex stunned for=500d6 s", "1 to 20"),
        ("mark Vex stunned for=20d100 weeks", "at most 365 days"),
    ],
)
def test_dice_that_cannot_be_rolled_are_refused_with_the_cause(command, words):
    with pytest.raises(BadInput, match=words):
        play(room(), command)


def test_a_rota_is_never_misread_as_days_but_a_saved_event_still_opens():
    with pytest.raises(BadInput, match="1 day 4 h"):
        room(more="events: {when: 1d4h}")
    night = play(room(more="events: {when: 1h, do: option retry-wait=1d4h}"), "wait 2h")
    assert "needs a fixed time" in log(night)[-1]


def test_the_forecast_follows_each_way_that_a_length_can_fall():
    night = play(
        room(more="events: {when: 0s, do: mark Vex unconscious for=1d4h}"),
        "bind Vex rope hands",
        "set Vex runs=no",
    )
    points = Forecaster().forecast(night, 8 * HOUR).outlooks[0].curve.points
    assert points == tuple((n * HOUR + MINUTE, pytest.approx(0.1 * n)) for n in (1, 2, 3, 4))


@pytest.mark.parametrize(
    ("first", "second", "left"),
    [("10 min", "1 min", 600), ("1 min", "10 min", 600), ("", "1 min", None), ("1 min", "", None)],
)
def test_of_two_marks_the_longer_stands(first, second, left):
    marked = play(room(), f"mark Vex paralyzed {first}", f"mark Vex paralyzed {second}")
    assert "paralyzed" in states(marked, "Vex") and timers(marked, "Vex").get("paralyzed") == left


def test_a_mark_is_shortened_by_putting_it_in_place_of_itself():
    marked = play(room(), "mark Vex stunned", "mark Vex stunned 1 min")
    assert log(marked)[-1] == "Vex is already stunned for longer."
    assert timers(play(marked, "mark Vex stunned 1 min instead=stunned"), "Vex") == {"stunned": 60}


@pytest.mark.parametrize("order", [1, -1])
def test_the_sedated_wake_groggy_however_long_they_are_also_marked(order):
    steps = [("dose Vex", "wait 1 round"), ("mark Vex unconscious 1h",)][::order]
    asleep = play(room(), *steps[0], *steps[1], "wait 30 min")
    assert "unconscious" in states(asleep, "Vex")
    assert "groggy" in states(play(asleep, "wait 1h"), "Vex")


def test_the_gms_own_timer_stops_a_wait():
    stopped = play(room(), "timer Vex 2 days label=Execution", "wait 7 days")
    assert (stopped.clock, log(stopped)[-1]) == (2 * DAY, "Time is up for Vex: Execution.")
    assert play(stopped, "wait rest").clock == 7 * DAY
