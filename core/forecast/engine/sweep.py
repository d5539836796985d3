"""Carrying the chance of each situation through time. Situations that come to be equal are merged."""

import math
from collections import defaultdict
from functools import partial
from heapq import heappop, heappush
from itertools import chain

from msgspec.structs import replace

from core.forecast.engine.branching import Split
from core.forecast.engine.calendar import Calendar
from core.forecast.engine.futures import Future, Second
from core.forecast.engine.retries import Retry, later, next_other_due, period_between
from core.forecast.engine.seconds import Seconds
from core.forecast.engine.sharing import OneThrow, Sharing, Trials
from core.forecast.engine.situations import Parts, Shape, Situation
from core.forecast.engine.starts import Start, Starts
from core.forecast.engine.tally import Tally
from core.model.encounter import Character, Encounter
from core.model.progress import Progress, unwatched
from core.model.timers import Reminder

_NEGLIGIBLE = 1e-9  # a situation that is less likely is played no further
_PLAYS_TO_A_REPORT = 20


class Memory:
    """All that has been played, which sweeps of like scenes share. It is for one thread at a time."""

    def __init__(self) -> None:
        self.parts = Parts()
        self.seconds, self.starts = Seconds(self.parts), Starts(self.parts)


class Sweep:
    """Plays an encounter forward, with the first choice taken at every stop."""

    def __init__(
        self,
        memory: Memory,
        encounter: Encounter,
        sharing: Sharing,
        progress: Progress = unwatched,
        *,
        until_first: bool = False,
    ) -> None:
        """With `until_first`, a situation is played only until one captive has got away."""
        self.tally, self.trials = Tally(captives_of(encounter), encounter.clock), sharing.trials
        self._memory, self._sharing, self._progress = memory, sharing, progress
        self._enough = 1 if until_first else len(self.tally.captives)
        self._began, self._whole = encounter.clock, float(sharing.trials or 1)
        self._waiting: dict[float, dict[Situation, float]] = {}  # by when they next play. Never is infinite
        self._queue: list[float] = []
        self._retries: dict[tuple[Shape, tuple[bool, ...]], Retry | None] = {}
        self._looping: set[Shape] = set()
        self._pulse, self._plays = partial(progress, 0), 0
        sharing.begin_second(encounter.clock, 1)
        opening = Second(Calendar(encounter).at(encounter.clock), sharing.split, self._pulse)
        for future in memory.seconds.open(as_forecast(encounter), self._whole, opening):
            self._end_second(future, frozenset(), opening)

    def advance(self, until: int, most_plays: float = math.inf) -> None:
        """Play every second up to this clock, or stop once so many situations have been played."""
        last_play = self._plays + most_plays
        while self._queue and self._queue[0] <= until and self._plays < last_play:
            clock = int(heappop(self._queue))
            situations = self._waiting.pop(clock)
            self._pulse = partial(self._progress, (clock - self._began) / max(until - self._began, 1))
            self._sharing.begin_second(clock, len(situations))
            for situation, weight in situations.items():
                if not (situation.shape in self._looping and self._skip(situation, weight, clock, until)):
                    self._play(situation, weight, clock, self._sharing.split)

    def ends(self) -> dict[Shape, float]:
        """The chance of each shape, as far as it has played."""
        ends: dict[Shape, float] = defaultdict(float)
        for situations in self._waiting.values():
            for situation, weight in situations.items():
                ends[situation.shape] += weight / self._whole
        return ends

    def _play(self, situation: Situation, weight: float, clock: int, split: Split) -> None:
        self._plays += 1
        if self._plays % _PLAYS_TO_A_REPORT == 0:
            self._pulse()
        shape = situation.shape
        second = Second(shape.setting.calendar.at(clock), split, self._pulse)
        for future in self._memory.seconds.play(situation, weight, second):
            if self._end_second(future, shape.got_away, second) is shape and self.trials:
                self._looping.add(shape)

    def _end_second(self, future: Future, got_away: frozenset[str], second: Second) -> Shape:
        """Tally what has happened, let the captives start what they will, and put it by."""
        shape = self._memory.parts.shape(future.setting, future.people, future.rooms)
        clock, chance = second.now.clock, future.weight / self._whole
        self.tally.note_getaways(got_away, shape.got_away, clock, chance)
        self.tally.note_successes(future.succeeded, chance)
        if chance < _NEGLIGIBLE or len(shape.got_away & self.tally.captives) >= self._enough:
            self._put_by(Situation(shape, ()), future.weight, math.inf)
            return shape
        start = self._memory.starts.of(shape, second)
        self.tally.note_occasion(start, clock, chance)
        self._wait(_begun(future, start, clock), future.weight, clock)
        return start.shape

    def _wait(self, situation: Situation, weight: float, clock: int) -> None:
        shape = situation.shape
        scheduled = shape.setting.calendar.at(clock).next_scheduled
        self._put_by(situation, weight, min(scheduled, shape.chosen_moment, *chain(*situation.dues)))

    def _put_by(self, situation: Situation, weight: float, until: float) -> None:
        if until not in self._waiting:
            self._waiting[until] = defaultdict(float)
            heappush(self._queue, until)
        self._waiting[until][situation] += weight

    # Long odds.

    def _skip(self, situation: Situation, weight: float, clock: int, until: int) -> bool:
        """Play all of a retry's rounds up to the next thing to happen, if that is less work than each."""
        shape, now = situation.shape, situation.shape.setting.calendar.at(clock)
        if not isinstance(self._sharing, Trials) or now.turn or now.has_event or clock == shape.chosen_moment:
            return False
        retry = self._retry(situation, clock)
        if retry is None or weight * (1 - retry.chance) > 1:
            return False
        end = min(next_other_due(situation, clock), now.next_scheduled, shape.chosen_moment, until + 1)
        rounds = math.ceil((end - clock) / retry.period)
        for number, throw in retry.leavers(self._sharing.throws(int(weight)), rounds):
            delay, weight = number * retry.period, weight - 1
            self._play(later(situation, clock, delay), 1, clock + delay, OneThrow(throw).split)
        if weight:
            self._wait(later(situation, clock, rounds * retry.period), weight, clock)
        return True

    def _retry(self, situation: Situation, clock: int) -> Retry | None:
        """How this situation comes round again, if that is its likeliest outcome."""
        key = (situation.shape, tuple([due == clock for due in chain(*situation.dues)]))
        if key not in self._retries:
            likeliest = OneThrow(0)
            second = Second(situation.shape.setting.calendar.at(clock), likeliest.split, self._pulse)
            (future,) = self._memory.seconds.play(situation, 1, second)
            shape = self._memory.parts.shape(future.setting, future.people, future.rooms)
            start = self._memory.starts.of(shape, second)
            period = period_between(situation, clock, _begun(future, start, clock))
            self._retries[key] = Retry(period, likeliest.chance) if period and start.at_any_hour else None
        return self._retries[key]


def _begun(future: Future, start: Start, clock: int) -> Situation:
    """The situation once these efforts have been started."""
    for place, takes in start.efforts:
        future.dues[place] += (clock + takes,)
    return Situation(start.shape, tuple(future.dues))


def captives_of(encounter: Encounter) -> list[str]:
    """The ids of those whose chances are forecast."""
    return [who.id for who in encounter.characters.values() if who.role == "captive" and not who.absent]


def as_forecast(encounter: Encounter) -> Encounter:
    """The encounter with the app rolling for everyone, and with players' characters trying to escape."""

    def played_by_the_app(who: Character) -> Character:
        tries = who.tries if who.tries or who.chosen_moment is not None else who.player or who.will_try
        timers = tuple(timer for timer in who.timers if not isinstance(timer, Reminder))
        return replace(
            who, rolls="app", player=False, tries=tries, timers=timers, streak=None, notes="", alias=""
        )

    cast = {key: played_by_the_app(who) for key, who in encounter.characters.items()}
    return replace(
        encounter, characters=cast, log=(), title="", look_ahead="", wait_until=None, secret_since=None
    )
