"""A projection that follows every way that the dice can fall."""

import math
from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import pairwise

from core.forecast.chain import Chain, Fate
from core.forecast.folding import Rise, Spread, carry, has_risen, rises
from core.forecast.projection import MOST_POINTS, Point, Projection, grid, share
from core.forecast.spans import Calendar
from core.model.progress import Progress

# The median is not worth a long wait where it lies past the horizon.
_PLAYS_TO_LOOK_AHEAD, _SUMS_TO_LOOK_AHEAD = 200, 100_000


class Exact(Projection):
    """Raises `TooManyOutcomes` where the chain is not allowed enough work to reach the horizon."""

    def __init__(self, chain: Chain, horizon: int, progress: Progress) -> None:
        self._chain, self._calendar, self._moments = chain, Calendar(chain.sandbox), list(grid(horizon))
        chain.pulse = partial(progress, 0)
        opening = chain.second(*chain.start(), self._calendar.opening())
        self._spreads = [{chain.number(shape, times_left): chance for chance, shape, times_left in opening}]
        for start, end in pairwise(self._moments):
            chain.pulse = partial(progress, start / horizon)
            self._spreads.append(self._carried(self._spreads[-1], start, end))
        self._grid = list(self._spreads)
        self._samples: dict[int, Sequence[float]] = {}
        fates: dict[Fate, float] = defaultdict(float)
        for situation, chance in self._spreads[-1].items():
            fates[chain.fate(situation)] += chance
        super().__init__(chain.sandbox, horizon, fates, chain.stepper.seen, margin=0.0)
        self.unfinished = any(any(chain.shapes[chain.situations[s][0]].attempt) for s in self._spreads[-1])
        self._ahead = chain.plays + _PLAYS_TO_LOOK_AHEAD, chain.sums + _SUMS_TO_LOOK_AHEAD
        chain.most_plays = chain.most_sums = math.inf

    def _carried(self, spread: Spread, start: int, end: int) -> Spread:
        if self._chain.ends.issuperset(spread):
            return spread
        after = carry(self._chain, spread, self._calendar.span(start, end - start))
        return spread if after == spread else after  # a night is mostly waiting, which need take no room

    def _loose(self, mask: int, spread: Spread) -> float:
        fate = self._chain.fate
        return share([(bool(fate(situation).loose & mask), chance) for situation, chance in spread.items()])

    def at(self, mask: int, moment: int) -> float:
        index, chain = bisect_right(self._moments, moment), self._chain
        known, spread = self._moments[index - 1], self._spreads[index - 1]
        if known < moment:
            if moment > self.horizon:
                chain.most_plays, chain.most_sums = self._ahead
            try:
                spread = self._carried(spread, known, moment)
            finally:
                chain.most_plays = chain.most_sums = math.inf
            self._moments.insert(index, moment)
            self._spreads.insert(index, spread)
        return self._loose(mask, spread)

    def samples(self, mask: int) -> Sequence[float]:
        if mask not in self._samples:
            found = array("d", [self._loose(mask, self._grid[0])])
            for before, spread in pairwise(self._grid):
                found.append(found[-1] if spread is before else self._loose(mask, spread))
            self._samples[mask] = found
        return self._samples[mask]

    @cached_property
    def _rises(self) -> list[Rise] | None:
        """Each second at which anyone may get loose, or None where there are too many."""
        found: list[Rise] = []
        for (start, before), (end, after) in pairwise(zip(grid(self.horizon), self._grid, strict=True)):
            if has_risen(self._chain, before, after):
                for rise in rises(self._chain, before, self._calendar.span(start, end - start), start):
                    found.append(rise)
                    if len(found) >= MOST_POINTS:
                        return None
        return found

    def steps(self, mask: int) -> list[Point] | None:
        if self._rises is None:
            return None
        loose = self._loose(mask, self._grid[0])
        found = [(0, loose)] if loose else []
        for moment, gains in self._rises:
            if gain := sum(chance for (old, new), chance in gains.items() if new & mask and not old & mask):
                loose += gain
                found.append((moment, loose))
        return found
