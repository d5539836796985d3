"""The bill of gear: all that is worn, with its length, price, weight and carry slots where they are given."""

import math
from collections.abc import Iterable

from core.model.encounter import Character, Encounter
from core.model.record import Record
from core.model.restraints import Restraint
from core.rules.gear import obstacle_of, price, profile_of
from core.rules.ruleset import rules_of


class BillItem(Record, frozen=True, kw_only=True):
    """Each figure is for the whole count. None is one that the rules do not give."""

    name: str
    count: int
    feet: float | None = None
    price: float | None = None
    weight: float | None = None  # in pounds
    slots: float | None = None


class Bill(Record, frozen=True, kw_only=True):
    """All the gear in use, like with like."""

    lines: tuple[BillItem, ...]
    total: BillItem  # of the figures that are given
    currency: str

    def table(self) -> list[list[str]]:
        """Headings, lines and total as text, with no column that would be empty."""
        columns = [
            (heading, key, unit)
            for heading, key, unit in (
                ("Length", "feet", "ft"),
                ("Price", "price", self.currency),
                ("Weight", "weight", "lb"),
                ("Slots", "slots", ""),
            )
            if getattr(self.total, key) is not None
        ]
        rows = [
            [line.name, str(line.count), *(amount(getattr(line, key), unit) for _, key, unit in columns)]
            for line in (*self.lines, self.total)
        ]
        return [["Gear", "No.", *(heading for heading, _, _ in columns)], *rows]


def amount(figure: float | None, unit: str) -> str:
    return "—" if figure is None else f"{round(figure, 2):,.12g} {unit}".strip()


def bill_of(encounter: Encounter) -> Bill:
    """The bill for all that is worn."""
    pieces: dict[str, list[BillItem]] = {}
    for who in encounter.characters.values():
        for restraint in who.restraints:
            piece = _piece(encounter, who, restraint)
            pieces.setdefault(piece.name, []).append(piece)
    lines = tuple(_added(name, like) for name, like in pieces.items())
    return Bill(lines=lines, total=_added("Total", lines), currency=rules_of(encounter).tables.currency)


def _piece(encounter: Encounter, who: Character, restraint: Restraint) -> BillItem:
    """Its name has all that one would have to tell the smith."""
    obstacle = obstacle_of(encounter, who, restraint)
    gear, profile = obstacle.gear, profile_of(encounter, obstacle)
    marks = list(profile.made_for)
    for key in rules_of(encounter).tables.surcharges:
        if obstacle.details.flag(key):
            marks.append(f"with {key}")
        elif value := obstacle.details.get(key):
            marks.append(profile.material if value == profile.material else f"{value} {key}")
    return BillItem(
        name=", ".join((gear.name, *marks)),
        count=1,
        feet=profile.length,
        price=price(encounter, who, restraint),
        weight=gear.weight,
        slots=gear.slots,
    )


def _added(name: str, lines: Iterable[BillItem]) -> BillItem:
    like = list(lines)

    def total(key: str) -> float | None:
        given = [figure for line in like if (figure := getattr(line, key)) is not None]
        return math.fsum(given) if given else None

    return BillItem(
        name=name,
        count=sum(line.count for line in like),
        feet=total("feet"),
        price=total("price"),
        weight=total("weight"),
        slots=total("slots"),
    )
