"""The records that a forecast's figures are given in."""

import math
from bisect import bisect_right
from collections.abc import Mapping

from core.forecast.engine.steps import Success
from core.forecast.engine.tally import Occasion, Point
from core.model.record import Record

ENOUGH_TRIALS = 2401  # for a margin of 2 points
SCORE = 1.96  # of the normal curve, for 95%
_EVEN = 0.5 - 1e-12  # a chance of exactly a half must not fall to rounding


def margin_of(trials: int) -> float:
    """The 95% margin of an even chance, which is the widest, so it holds for every figure."""
    return SCORE / 2 / math.sqrt(trials)


class Curve(Record, frozen=True):
    """The chance of having got away, over time."""

    points: tuple[Point, ...]  # each rise, in seconds from now

    @property
    def free(self) -> float:
        """The chance in the end."""
        return self.points[-1][1] if self.points else 0.0

    def at(self, moment: float) -> float:
        """The chance by then."""
        index = bisect_right(self.points, moment, key=lambda point: point[0])
        return self.points[index - 1][1] if index else 0.0

    def reaches(self, chance: float) -> int | None:
        """The first second at which it is this high."""
        return next((moment for moment, reached in self.points if reached >= chance), None)

    @property
    def median(self) -> int | None:
        return self.reaches(_EVEN)


class Outlook(Record, frozen=True, kw_only=True):
    """How one captive ends: they get away, are caught trying, or stay put."""

    who: str
    curve: Curve
    caught: float  # noticed at least once, and still held

    @property
    def free(self) -> float:
        return self.curve.free


class Forecast(Record, frozen=True, kw_only=True):
    """The chances of an encounter's captives, up to `horizon` seconds from now."""

    horizon: int
    outlooks: tuple[Outlook, ...]
    first: Curve  # of the first of them to get away
    everyone: float  # the chance that all of them do
    margin: float  # at 95%; 0 where the figures are exact
    # What came up on the way, from which the figures are explained.
    succeeded: Mapping[Success, float]  # how often each attempt works, on average
    occasions: tuple[Occasion, ...]

    @property
    def final(self) -> bool:
        """Whether it is exact, or has had all its trials."""
        return self.margin <= margin_of(ENOUGH_TRIALS)
