"""The ways to share out a situation's weight among the ways that a roll can fall."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

_MOST_AT_ONCE = 500  # situations or rolls in one second, for the chances to be followed exactly


class TooManyOutcomes(Exception):
    """There are too many ways for the dice to fall to follow them all."""


class Sharing(Protocol):
    """What a sweep asks of its dice."""

    trials: int  # none where it is exact

    def begin_second(self, clock: int, situations: int) -> None:
        """Hear that so many situations are about to play this second."""

    def split(self, weight: float, chances: Sequence[float]) -> Sequence[float]:
        """The share of this weight that goes each way."""


class Exactly:
    """Gives each way its exact chance, and raises `TooManyOutcomes` once that has become too much work."""

    trials = 0

    def __init__(self, allowance: float) -> None:
        self.allowance = allowance  # of rolls
        self._rolls_at_once = 0

    def begin_second(self, clock: int, situations: int) -> None:
        self._rolls_at_once = 0
        if situations > _MOST_AT_ONCE:
            raise TooManyOutcomes

    def split(self, weight: float, chances: Sequence[float]) -> Sequence[float]:
        self.allowance -= 1
        self._rolls_at_once += 1
        if self.allowance < 0 or self._rolls_at_once > 4 * _MOST_AT_ONCE:
            raise TooManyOutcomes
        return [weight * chance for chance in chances]


class Trials:
    """Gives each way its fair share of whole trials, rounded up or down by one throw.

    That is never less sure than a throw for each trial.
    """

    def __init__(self, trials: int, seed: int = 0) -> None:
        self.trials, self._random = trials, Random(seed)

    def begin_second(self, clock: int, situations: int) -> None:
        """No second is too much for trials."""

    def split(self, weight: float, chances: Sequence[float]) -> Sequence[float]:
        reached, given, shares = self._random.random(), 0, []
        for chance in chances[:-1]:
            reached += weight * chance
            shares.append(int(reached) - given)
            given = int(reached)
        shares.append(int(weight) - given)
        return shares

    def throws(self, trials: int) -> list[float]:
        """A number between 0 and 1 for each of so many trials. They are evenly spread."""
        first = self._random.random()
        return [(first + number) / trials for number in range(trials)]


class OneThrow:
    """Settles all the rolls of one trial by one number from 0 to 1. Low ones take the likeliest ways."""

    def __init__(self, throw: float) -> None:
        self._throw = throw
        self.chance = 1.0  # of the ways that it has taken

    def split(self, weight: float, chances: Sequence[float]) -> Sequence[float]:
        *ways, taken = sorted(range(len(chances)), key=chances.__getitem__, reverse=True)
        for way in ways:
            if self._throw < chances[way]:
                taken = way
                break
            self._throw -= chances[way]
        self._throw /= chances[taken]
        self.chance *= chances[taken]
        return [weight if way == taken else 0 for way in range(len(chances))]
