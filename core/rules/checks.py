"""A check is one value that can be rolled, typed in, described and asked for its exact odds."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Literal, Self

from msgspec.structs import replace

from core.model.errors import Refusal
from core.model.record import Record
from core.model.values import Value, Values
from core.model.words import lowered, options_of
from core.rules.dice import D20, Dice, distribution
from core.rules.fields import A_ROLL, Field
from core.rules.results import PLAIN_RESULTS, Scale

WASTED = -99  # the grade of a try that is lost before the dice are thrown
Fall = tuple[int, int | None]  # which try of the turn decides it, from 0, and what its dice show, if thrown

_D100 = Dice(1, 100)
_ROOM_FOR_ALL = 10  # a figure whose half, third and fifth all differ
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


class Pool(Record, frozen=True):
    """Dice that are as many as a stat and its modifiers."""

    dice: Dice
    none: Dice | None  # thrown in place of no dice
    most: int

    def of(self, count: int) -> Dice:
        return self.none if self.none and count < 1 else self.dice.sized(max(0, min(count, self.most)))


class Outcome(Record, frozen=True, kw_only=True):
    """How a check came out."""

    margin: int = 0  # zero or more succeeds. Where the check has a scale, it is the result's grade
    total: int | None = None
    detail: str = ""
    ruling: bool = False
    tries: int = 0  # that it took. With none, nothing was judged, and the thing is simply done

    @property
    def success(self) -> bool:
        return self.margin >= 0


class Check(Record, frozen=True, kw_only=True, cache_hash=True):
    """A roll: the dice, what is added, and the figure to reach. As text, it shows its working."""

    dice: Dice
    modifier: int = 0
    modifies: Literal["total", "target", "dice"] = "total"
    pool: Pool | None = None  # where it modifies the dice
    target: int | None = None  # None cannot fail: only the total matters
    under: bool = False  # succeeds at or under the target, rather than at or over
    bonus: int = 0  # the GM's, which is no part of a total that a player calls
    limits: tuple[int, int] | None = None  # of the total
    hopeless: bool = False
    scale: Scale | None = None  # which turns each margin into a grade
    bands: tuple[int, ...] = (0,)  # margins at which the consequence changes; empty is every one
    costly: tuple[int, ...] = ()  # the grades of failures that change something
    later: tuple[int, ...] = ()  # what each further try of the turn adds, if this one comes to nothing
    ends_turn: tuple[int, ...] = ()  # the grades after which there is no further try
    wasted: float = 0  # the chance that a try is lost before the dice are thrown
    assumed: bool = False
    given_by: str = ""  # the argument with which the GM replaces an assumed target
    by_target: bool = False  # thrown by the one whom it is done to, not by whoever acts
    rival: Dice | None = None  # what an opponent throws, and adds to the target
    aid: "Check | None" = None  # what a helper rolls first
    aid_gives: tuple[tuple[int, int], ...] = ()  # by that roll's grade, what it adds to the first try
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
        if self.modifies != "total":
            words = [f"{self.skill} {figure_text(self.modifier)} {working}".strip() + ",", str(self.dice)]
        elif not self.skill:
            words = [f"{self.dice}{signed(total) if total else ''}", working]
        elif self.dice == D20 or self.manner:
            words = [self.skill, signed(total), working, self.manner]
        elif self.dice.keeps_some and self.dice.of:
            words = [f"{self.skill},", str(self.dice), signed(total) if total else "", working]
        else:
            words = [self.skill, figure_text(total), working, f"+ {self.dice}"]
        if self.target is not None:
            words += [self.relation, self.against or figure_text(self.target + self._added_to_target)]
        return " ".join(filter(None, words))

    @property
    def working(self) -> str:
        """How the modifier is made up, in brackets. Nothing where it is just the stat."""
        parts = [f"{signed(amount)} {why}" for amount, why in self.parts]
        if self.bonus or self.reason:
            bonus = self._bonus_added if self.modifies == "total" else self.bonus
            parts.append(f"{signed(bonus)} {self.reason or 'bonus'}")
        if not parts:
            return ""
        own = self.modifier - sum(amount for amount, _ in self.parts)
        return f"({', '.join([figure_text(own), *parts] if own or self.skill else parts)})"

    @property
    def _bonus_added(self) -> int:
        return -self.bonus if self.under else self.bonus

    @property
    def _added_to_total(self) -> int:
        return self.modifier if self.modifies == "total" else 0

    @property
    def _added_to_target(self) -> int:
        return self.modifier if self.modifies == "target" else 0

    def plus(self, amount: int, why: str) -> Self:
        """Return the check with one more modifier, which its working names."""
        if not amount:
            return self
        modifier = self.modifier + amount
        dice = self.pool.of(modifier) if self.pool else self.dice
        return replace(self, dice=dice, modifier=modifier, parts=(*self.parts, (amount, why)))

    def with_bonus(self, given: Values) -> Self:
        """Return the check with the bonus that the GM gave, and its reason."""
        bonus, reason = given.number("bonus"), given.text("reason")
        if self.modifies != "total":  # then no total is called, and a bonus is like any other modifier
            return self.plus(bonus, reason or "bonus")
        return replace(self, bonus=bonus, reason=reason)

    def facing(self, shown: int) -> Self:
        """Return the plain check that it becomes once the rival's dice show this."""
        against = f"{self.against}, who rolled {shown}"
        return replace(self, rival=None, target=(self.target or 0) + shown, against=against)

    def aided(self, margin: int) -> Self:
        """Return the plain check that it becomes once the helper's roll has come out so."""
        amount = dict(self.aid_gives).get(self.aid.grade(margin), 0) if self.aid else 0
        return replace(self, aid=None, later=tuple(each - amount for each in self.later)).plus(amount, "aid")

    def try_number(self, number: int) -> Self:
        """Return one try of the turn, counting from 0."""
        return self.plus(self.later[number - 1], f"try {number + 1}") if number else self

    def grade(self, margin: int) -> int:
        """Return the grade of an outcome's margin. With no scale, there is only success and failure."""
        return margin if self.scale or (margin == WASTED and self.wasted) else -(margin < 0)

    def is_idle(self, margin: int) -> bool:
        """Whether an outcome with this margin is a failure that changes nothing."""
        return margin < 0 and self.grade(margin) not in self.costly

    def margin(self, total: int, shown: int | None = None) -> int:
        if self.target is None:
            return max(total, 0)
        figure = self.target + self._added_to_target
        margin = figure - total if self.under else total - self.target
        margin = self.scale.under(figure).grade(margin, shown) if self.scale else margin
        return min(margin, -1) if self.hopeless else margin

    @property
    def ruled_scale(self) -> Scale | None:
        """The scale for a margin that the GM declares. Every result can be had, however low the stat."""
        return self.scale and self.scale.under(max((self.target or 0) + self._added_to_target, _ROOM_FOR_ALL))

    def _read(self, typed: Value) -> int:
        """Return a number as it was called. Percentile dice show 100 as 00."""
        return 100 if typed == 0 and self.dice == _D100 else integer(typed)

    def score(self, total: int) -> int:
        """Return how good a total is, for another to beat. Under a stat, that is by how much."""
        return self.modifier - total if self.modifies == "target" else total

    def _adjusted(self, total: int) -> int:
        total += self._bonus_added
        return max(self.limits[0], min(total, self.limits[1])) if self.limits else total

    def total(self, shown: int) -> int:
        return self._adjusted(shown + self._added_to_total)

    def _outcome(self, total: int, shown: int, said: str) -> Outcome:
        margin = self.margin(total, shown)
        if self.scale and self.scale.results != PLAIN_RESULTS:
            said += f" ({lowered(self.scale.grades[margin].name)})"
        return Outcome(margin=margin, total=total, detail=f"{self}: {said}", tries=1)

    def rolled(self, shown: int) -> Outcome:
        total = self.total(shown)
        said = f"rolled {shown}{self.dice.kept}" + ("" if total == shown else f", total {total}")
        return self._outcome(total, shown, f"total {total}" if self.dice.read == "taken" else said)

    def fell(self, fall: Fall) -> Outcome:
        """Return the outcome of one of the check's `falls`."""
        number, shown = fall
        if shown is None:
            return Outcome(margin=WASTED, detail="The try is wasted", tries=number + 1)
        return replace(self.try_number(number).rolled(shown), tries=number + 1)

    def given(self, args: Mapping[str, Value]) -> Outcome | None:
        """Return the outcome that the GM typed in or declared, if they did."""
        if "result" in args or "margin" in args:
            outcome = declared(args)
            if (scale := self.ruled_scale) and "margin" in args:
                outcome = replace(outcome, margin=scale.grade(outcome.margin))
            return replace(outcome, tries=1)
        if "total" in args:
            typed = integer(args["total"]) if self._added_to_total else self._read(args["total"])
            called, total = typed + self._bonus_added, self._adjusted(typed)
            said = f"total {called}" if called == total else f"total {called}, which counts as {total}"
            return self._outcome(total, typed - self._added_to_total, said)
        return self.rolled(self._read(args["roll"])) if "roll" in args else None

    def validate(self, args: Mapping[str, Value]) -> None:
        if len({"roll", "total"} & args.keys()) + bool({"result", "margin"} & args.keys()) > 1:
            raise Refusal("Give just one of the dice, the total and the result.")
        if "roll" in args and self._read(args["roll"]) not in distribution(self.dice):
            raise Refusal(f"{self.dice} cannot show {args['roll']}.")

    @property
    def odds(self) -> float:
        if self.rival:
            odds = [(self.facing(shown).odds, chance) for shown, chance in distribution(self.rival).items()]
        elif self.aid:
            odds = [(self.aided(margin).odds, chance) for _, margin, chance in falls(self.aid)]
        else:
            return chance_of(self, 0)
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
def falls(check: Check) -> tuple[tuple[Fall, int, float], ...]:
    """Return each fall that a check can have, with its margin and its chance.

    In a turn of several tries, that is the first which comes to anything, or else the last.
    """
    found, reached = [], 1.0
    for number in range(len(check.later) + 1):
        one, goes_on = check.try_number(number), 0.0
        faces = distribution(one.dice).items()
        rolls: list[tuple[int | None, int, float]] = [(None, WASTED, check.wasted)] if check.wasted else []
        rolls += [(shown, one.margin(one.total(shown), shown), c * (1 - check.wasted)) for shown, c in faces]
        for shown, margin, chance in rolls:
            is_last = number == len(check.later) or check.grade(margin) in check.ends_turn
            if not is_last and check.is_idle(margin):
                goes_on += reached * chance
            elif reached and chance:
                found.append(((number, shown), margin, reached * chance))
        reached = goes_on
    return tuple(found)


def _chance_that(check: Check, holds: Callable[[int], bool]) -> float:
    reached = [chance for _, margin, chance in falls(check) if holds(margin)]
    # A sum of floats can miss 1 by a hair, and a certainty must be certain.
    return 1.0 if len(reached) == len(falls(check)) else float(sum(reached))


@lru_cache(maxsize=4096)
def chance_of(check: Check, least_margin: int) -> float:
    return _chance_that(check, lambda margin: margin >= least_margin)


@lru_cache(maxsize=4096)
def chance_of_change(check: Check) -> float:
    """Return the chance that it succeeds, or fails at some cost."""
    return _chance_that(check, lambda margin: not check.is_idle(margin))


def signed(number: float) -> str:
    return f"{number:+g}".replace("-", "−")


def figure_text(number: int) -> str:
    """Write a number with a true minus sign, and no plus."""
    return signed(number).removeprefix("+")


def percent(chance: float) -> str:
    """Write a chance as a percentage, which is never 0% or 100% unless it is exactly so."""
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < chance < 1 else f"{round(chance * 100, 1):g}%"
