"""Skipping a run of failures in trials, so that long odds cost no more than short ones.

A situation is a retry if its likeliest outcome is itself, a little later. One throw then tells each trial how
many times it goes round, and only the second in which it leaves is played.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from core.forecast.engine.situations import Situation


class Retry(NamedTuple):
    """How a situation comes round again."""

    period: int  # in seconds
    chance: float

    def leavers(self, throws: Sequence[float], rounds: int) -> Iterator[tuple[int, float]]:
        """For each throw that leaves within so many rounds: in which, and the `OneThrow` to play it by."""
        for throw in throws:
            if throw > self.chance**rounds:
                number = min(int(math.log(throw, self.chance)), rounds - 1)
                yield number, throw / self.chance**number


def later(situation: Situation, clock: int, seconds: int) -> Situation:
    """The situation with each timer that falls due at `clock` put off by so many seconds."""
    dues = (tuple([due + seconds if due == clock else due for due in own]) for own in situation.dues)
    return Situation(situation.shape, tuple(dues))


def period_between(before: Situation, clock: int, after: Situation) -> int:
    """By how much a second has put off all its timers, if it has done nothing else. Otherwise 0."""
    if after.shape is not before.shape:
        return 0
    pairs = zip(chain.from_iterable(before.dues), chain.from_iterable(after.dues), strict=False)
    period = next((new - old for old, new in pairs if old == clock), 0)
    return period if after == later(before, clock, period) else 0


def next_other_due(situation: Situation, clock: int) -> float:
    """When the first of the timers that do not come round falls due."""
    return min((due for due in chain.from_iterable(situation.dues) if due != clock), default=math.inf)
