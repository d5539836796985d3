"""A check is one value that can be rolled, typed in, described and asked for its exact odds."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Literal

from core.model.errors import Refusal
from core.model.record import Record
from core.model.values import Value
from core.model.words import options_of
from core.rules.fields import Field

# Sixes beyond this many in a row have a chance under 1e-16, which is left out.
_EXPLOSIONS = 20

ROLL_FIELDS = (
    Field(id="roll", label="Dice", kind="integer", help="The dice as thrown, before modifiers"),
    Field(id="total", kind="integer", help="What the player calls out, modifiers included"),
    Field(id="bonus", kind="integer", rare=True, help="Positive helps"),
    Field(id="result", kind="choice", choices=options_of("success", "failure"), help="Skip the dice"),
    Field(id="margin", kind="integer", rare=True, help="By how much it succeeds or fails"),
)
GIVEN = ("roll", "total", "result", "margin")  # any of these leaves the app nothing to roll


class Dice(Record, frozen=True):
    """So many dice of one kind, and how they are read."""

    count: int
    sides: int
    # `taken` is no throw at all, but `sides` taken as read. `opposed` is one exploding die less another.
    read: Literal["sum", "highest", "lowest", "opposed", "taken"] = "sum"

    def __str__(self) -> str:
        thrown = f"{self.count if self.count > 1 else ''}d{self.sides}"
        if self.read in ("highest", "lowest") and self.count > 1:
            return f"{self.read} of {thrown}"
        return {"opposed": f"{thrown}−{thrown}", "taken": f"take {self.sides}"}.get(self.read, thrown)


D20 = Dice(1, 20)


@cache
def distribution(dice: Dice) -> Mapping[int, float]:
    """The chance of each thing that the dice can show."""
    if dice.read == "taken":
        return {dice.sides: 1.0}
    ways = _summed(dice) if dice.read == "sum" else ways_by_icepool(dice)
    whole = sum(ways.values())
    return {shown: count / whole for shown, count in ways.items()}


def _summed(dice: Dice) -> Mapping[int, int]:
    """The first paint needs a plain sum, and importing icepool for it would be a tenth of the launch."""
    ways = {0: 1}
    for count in range(1, dice.count + 1):
        totals = range(count, count * dice.sides + 1)
        ways = {
            total: sum(ways.get(total - face, 0) for face in range(1, dice.sides + 1)) for total in totals
        }
    return ways


def ways_by_icepool(dice: Dice) -> Mapping[int, int]:
    """In how many ways the dice can show each result."""
    import icepool

    die = icepool.d(dice.sides)
    match dice.read:
        case "opposed":
            thrown = die.explode(depth=_EXPLOSIONS) - die.explode(depth=_EXPLOSIONS)
        case "highest":
            thrown = die.highest(dice.count)
        case "lowest":
            thrown = die.lowest(dice.count)
        case _:
            thrown = dice.count @ die
    return dict(thrown.items())


class Outcome(Record, frozen=True, kw_only=True):
    """How a check came out."""

    margin: int = 0  # zero or more succeeds
    total: int | None = None
    detail: str = ""
    ruling: bool = False

    @property
    def success(self) -> bool:
        return self.margin >= 0


class Check(Record, frozen=True, kw_only=True):
    """A roll: the dice, what is added, and the figure to reach."""

    dice: Dice
    modifier: int = 0
    target: int | None = None  # None cannot fail: only the total matters
    under: bool = False  # succeeds at or under the target, rather than at or over
    against: str = ""  # the target in the game's words, such as "DC 30"
    bonus: int = 0  # the GM's, which is no part of a total that a player calls
    limits: tuple[int, int] | None = None  # of the total
    hopeless: bool = False
    bands: tuple[int, ...] = (0,)  # margins at which the consequence changes; empty is every one
    assumed: bool = False

    def __str__(self) -> str:
        modifier = self.modifier + (-self.bonus if self.under else self.bonus)
        thrown = f"{self.dice}{signed(modifier) if modifier else ''}"
        return thrown if self.target is None else f"{thrown} against {self.against or self.target}"

    def margin(self, total: int) -> int:
        if self.target is None:
            return max(total, 0)
        margin = self.target - total if self.under else total - self.target
        return min(margin, -1) if self.hopeless else margin

    def _adjusted(self, total: int) -> int:
        total += -self.bonus if self.under else self.bonus
        return max(self.limits[0], min(total, self.limits[1])) if self.limits else total

    def rolled(self, shown: int) -> Outcome:
        total = self._adjusted(shown + self.modifier)
        said = f"rolled {shown}" if total == shown else f"rolled {shown}, total {total}"
        said = f"total {total}" if self.dice.read == "taken" else said
        return Outcome(margin=self.margin(total), total=total, detail=f"{self}: {said}")

    def given(self, args: Mapping[str, Value]) -> Outcome | None:
        """The outcome that the GM typed in or declared, if they did."""
        if "result" in args or "margin" in args:
            return declared(args)
        if "total" in args:
            total = self._adjusted(integer(args["total"]))
            return Outcome(
                margin=self.margin(total), total=total, detail=f"{self}: called {total}", ruling=True
            )
        if "roll" in args:
            rolled = self.rolled(integer(args["roll"]))
            return Outcome(margin=rolled.margin, total=rolled.total, detail=rolled.detail, ruling=True)
        return None

    def validate(self, args: Mapping[str, Value]) -> None:
        if len({"roll", "total"} & args.keys()) + bool({"result", "margin"} & args.keys()) > 1:
            raise Refusal("Give just one of the dice, the total and the result.")
        if "roll" in args and args["roll"] not in distribution(self.dice):
            raise Refusal(f"{self.dice} cannot show {args['roll']}.")

    @property
    def odds(self) -> float:
        return chance_of(self, 0)


def integer(value: Value) -> int:
    assert isinstance(value, int), "the field's kind guarantees it"
    return value


def declared(args: Mapping[str, Value]) -> Outcome:
    """A result by the least margin, unless one is given."""
    margin = integer(args.get("margin", 0))
    if "result" in args:
        margin = abs(margin) if args["result"] == "success" else -max(abs(margin), 1)
    by = f" by {abs(margin)}" if "margin" in args else ""
    return Outcome(
        margin=margin, detail=f"declared a {'success' if margin >= 0 else 'failure'}{by}", ruling=True
    )


@lru_cache(maxsize=4096)
def margins(check: Check) -> tuple[tuple[int, int, float], ...]:
    """Each thing that the dice can show, with its margin and its chance."""
    return tuple(
        (shown, check.rolled(shown).margin, chance) for shown, chance in distribution(check.dice).items()
    )


@lru_cache(maxsize=4096)
def chance_of(check: Check, least_margin: int) -> float:
    reached = [chance for _, margin, chance in margins(check) if margin >= least_margin]
    # A sum of floats can miss 1 by a hair, and a certainty must be certain.
    return 1.0 if len(reached) == len(margins(check)) else float(sum(reached))


def signed(number: float) -> str:
    return f"{number:+g}".replace("-", "−")


def percent(chance: float) -> str:
    """Never rounded to 0% or 100% unless it is exactly so."""
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < chance < 1 else f"{round(chance * 100, 1):g}%"
