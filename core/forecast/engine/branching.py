"""Following every way that the dice can fall, by playing the same step again for each."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from core.model.encounter import Encounter
from core.rules.changes.draft import Draft, Part
from core.rules.checks import Check, Fall, Outcome, falls

T = TypeVar("T")
Fork = tuple[tuple[Outcome, float], ...]  # each way that a roll can fall, and its chance
Split = Callable[[float, Sequence[float]], Sequence[float]]  # shares out a weight, given each way's chance


@lru_cache(maxsize=1024)
def fork_of(check: Check) -> Fork:
    """One outcome to stand for each band of margins with the same consequence, and the band's chance."""
    bands: dict[object, list[tuple[Fall, float]]] = {}
    edges = sorted(check.bands)
    for fall, margin, chance in falls(check):
        band = (fall[0], fall[1] is None, bisect_right(edges, margin)) if edges else fall
        bands.setdefault(band, []).append((fall, chance))
    return tuple((check.fell(band[0][0]), math.fsum(c for _, c in band)) for band in bands.values())


class Branch(Draft):
    """A draft whose dice fall as it is told. Past the end of its script they fall the first way."""

    def __init__(self, encounter: Encounter, script: Sequence[int]) -> None:
        super().__init__(encounter)
        self.unscripted: list[Fork] = []
        self._script = iter(script)

    def roll(self, identifier: str, verb: str, check: Check) -> Outcome:
        fork = fork_of(check)
        way = next(self._script, None) if len(fork) > 1 else 0
        if way is None:
            self.unscripted.append(fork)
        return fork[way or 0][0]

    def roll_automatic(self, identifier: str, verb: str, check: Check) -> Outcome:
        return self.roll(identifier, verb, check)

    def say(self, template: str, *parts: Part, **how: object) -> None:
        """Nobody reads the log of what might have been."""

    def count_last(self, earlier: int) -> bool:
        return False

    def stop(self, template: str, *parts: Part, **how: bool) -> None:
        """A wait is resumed at once."""


class Outcomes(Generic[T]):
    """What one step comes to, for each way that its dice have been asked to fall.

    It is a tree of rolls, which grows only where some weight goes. So a step with thirty rolls is no trouble.
    """

    __slots__ = ("_chances", "_next", "result")

    def __init__(self) -> None:
        self.result: T | None = None  # where no roll is left to make
        self._chances: Sequence[float] = ()
        self._next: Sequence[Outcomes[T]] = ()

    def follow(
        self, weight: float, split: Split, play: Callable[[Sequence[int]], tuple[Branch, T]]
    ) -> list[tuple[T, float]]:
        """Each result that gets any of this weight, with its share. `play` plays the step to a script."""
        found = []
        pending: list[tuple[Outcomes[T], tuple[int, ...], float]] = [(self, (), weight)]
        while pending:
            node, script, weight = pending.pop()
            if node.result is None and not node._next:
                node._grow(*play(script))
            if node.result is not None:
                found.append((node.result, weight))
                continue
            for way, share in enumerate(split(weight, node._chances)):
                if share:
                    pending.append((node._next[way], (*script, way), share))
        return found

    def _grow(self, branch: Branch, result: T) -> None:
        node = self
        for fork in branch.unscripted:
            node._chances, node._next = [chance for _, chance in fork], [Outcomes() for _ in fork]
            node = node._next[0]
        node.result = result
