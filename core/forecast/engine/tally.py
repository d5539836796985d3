"""What a sweep has come to so far."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from heapq import nlargest
from itertools import accumulate
from typing import NamedTuple

from core.forecast.engine.situations import Shape
from core.forecast.engine.starts import Start
from core.forecast.engine.steps import Success

Point = tuple[int, float]  # seconds from now, and a chance by then
_MOST_OCCASIONS = 300  # that are told
_MOST_COUNTED = 10 * _MOST_OCCASIONS  # after which the rarest are forgotten


class Occasion(NamedTuple):
    """A point at which captives decided what to start."""

    start: Start
    first: int  # the earliest that it came up, on the encounter's clock
    times: float  # how often it comes up, on average


class Tally:
    """Adds up the chance of each thing that happens to some captives."""

    def __init__(self, captives: Sequence[str], began: int) -> None:
        self.captives, self._began = frozenset(captives), began
        self.succeeded: dict[Success, float] = defaultdict(float)  # how often each does, on average
        # By captive and second. None is the first of them.
        self._rises: dict[str | None, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        self._occasions: dict[Start, Occasion] = {}

    def note_getaways(self, before: frozenset[str], after: frozenset[str], clock: int, chance: float) -> None:
        """Note who has got away in this second, given all who had before and after it."""
        if newly := (after - before) & self.captives:
            for key in (*newly, None) if before.isdisjoint(self.captives) else newly:
                self._rises[key][clock - self._began] += chance

    def note_successes(self, attempts: Iterable[Success], chance: float) -> None:
        for attempt in attempts:
            self.succeeded[attempt] += chance

    def note_occasion(self, start: Start, clock: int, chance: float) -> None:
        _, first, times = self._occasions.get(start) or (start, clock, 0.0)
        self._occasions[start] = Occasion(start, min(first, clock), times + chance)
        if len(self._occasions) > _MOST_COUNTED:
            self._occasions = {each.start: each for each in self.occasions()}

    def curve(self, captive: str | None) -> tuple[Point, ...]:
        """Each rise in a captive's chance to have got away. None asks about the first of them."""
        rises = self._rises.get(captive, {})
        moments = sorted(rises)
        reached = accumulate(map(rises.__getitem__, moments))
        return tuple([(moment, min(chance, 1.0)) for moment, chance in zip(moments, reached, strict=True)])

    def occasions(self) -> tuple[Occasion, ...]:
        """The points of decision that come up most, in order of time."""
        commonest = nlargest(_MOST_OCCASIONS, self._occasions.values(), key=lambda each: each.times)
        return tuple(sorted(commonest, key=lambda each: each.first))

    def caught(self, ends: Mapping[Shape, float]) -> Mapping[str, float]:
        """Each captive's chance to have been caught and be held still, given that of each shape."""
        caught = dict.fromkeys(self.captives, 0.0)
        for shape, chance in ends.items():
            for person in shape.people:
                if person.caught and person.who.id in caught:
                    caught[person.who.id] += chance
        return caught

    def everyone(self, ends: Mapping[Shape, float]) -> float:
        """The chance that all have got away, given that of each shape."""
        return min(sum(chance for shape, chance in ends.items() if self.captives <= shape.got_away), 1.0)
