"""Dice as a value, and the exact chance of each thing that they can show."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from core.model.names import listed
from core.model.record import Record

if TYPE_CHECKING:
    from icepool import Die

STAT = -1  # stands for the stat, as the count or the sides of a game's dice
_NEGLIGIBLE_DIGITS = 12  # an explosion that is rarer than one in ten to this power is left out

# `taken` is no throw at all, but `sides` taken as read. `fudge` dice show −1, 0 or 1.
Reading = Literal["sum", "highest", "lowest", "at-least", "at-most", "fudge", "taken"]
_COUNTED = {"at-least": ">=", "at-most": "<="}


class Dice(Record, frozen=True):
    """So many dice of one kind, and how they are read."""

    count: int
    sides: int
    read: Reading = "sum"
    figure: int = 1  # how many of the highest or lowest are kept, or the face that counts
    explodes: bool = False  # a die that shows its highest is thrown again, and adds up
    subtracted: bool = False  # from the others of a sum
    of: tuple["Dice", ...] = ()  # in place of a count and sides: these, read together

    def __str__(self) -> str:
        if self.read == "taken":
            return f"take {self.sides}"
        if self.of and self.read == "sum":
            return "".join(f"{'−' if part.subtracted else '+'}{part}" for part in self.of).removeprefix("+")
        sides = "F" if self.read == "fudge" else self.sides
        thrown = listed(map(str, self.of)) or f"{'' if self.count == 1 else self.count}d{sides}"
        thrown += "!" if self.explodes else ""
        if self.keeps_some and (self.of or self.count > self.figure):
            return f"{self.read}{f' {self.figure}' if self.figure > 1 else ''} of {thrown}"
        return f"{thrown}{_COUNTED[self.read]}{self.figure}" if self.counts_faces else thrown

    @property
    def keeps_some(self) -> bool:
        return self.read in ("highest", "lowest")

    @property
    def counts_faces(self) -> bool:
        return self.read in _COUNTED

    @property
    def kept(self) -> str:
        """Words to follow what the dice show, where that is the one kept of two."""
        which = {"highest": "higher", "lowest": "lower"}.get(self.read)
        return f" on the {which} die" if which and (self.count, self.figure) == (2, 1) else ""

    @property
    def pools(self) -> tuple["Dice", ...]:
        """Each handful of like dice that is thrown."""
        return tuple(pool for part in self.of for pool in part.pools) or (self,)

    def sized(self, stat: int) -> "Dice":
        """Return the dice that someone with this stat throws."""
        count, sides = (stat if each == STAT else each for each in (self.count, self.sides))
        return replace(self, count=count, sides=sides, of=tuple(part.sized(stat) for part in self.of))


D20 = Dice(1, 20)


@lru_cache(maxsize=1024)
def distribution(dice: Dice) -> Mapping[int, float]:
    """Return the chance of each thing that the dice can show, from the least."""
    if dice.read == "taken":
        return {dice.sides: 1.0}
    counts = _summed(dice) if dice == Dice(dice.count, dice.sides) else counts_by_icepool(dice)
    whole = sum(counts.values())
    return {shown: count / whole for shown, count in counts.items()}


def average(dice: Dice) -> int:
    """Return what the dice show on average, rounded down."""
    return math.floor(round(math.fsum(shown * chance for shown, chance in distribution(dice).items()), 6))


def _summed(dice: Dice) -> Mapping[int, int]:
    """Count the throws of a plain sum without icepool, whose import would be a tenth of the launch."""
    counts = {0: 1}
    for count in range(1, dice.count + 1):
        totals = range(count, count * dice.sides + 1)
        counts = {
            total: sum(counts.get(total - face, 0) for face in range(1, dice.sides + 1)) for total in totals
        }
    return counts


def counts_by_icepool(dice: Dice) -> Mapping[int, int]:
    """Return how many throws of the dice show each result."""
    return dict(_thrown(dice).items())


def _thrown(dice: Dice) -> "Die[int]":
    import icepool

    thrown: Die[int]
    if dice.of:
        parts = [-_thrown(part) if part.subtracted else _thrown(part) for part in dice.of]
        if dice.keeps_some:
            thrown = icepool.highest(parts) if dice.read == "highest" else icepool.lowest(parts)
        else:
            thrown = sum(parts[1:], parts[0])
    elif not dice.count:
        thrown = icepool.Die([0])
    elif dice.keeps_some:
        die, kept = _one_die(dice), min(dice.figure, dice.count)
        thrown = die.highest(dice.count, kept) if dice.read == "highest" else die.lowest(dice.count, kept)
    else:
        thrown = dice.count @ _one_die(dice)
    return thrown


def _one_die(dice: Dice) -> "Die[int]":
    """Return one of the dice. Where faces are counted, an explosion is one more die, which may count too."""
    import icepool

    def worth(face: int) -> int:
        if dice.counts_faces:
            return int(face >= dice.figure if dice.read == "at-least" else face <= dice.figure)
        return face - 2 if dice.read == "fudge" else face

    faces = [worth(face) for face in range(1, dice.sides + 1)]
    if not dice.explodes:
        return icepool.Die(faces)
    depth = min(math.ceil(_NEGLIGIBLE_DIGITS / math.log10(dice.sides)), 20)
    return icepool.Die([*faces[:-1], faces[-1] + icepool.Again], again_depth=depth)
