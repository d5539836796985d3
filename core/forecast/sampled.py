"""A projection that is read from trials."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from core.forecast.chain import TooManyOutcomes
from core.forecast.projection import MOST_POINTS, Point, Projection
from core.forecast.sandbox import Sandbox
from core.forecast.stepping import Seen
from core.forecast.trials import Trial

ENOUGH_TRIALS = 2401  # for a margin of 2 points


def margin_of(trials: int) -> float:
    """The 95% margin of an even chance, which is the widest, so it holds for every figure."""
    return 0.98 / math.sqrt(trials)


class Sampled(Projection):
    """Each chance is the share of the trials in which the thing happened."""

    def __init__(self, sandbox: Sandbox, horizon: int, trials: Sequence[Trial], seen: Seen) -> None:
        self._trials = tuple(trials)
        self._times: dict[int, list[int]] = {}
        self.unfinished = any(trial.unfinished for trial in trials)
        fates = {fate: count / len(trials) for fate, count in Counter(t.fate for t in trials).items()}
        super().__init__(sandbox, horizon, fates, seen, margin_of(len(trials)))

    def _loosed(self, mask: int) -> list[int]:
        """When the first of these was loose in each trial in which any was, in order."""
        if mask not in self._times:
            self._times[mask] = sorted(
                next(moment for moment, loose in trial.loosed if loose & mask)
                for trial in self._trials
                if trial.fate.loose & mask
            )
        return self._times[mask]

    def at(self, mask: int, moment: int) -> float:
        if moment > self.horizon:
            raise TooManyOutcomes
        return bisect_right(self._loosed(mask), moment) / len(self._trials)

    def steps(self, mask: int) -> list[Point] | None:
        moments = dict.fromkeys(self._loosed(mask))
        return [(at, self.at(mask, at)) for at in moments] if len(moments) <= MOST_POINTS else None
