"""How a game rolls: its dice, the part that a stat has in them, and how the number is read."""

from collections.abc import Mapping
from functools import cached_property

from core.model.errors import Refusal
from core.model.record import Record
from core.rules.checks import Check, Pool
from core.rules.dice import D20, STAT, Dice, average
from core.rules.notation import MOST_SIDES, Formula, past_limits
from core.rules.results import PLAIN_RESULTS, Result, Scale

_NUMBERS = dict(enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1))


class Roll(Record, frozen=True, kw_only=True, dict=True):
    """The dice give one number. It must reach a target or, with `under`, be at most the stat plus that."""

    dice: Formula
    none: Formula | None = None  # what is thrown in place of a pool of no dice
    under: bool = False
    results: tuple[Result, ...] = ()  # best first
    always: tuple[int, ...] = ()  # what the dice show in a roll that succeeds whatever its target
    never: tuple[int, ...] = ()
    naturals: Mapping[int, str] = {}  # by what the dice show: up, down or a result

    @cached_property
    def scale(self) -> Scale:
        return Scale(
            results=self.results or PLAIN_RESULTS,
            always=self.always,
            never=self.never,
            naturals=tuple(self.naturals.items()),
        )

    @cached_property
    def stats(self) -> range | None:
        """The stats for which there are dice, where the stat sizes them."""
        if not (self.dice.is_pool or self.dice.is_stepped):
            return None
        least = 2 if self.dice.is_stepped else 0
        sizes = range(least, MOST_SIDES + 2)
        return range(least, next(size for size in sizes if past_limits(self.dice.dice.sized(size))))

    def check(self, skill: str, stat: int, target: int | None, against: str = "") -> Check:
        """Return the roll of a stat with this name and figure. With no target, only the number matters."""
        if self.stats and stat not in self.stats:
            raise Refusal(
                f"{skill or 'A stat'} must be from {self.stats[0]} to {self.stats[-1]} to be rolled."
            )
        pool = self._pool if self.dice.is_pool else None
        is_graded = target is not None and self.scale != Scale()
        return Check(
            dice=pool.of(stat) if pool else self._sized(stat),
            skill=skill,
            modifier=0 if self.dice.is_stepped else stat,
            target=target,
            against="" if self.under else against,
            under=self.under,
            relation="at or under" if self.under else "against",
            modifies="target" if self.under else "dice" if pool else "total",
            pool=pool,
            scale=self.scale if is_graded else None,
            bands=() if target is None else tuple(self.scale.grades)[:-1],
        )

    def _sized(self, stat: int) -> Dice:
        return self.dice.dice.sized(stat) if self.stats else self.dice.dice

    @cached_property
    def _pool(self) -> Pool:
        assert self.stats
        return Pool(self.dice.dice, self.none.dice if self.none else None, self.stats[-1])

    def usual(self, stat: int) -> int:
        """Return how well someone with this stat rolls on average, for one who sets a figure unrolled."""
        sizes = self.stats
        check = self.check("", max(sizes[0], min(stat, sizes[-1])) if sizes else stat, None)
        score = check.score(check.total(average(check.dice)))
        return max(score, 1) if check.pool else score

    def target_for(self, score: int) -> int:
        """Return the target of a roll that must be at least this good."""
        return -score if self.under else score

    @property
    def in_words(self) -> str:
        """The roll as a GM would explain it."""
        thrown = _in_words(self.dice.dice) + (", and add the stat" if self.dice.adds_stat else "")
        none = f" With no dice, roll {_in_words(self.none.dice)}." if self.none else ""
        goal = "be at most the stat plus the target" if self.under else "reach the target"
        return f"Roll {thrown}. That must {goal}.{none}"


def _in_words(dice: Dice) -> str:
    if dice.of:
        first, *rest = dice.of
        thrown = _in_words(first) + "".join(
            f" {'less' if d.subtracted else 'and'} {_in_words(d)}" for d in rest
        )
    else:
        kind = "Fudge " if dice.read == "fudge" else "" if dice.sides == STAT else f"{dice.sides}-sided "
        count = "as many" if dice.count == STAT else _NUMBERS.get(dice.count, f"{dice.count} of the")
        thrown = f"{count} {'exploding ' * dice.explodes}{kind}{'die' if dice.count == 1 else 'dice'}"
        thrown += (
            " as the stat" if dice.count == STAT else " of the stat's size" if dice.sides == STAT else ""
        )
    if dice.keeps_some:
        return f"{thrown}, and keep the {dice.read}{f' {dice.figure}' if dice.figure > 1 else ''}"
    more = "more" if dice.read == "at-least" else "less"
    return f"{thrown}, and count those that show {dice.figure} or {more}" if dice.counts_faces else thrown


D20_AND_STAT = Roll(dice=Formula(D20, adds_stat=True))
