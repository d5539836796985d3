"""A check is one value that can be rolled, typed in, described and asked for its exact odds."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Literal, Self

from msgspec.structs import replace

from core.model.errors import Refusal
from core.model.record import Record
from core.model.values import Value, Values
from core.model.words import options_of
from core.rules.fields import A_ROLL, Field

# Sixes beyond this many in a row have a chance under 1e-16, which is left out.
_EXPLOSIONS = 20

_ROLLED, _DECIDED = (A_ROLL,), (A_ROLL, "result")
ROLL_FIELDS = (
    Field(
        id="roll",
        label="Dice",
        kind="integer",
        only_with=_ROLLED,
        help="The dice as thrown, before modifiers",
    ),
    Field(
        id="total", kind="integer", only_with=_ROLLED, help="What the player calls out, modifiers included"
    ),
    Field(id="bonus", kind="integer", rare=True, only_with=_ROLLED, help="Positive helps"),
    Field(id="reason", rare=True, prose=True, secret=True, only_with=_DECIDED, help="What the bonus is for"),
    Field(id="result", kind="choice", choices=options_of("success", "failure"), help="Skip the dice"),
    Field(
        id="margin", kind="integer", rare=True, only_with=_DECIDED, help="By how much it succeeds or fails"
    ),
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

    @property
    def kept(self) -> str:
        """Words to follow what the dice show, where that is the one kept of two."""
        which = {"highest": "higher", "lowest": "lower"}.get(self.read)
        return f" on the {which} die" if which and self.count == 2 else ""


D20 = Dice(1, 20)


@cache
def distribution(dice: Dice) -> Mapping[int, float]:
    """Return the chance of each thing that the dice can show."""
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
    """A roll: the dice, what is added, and the figure to reach. As text, it shows its working."""

    dice: Dice
    modifier: int = 0
    target: int | None = None  # None cannot fail: only the total matters
    under: bool = False  # succeeds at or under the target, rather than at or over
    bonus: int = 0  # the GM's, which is no part of a total that a player calls
    limits: tuple[int, int] | None = None  # of the total
    hopeless: bool = False
    bands: tuple[int, ...] = (0,)  # margins at which the consequence changes; empty is every one
    assumed: bool = False
    given_by: str = ""  # the argument with which the GM replaces an assumed target
    by_target: bool = False  # thrown by the one whom it is done to, not by whoever acts
    rival: Dice | None = None  # what an opponent throws, and adds to the target
    # How it is told, in the game's words.
    skill: str = ""  # the stat that is added, such as "Open Lock"
    parts: tuple[tuple[int, str], ...] = ()  # what else is in the modifier, and why
    manner: str = ""  # in place of the dice, such as "with advantage"
    relation: str = "against"
    against: str = ""  # the target, such as "DC 30"
    reason: str = ""  # for the GM's bonus

    def __str__(self) -> str:
        """Like "Open Lock +7 (12, −3 bonds, −2 improvised) against DC 20"."""
        total, working = self.modifier + self._bonus_added, self.working
        if not self.skill:
            words = [f"{self.dice}{signed(total) if total else ''}", working]
        elif self.dice == D20 or self.manner:
            words = [self.skill, signed(total), working, self.manner]
        else:
            words = [self.skill, figure_text(total), working, f"+ {self.dice}"]
        if self.target is not None:
            words += [self.relation, self.against or str(self.target)]
        return " ".join(filter(None, words))

    @property
    def working(self) -> str:
        """How the modifier is made up, in brackets. Nothing where it is just the stat."""
        parts = [f"{signed(amount)} {why}" for amount, why in self.parts]
        if self.bonus or self.reason:
            parts.append(f"{signed(self._bonus_added)} {self.reason or 'bonus'}")
        if not parts:
            return ""
        own = self.modifier - sum(amount for amount, _ in self.parts)
        return f"({', '.join([figure_text(own), *parts] if own or self.skill else parts)})"

    @property
    def _bonus_added(self) -> int:
        return -self.bonus if self.under else self.bonus

    def plus(self, amount: int, why: str) -> Self:
        """With one more modifier, which its working names."""
        if not amount:
            return self
        return replace(self, modifier=self.modifier + amount, parts=(*self.parts, (amount, why)))

    def with_bonus(self, given: Values) -> Self:
        """With the bonus that the GM gave, and its reason."""
        return replace(self, bonus=given.number("bonus"), reason=given.text("reason"))

    def facing(self, shown: int) -> Self:
        """Return the plain check that it becomes once the rival's dice show this."""
        against = f"{self.against}, who rolled {shown}"
        return replace(self, rival=None, target=(self.target or 0) + shown, against=against)

    def margin(self, total: int) -> int:
        if self.target is None:
            return max(total, 0)
        margin = self.target - total if self.under else total - self.target
        return min(margin, -1) if self.hopeless else margin

    def _adjusted(self, total: int) -> int:
        total += self._bonus_added
        return max(self.limits[0], min(total, self.limits[1])) if self.limits else total

    def total(self, shown: int) -> int:
        return self._adjusted(shown + self.modifier)

    def rolled(self, shown: int) -> Outcome:
        total = self.total(shown)
        said = f"rolled {shown}{self.dice.kept}" + ("" if total == shown else f", total {total}")
        said = f"total {total}" if self.dice.read == "taken" else said
        return Outcome(margin=self.margin(total), total=total, detail=f"{self}: {said}")

    def given(self, args: Mapping[str, Value]) -> Outcome | None:
        """Return the outcome that the GM typed in or declared, if they did."""
        if "result" in args or "margin" in args:
            return declared(args)
        if "total" in args:
            called, total = integer(args["total"]) + self._bonus_added, self._adjusted(integer(args["total"]))
            said = f"called {called}" if called == total else f"called {called}, which counts as {total}"
            return Outcome(margin=self.margin(total), total=total, detail=f"{self}: {said}")
        return self.rolled(integer(args["roll"])) if "roll" in args else None

    def validate(self, args: Mapping[str, Value]) -> None:
        if len({"roll", "total"} & args.keys()) + bool({"result", "margin"} & args.keys()) > 1:
            raise Refusal("Give just one of the dice, the total and the result.")
        if "roll" in args and args["roll"] not in distribution(self.dice):
            raise Refusal(f"{self.dice} cannot show {args['roll']}.")

    @property
    def odds(self) -> float:
        if self.rival is None:
            return chance_of(self, 0)
        odds = [(self.facing(shown).odds, chance) for shown, chance in distribution(self.rival).items()]
        return 1.0 if all(each == 1 for each, _ in odds) else sum(each * chance for each, chance in odds)


