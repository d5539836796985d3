"""A projection that is read from trials."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from core.forecast.chain import TooManyOutcomes
from core.forecast.projection import MOST_POINTS, Point, Projection
from core.forecast.sandbox import Sandbox
from core.forecast.stepping import Seen
from core.forecast.trials import Trial

ENOUGH_TRIALS = 2401  # for a margin of 2 points
_SCORE = 1.96  # of the normal curve, for 95%


def margin_of(trials: int) -> float:
    """The 95% margin of an even chance, which is the widest, so it holds for every figure."""
    return _SCORE / 2 / math.sqrt(trials)


def _doubt(chance: float, trials: int) -> float:
    """How far the farther end of Wilson's 95% interval lies from a share of so many trials."""
    pull = _SCORE**2 / trials
    spread = math.sqrt(pull * chance * (1 - chance) + pull**2 / 4)
    return (spread + pull * abs(chance - 0.5)) / (1 + pull)


class Sampled(Projection):
    """Each chance is the share of the trials in which the thing happened."""

    def __init__(self, sandbox: Sandbox, horizon: int, trials: Sequence[Trial], seen: Seen) -> None:
        self.trials = tuple(trials)
        self._times: dict[int, list[int]] = {}
        self.unfinished = any(trial.unfinished for trial in trials)
        fates = {fate: count / len(trials) for fate, count in Counter(t.fate for t in trials).items()}
        super().__init__(sandbox, horizon, fates, seen, margin_of(len(trials)))

    def settle_if_plain(self) -> bool:
        """Claim the final margin if every chance is so near 0 or 1 that these trials already give it."""
        masks = [1 << place for place in range(len(self.sandbox.captives))]
        chances = (self.all_loose(sum(masks)), *map(self.any_loose, (sum(masks), *masks)))
        doubts = (_doubt(chance, len(self.trials)) for chance in chain(chances, map(self.caught, masks)))
        if plain := all(doubt <= margin_of(ENOUGH_TRIALS) for doubt in doubts):
            self.margin = margin_of(ENOUGH_TRIALS)
        return plain

    def _loosed(self, mask: int) -> list[int]:
        """When the first of these was loose in each trial in which any was, in order."""
        if mask not in self._times:
            self._times[mask] = sorted(
                next(moment for moment, loose in trial.loosed if loose & mask)
                for trial in self.trials
                if trial.fate.loose & mask
            )
        return self._times[mask]

    def at(self, mask: int, moment: int) -> float:
        if moment > self.horizon:
            raise TooManyOutcomes
        return bisect_right(self._loosed(mask), moment) / len(self.trials)

    def steps(self, mask: int) -> list[Point] | None:
        moments = dict.fromkeys(self._loosed(mask))
        return [(at, self.at(mask, at)) for at in moments] if len(moments) <= MOST_POINTS else None
