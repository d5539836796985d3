"""Carrying the chance of each situation through time. Situations that come to be equal are merged."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from heapq import heappop, heappush, nlargest
from itertools import accumulate, chain
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from core.forecast.engine.calendar import Now
from core.forecast.engine.seconds import Future, Seconds, Start
from core.forecast.engine.situations import Setting, Shape, Situation
from core.forecast.engine.steps import Success
from core.model.encounter import Character, Encounter
from core.model.progress import Progress, unwatched
from core.model.timers import Reminder

Point = tuple[int, float]  # seconds from now, and a chance by then
_NEGLIGIBLE = 1e-13
_MOST_AT_ONCE = 500  # situations, for the chances to be followed exactly
_MOST_SHAPES = 100_000
_SECONDS_TO_A_REPORT = 50


class TooManyOutcomes(Exception):
    """There are too many ways for the dice to fall to follow them all."""


class Occasion(NamedTuple):
    """A point at which captives decided what to start."""

    start: Start
    first: int  # the earliest that it came up, on the encounter's clock
    times: float  # how often it comes up, on average


class Sweep:
    """Plays an encounter forward. Exactly, each roll shares out a chance. In trials, it shares out whole trials."""

    def __init__(
        self,
        seconds: Seconds,
        encounter: Encounter,
        *,
        trials: int = 0,
        most_rolls: float = math.inf,
        any_of: Sequence[str] = (),
    ) -> None:
        """With no `trials` it is exact, and raises `TooManyOutcomes` past `most_rolls` or in a crowded second."""
        self.began, self.trials, self.most_rolls = encounter.clock, trials, most_rolls
        self.most_seconds = math.inf
        self.captives = any_of or captives_of(encounter)
        self._enough = 1 if any_of else len(self.captives)
        self.rises: dict[str | None, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        self.succeeded: dict[Success, float] = defaultdict(float)  # how often each does, on average
        self._seconds, self._whole = seconds, float(trials or 1)
        self._random = Random(0)
        self.rolls = self._rolls_before = self.played = 0
        self._waiting: dict[
            float, dict[Situation, float]
        ] = {}  # by the next second to play. Never is infinite
        self._queue: list[float] = []
        self._occasions: dict[int, list[Any]] = {}
        self._calendar: dict[tuple[Setting, bool], Now] = {}
        self._fates: dict[Shape, tuple[frozenset[str], float]] = {}
        for future in seconds.open(_as_forecast(encounter), self._whole, self._split):
            self._end_second(future, frozenset(), encounter.clock)

    def advance(self, until: int, progress: Progress = unwatched) -> None:
        """Play every second up to this clock. Progress goes by the seconds that have something in them."""
        self._seconds.pulse = partial(progress, 0)
        while self._queue and self._queue[0] <= until:
            clock = int(heappop(self._queue))
            situations = self._waiting.pop(clock)
            self._calendar.clear()
            self._seconds.pulse = pulse = partial(progress, (clock - self.began) / max(until - self.began, 1))
            for situation, weight in situations.items():
                self._play(situation, weight, clock)
                if self.played % _SECONDS_TO_A_REPORT == 0:
                    pulse()
            if (
                not self.trials
                and sum(len(self._waiting[at]) for at in self._queue[:50] if at < math.inf) > _MOST_AT_ONCE
            ):
                raise TooManyOutcomes
            if len(self._seconds.parts.shapes) > _MOST_SHAPES:
                self._seconds.parts.shapes.clear()
                self._fates.clear()

    def _play(self, situation: Situation, weight: float, clock: int) -> None:
        self.played, self._rolls_before = self.played + 1, self.rolls
        if self.played > self.most_seconds:
            raise TooManyOutcomes
        free, moment = self._fate(situation.shape)
        now = self._now(situation.shape.setting, clock, moment)
        for future in self._seconds.play(situation, weight, now, self._split):
            self._end_second(future, free, clock)

    def _now(self, setting: Setting, clock: int, chosen_moment: float) -> Now:
        key = (setting, chosen_moment == clock)
        if key not in self._calendar:
            self._calendar[key] = Now(setting.stage, clock, chosen=key[1])
        return self._calendar[key]

    def _fate(self, shape: Shape) -> tuple[frozenset[str], float]:
        """Who has got away, and the first chosen moment that is yet to come."""
        if (fate := self._fates.get(shape)) is None:
            free = frozenset([person.who.id for person in shape.people if person.free]).intersection(
                self.captives
            )
            moments = [person.moment for person in shape.people]
            fate = self._fates[shape] = free, min(moments, default=math.inf)
        return fate

    def _end_second(self, future: Future, free_before: frozenset[str], clock: int) -> None:
        """Note what has happened, let the captives start what they will, and put it by for its next second."""
        shape, weight = self._seconds.parts.shape(future.setting, future.people, future.rooms), future.weight
        free, moment = self._fate(shape)
        if len(free) > len(free_before):
            for key in (*(free - free_before), *(() if free_before else (None,))):
                self.rises[key][clock - self.began] += weight / self._whole
        for attempt in future.succeeded:
            self.succeeded[attempt] += weight / self._whole
        wakes = math.inf
        if len(free) < self._enough and weight > _NEGLIGIBLE:
            now = self._now(shape.setting, clock, math.inf)
            start = self._seconds.start(shape, now)
            self._occasions.setdefault(id(start), [start, clock, 0.0])[2] += weight / self._whole
            shape = start.shape
            for place, takes in start.efforts:
                future.dues[place] += (clock + takes,)
            wakes = min(now.next_scheduled, moment, *chain.from_iterable(future.dues))
        if wakes not in self._waiting:
            self._waiting[wakes] = defaultdict(float)
            heappush(self._queue, wakes)
        self._waiting[wakes][Situation(shape, tuple(future.dues) if wakes < math.inf else ())] += weight

    def _split(self, weight: float, chances: Sequence[float]) -> Sequence[float]:
        if not self.trials:
            self.rolls += 1
            if self.rolls > self.most_rolls or self.rolls - self._rolls_before > _MOST_AT_ONCE:
                raise TooManyOutcomes
            return [weight * chance for chance in chances]
        # Each way gets its fair share of the trials, rounded up or down by one throw. That is never less sure
        # than throwing for each trial.
        reached, given, shares = self._random.random(), 0, []
        for chance in chances[:-1]:
            reached += weight * chance
            shares.append(int(reached) - given)
            given = int(reached)
        shares.append(int(weight) - given)
        return shares

    # What it has come to.

    def ends(self) -> tuple[Mapping[str, float], float]:
        """Each captive's chance to have been caught and be held still, and the chance that all have got away."""
        caught: dict[str, float] = defaultdict(float)
        everyone = 0.0
        for situations in self._waiting.values():
            for (shape, _), weight in situations.items():
                everyone += weight if len(self._fate(shape)[0]) == len(self.captives) else 0
                for person in shape.people:
                    if person.caught:
                        caught[person.who.id] += weight / self._whole
        return caught, everyone / self._whole

    def curve(self, captive: str | None) -> list[Point]:
        """Each rise in a captive's chance to have got away. None asks about the first of them."""
        rises = self.rises.get(captive, {})
        return [
            (moment, min(chance, 1.0))
            for moment, chance in zip(rises, accumulate(rises.values()), strict=True)
        ]

    def occasions(self, most: int) -> list[Occasion]:
        """The points of decision that come up most, in order of time."""
        commonest = nlargest(most, map(Occasion._make, self._occasions.values()), key=lambda each: each.times)
        return sorted(commonest, key=lambda each: each.first)


def captives_of(encounter: Encounter) -> list[str]:
    """The ids of those whose chances are forecast."""
    return [who.id for who in encounter.characters.values() if who.role == "captive" and not who.absent]


def _as_forecast(encounter: Encounter) -> Encounter:
    """The encounter with the app rolling for everyone, and with players' characters trying to escape."""

    def played_by_the_app(who: Character) -> Character:
        tries = who.tries if who.tries or who.chosen_moment is not None else who.player or who.will_try
        timers = tuple(timer for timer in who.timers if not isinstance(timer, Reminder))
        return replace(who, rolls="app", player=False, tries=tries, timers=timers, notes="", alias="")

    cast = {key: played_by_the_app(who) for key, who in encounter.characters.items()}
    return replace(
        encounter, characters=cast, log=(), title="", look_ahead="", wait_until=None, secret_since=None
    )
