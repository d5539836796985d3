"""Reading dice as a GM types them, like `2d6+stat`, `(stat)d10>=6` or `{d(stat)!,d6!}kh1`."""

import re

from msgspec.structs import replace

from core.model.errors import BadInput
from core.model.record import Record
from core.rules.dice import STAT, Dice, Reading

LONGEST = 60  # letters
MOST_POOLS = 4
MOST_DICE = 30
MOST_SIDES = 100
MOST_FACES = 400  # of all the dice together
MOST_HARD_FACES = 60  # where dice explode into a total, or several are kept, as those odds take far longer

_AMOUNT = r"[0-9]+|\(stat\)"
_POOL = re.compile(
    rf"(?P<count>{_AMOUNT})?d(?P<sides>{_AMOUNT}|f|%)(?P<explodes>!)?"
    r"(?:(?P<keep>k[hl])(?P<kept>[0-9]*)|(?P<counts>[<>]=)(?P<face>[0-9]+))?"
)
_GROUP = re.compile(r"\{(?P<pools>[^{}]*)\}(?P<keep>k[hl])1?")
_TERM = re.compile(r"([+-])((?:\{[^{}]*\}|[^+-])*)")
_READINGS: dict[str, Reading] = {"kh": "highest", "kl": "lowest", ">=": "at-least", "<=": "at-most"}
_LOOKALIKES = {ord("−"): "-", ord("–"): "-", 0x2265: ">=", 0x2264: "<="}  # as a word processor sets them


class Formula(Record, frozen=True):
    """A game's dice, and what part the stat has in them."""

    dice: Dice
    adds_stat: bool = False

    @property
    def is_pool(self) -> bool:
        """Whether the stat is how many dice are thrown."""
        return any(pool.count == STAT for pool in self.dice.pools)

    @property
    def is_stepped(self) -> bool:
        """Whether the stat is how many sides a die has."""
        return any(pool.sides == STAT for pool in self.dice.pools)

    @property
    def uses_stat(self) -> bool:
        return self.adds_stat or self.is_pool or self.is_stepped


def parse_dice(text: str) -> Formula:
    """Read dice. Raises `BadInput` for what is not dice, or is past a limit."""
    if len(text) > LONGEST:
        raise BadInput(f"Dice are written in at most {LONGEST} letters.")
    typed = "".join(re.sub(r"(?<=[0-9])\s+(?=[0-9])", "?", text.lower()).split()).translate(_LOOKALIKES)
    if re.search("[<>](?!=)", typed):
        raise BadInput('A bare ">" or "<" is read in different ways. Write >= or <=, as in (stat)d10>=6.')
    terms = _TERM.findall(f"+{typed}")
    added = [term for term in terms if term in (("+", "stat"), ("+", "(stat)"))]
    parts = [
        replace(_term(term), subtracted=sign == "-") for sign, term in terms if (sign, term) not in added
    ]
    if not parts:
        raise BadInput("There are no dice here. Write them like 2d6+stat.")
    formula = Formula(parts[0] if len(parts) == 1 else Dice(0, 0, of=tuple(parts)), adds_stat=bool(added))
    if parts[0].subtracted or len(added) + formula.is_pool + formula.is_stepped > 1:
        raise BadInput("The stat is added once, or is the number of dice, or their sides. Dice come first.")
    if fault := past_limits(formula.dice.sized(2 if formula.is_stepped else 1)):
        raise BadInput(fault)
    return formula


def _term(typed: str) -> Dice:
    if typed.isdecimal():
        raise BadInput(f"Leave the fixed {typed} out of the dice, and allow for it in the targets.")
    if group := _GROUP.fullmatch(typed):
        return Dice(0, 0, _READINGS[group["keep"]], of=tuple(map(_pool, group["pools"].split(","))))
    return _pool(typed)


def _pool(typed: str) -> Dice:
    if not (found := _POOL.fullmatch(typed)):
        what = f'"{typed}" cannot be read as dice' if typed else "Something is missing from the dice"
        raise BadInput(f"{what}. Write them like 2d6+stat, d100, (stat)d6kh1 or (stat)d10>=6.")
    count, how = _amount(found["count"] or "1"), found["keep"] or found["counts"]
    if not count:
        raise BadInput("At least one die is thrown.")
    if found["sides"] == "f":
        if how or found["explodes"]:
            raise BadInput("Fudge dice are only added up, as in 4dF+stat.")
        return Dice(count, 3, "fudge")
    sides, figure = _amount(found["sides"].replace("%", "100")), int(found["kept"] or found["face"] or 1)
    most = count if found["keep"] else sides
    if figure < 1 or (most != STAT and figure > max(most, 1)):
        raise BadInput(f'In "{typed}", {figure} cannot be {"kept" if found["keep"] else "shown"}.')
    return Dice(count, sides, _READINGS.get(how, "sum"), figure, explodes=bool(found["explodes"]))


def _amount(typed: str) -> int:
    return STAT if typed == "(stat)" else int(typed)


def past_limits(dice: Dice) -> str:
    """Return which limit these dice are past, or nothing. Within them, the odds are quick to find."""
    pools = dice.pools
    faces = sum(pool.count * pool.sides for pool in pools)
    if len(pools) > MOST_POOLS or sum(pool.count for pool in pools) > MOST_DICE:
        return f"A roll has at most {MOST_DICE} dice, of at most {MOST_POOLS} kinds."
    if not all(2 <= pool.sides <= MOST_SIDES for pool in pools):
        return f"A die has from 2 to {MOST_SIDES} sides."
    if any(pool.explodes and pool.keeps_some and pool.figure > 1 for pool in pools):
        return "Of dice that explode, only one can be kept."
    if faces > MOST_HARD_FACES and any(map(_is_hard, pools)):
        return (
            f"Dice that explode, or of which several are kept, have at most {MOST_HARD_FACES} faces in all."
        )
    return f"The dice have at most {MOST_FACES} faces in all." if faces > MOST_FACES else ""


def _is_hard(pool: Dice) -> bool:
    return not pool.counts_faces and (pool.explodes or pool.figure > 1)