def integer(value: Value) -> int:
    assert isinstance(value, int), "the field's kind guarantees it"
    return value


def declared(args: Mapping[str, Value]) -> Outcome:
    """Return a result by the least margin, unless one is given."""
    margin = integer(args.get("margin", 0))
    if "result" in args:
        margin = abs(margin) if args["result"] == "success" else -max(abs(margin), 1)
    by = f" by {abs(margin)}" if "margin" in args else ""
    why = f" ({args['reason']})" if args.get("reason") else ""
    return Outcome(
        margin=margin, detail=f"declared a {'success' if margin >= 0 else 'failure'}{by}{why}", ruling=True
    )


@lru_cache(maxsize=4096)
def margins(check: Check) -> tuple[tuple[int, int, float], ...]:
    """Return each thing that the dice can show, with its margin and its chance."""
    faces = distribution(check.dice).items()
    return tuple((shown, check.margin(check.total(shown)), chance) for shown, chance in faces)


@lru_cache(maxsize=4096)
def chance_of(check: Check, least_margin: int) -> float:
    reached = [chance for _, margin, chance in margins(check) if margin >= least_margin]
    # A sum of floats can miss 1 by a hair, and a certainty must be certain.
    return 1.0 if len(reached) == len(margins(check)) else float(sum(reached))


def signed(number: float) -> str:
    return f"{number:+g}".replace("-", "−")


def figure_text(number: int) -> str:
    """With a true minus sign, and no plus."""
    return signed(number).removeprefix("+")


def percent(chance: float) -> str:
    """Never rounded to 0% or 100% unless it is exactly so."""
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < chance < 1 else f"{round(chance * 100, 1):g}%"
