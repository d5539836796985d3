"""The chance of being loose over time, for one sandbox or for the first of several."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from itertools import islice, pairwise

from core.forecast.chain import LOOSE, Chain, TooManyOutcomes
from core.forecast.folding import Spread, carry, rises
from core.forecast.sandbox import Sandbox
from core.forecast.spans import LADDER, Calendar
from core.model.progress import Progress, each_stage
from core.model.record import Record
from core.model.times import DAY, LONGEST_WAIT

Point = tuple[int, float]  # seconds from now, and the chance of being loose by then

MOST_POINTS = 500
_EVEN = 0.5 - 1e-12  # a chance of exactly a half must not fall to rounding
_ALL_BUT_SURE = math.nextafter(1, 0)
_PLAYS_TO_LOOK_AHEAD = 200  # the median is not worth a long wait where it lies past the horizon


class Curve(Record, frozen=True, kw_only=True):
    """The chance of being loose, over time."""

    free: float  # by the horizon
    points: tuple[Point, ...]  # each is exact
    stepped: bool  # they are all its steps, not samples of it
    median: int | None  # the first second at which the chance is a half, be that past the horizon
    searched: int  # with no median, how far ahead there is known to be none

    def latest(self, moment: float) -> Point:
        """The last point that is not after this moment."""
        index = bisect_right(self.points, moment, key=lambda point: point[0])
        return self.points[index - 1] if index else (0, 0.0)


def _grid(horizon: int) -> list[int]:
    stride = next(length for length in LADDER if horizon <= length * (MOST_POINTS - 1))
    return [*range(0, horizon, stride), horizon]


def _loose(spread: Spread) -> float:
    """Only what cannot fail is certain."""
    return min(spread.get(LOOSE, 0.0), _ALL_BUT_SURE) if spread.keys() != {LOOSE} else 1.0


class Projection:
    """One sandbox carried to the horizon. What takes more work is found when it is first asked for."""

    def __init__(self, sandbox: Sandbox, horizon: int, progress: Progress) -> None:
        self.sandbox, self.chain, self.horizon = sandbox, Chain(sandbox), horizon
        self._calendar, self._moments = Calendar(sandbox), _grid(horizon)
        self.chain.pulse = partial(progress, 0)
        opening = self.chain.second(*self.chain.start(), self._calendar.opening())
        self._spreads = [
            {self.chain.number(shape, times_left): chance for chance, shape, times_left in opening}
        ]
        for (start, end), part in each_stage(list(pairwise(self._moments)), progress):
            self.chain.pulse = partial(part, 0)
            self._spreads.append(self._carried(self._spreads[-1], start, end))
        self._grid = list(zip(self._moments, self._spreads, strict=True))
        self.samples = [_loose(spread) for spread in self._spreads]
        self.free = self.samples[-1]
        # Looking past the horizon may teach the chain more.
        self.attempted, self.unattended = self.chain.pace > 0, self.chain.unattended
        self.shared_dice, self.options_read = self.chain.shared_dice, frozenset(self.chain.options_read)
        self._plays_ahead = self.chain.plays + _PLAYS_TO_LOOK_AHEAD

    def _carried(self, spread: Spread, start: int, end: int) -> Spread:
        return carry(self.chain, spread, self._calendar.span(start, end - start))

    def at(self, moment: int) -> float:
        """Past the horizon it may raise `TooManyOutcomes`."""
        index = bisect_right(self._moments, moment)
        known, spread = self._moments[index - 1], self._spreads[index - 1]
        if known < moment:
            usual = self.chain.most_plays
            self.chain.most_plays = self._plays_ahead if moment > self.horizon else usual
            try:
                spread = self._carried(spread, known, moment)
            finally:
                self.chain.most_plays = usual
            self._moments.insert(index, moment)
            self._spreads.insert(index, spread)
        return _loose(spread)

    @cached_property
    def steps(self) -> list[Point] | None:
        """Every rise up to the horizon, or None where there are too many."""
        found = [(0, self.samples[0])] if self.samples[0] else []
        for (start, before), (end, after) in pairwise(self._grid):
            if after.get(LOOSE, 0.0) > before.get(LOOSE, 0.0):
                span = self._calendar.span(start, end - start)
                found += islice(rises(self.chain, before, span, start), MOST_POINTS + 1)
                if len(found) > MOST_POINTS:
                    return None
        return found

    @cached_property
    def curve(self) -> Curve:
        return _curve(self.horizon, self.samples, self.steps, self.at)


def either(chances: Iterable[tuple[float, int]]) -> float:
    """The chance of at least one of some independent things, each given with how many there are of it."""
    counted = [(chance, count) for chance, count in chances if chance]
    if any(chance == 1 for chance, _ in counted):
        return 1.0
    if len(counted) == 1 and counted[0][1] == 1:
        return counted[0][0]
    none = math.fsum(count * math.log1p(-min(chance, _ALL_BUT_SURE)) for chance, count in counted)
    return min(abs(math.expm1(none)), _ALL_BUT_SURE)


def first_of(projections: Sequence[Projection], horizon: int) -> Curve:
    """The curve of the first to be loose, where no dice are shared."""
    if len(projections) == 1:
        return projections[0].curve
    counts = Counter(projections)

    def joined(chance_of: Callable[[Projection], float]) -> float:
        return either((chance_of(projection), count) for projection, count in counts.items())

    def sample(index: int) -> float:
        return joined(lambda projection: projection.samples[index])

    def step(moment: int) -> Point:
        return moment, joined(lambda projection: projection.curve.latest(moment)[1])

    moments = sorted({moment for projection in counts for moment, _ in projection.curve.points})
    stepped = len(moments) <= MOST_POINTS and all(projection.curve.stepped for projection in counts)
    return _curve(
        horizon,
        [sample(index) for index in range(len(_grid(horizon)))],
        [step(moment) for moment in moments] if stepped else None,
        lambda moment: joined(lambda projection: projection.at(moment)),
    )


def _curve(
    horizon: int, samples: list[float], steps: list[Point] | None, at: Callable[[int], float]
) -> Curve:
    free, grid = samples[-1], list(zip(_grid(horizon), samples, strict=True))
    # The same sum taken in another order can differ in its last digit, and a curve must end at `free`.
    points = grid if steps is None else [(moment, min(chance, free)) for moment, chance in steps]
    points[-1:] = [(moment, free) for moment, _ in points[-1:]]
    median: int | None = 0
    searched = 0
    if samples[0] < _EVEN:
        below = max(moment for moment, chance in grid if chance < _EVEN)
        median, searched = _median(at, below, horizon if free >= _EVEN else LONGEST_WAIT)
    return Curve(free=free, points=tuple(points), stepped=steps is not None, median=median, searched=searched)


def _median(at: Callable[[int], float], below: int, limit: int) -> tuple[int | None, int]:
    """Stride on by days that double, then close in down the ladder. `below` is known to be short of it."""
    try:
        stride = DAY
        while below + stride <= limit and at(below + stride) < _EVEN:
            below, stride = below + stride, 2 * stride
        for length in reversed([length for length in LADDER if length < stride]):
            while below + length <= limit and at(below + length) < _EVEN:
                below += length
    except TooManyOutcomes:
        return None, below
    return (below + 1 if below < limit else None), below
