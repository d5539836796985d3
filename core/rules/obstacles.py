"""Anything that stands between a captive and freedom, and that anyone can work on."""

from collections.abc import Mapping

from core.model.encounter import Character
from core.model.record import Record
from core.model.restraints import DOOR, Gear, Restraint
from core.model.values import Values
from core.model.words import lowered


class Obstacle(Record, frozen=True, kw_only=True):
    """A restraint where it is, with all that is needed to describe it."""

    wearer: Character  # of a door, someone who is behind it
    restraint: Restraint
    gear: Gear
    details: Values  # as given, or by default

    @property
    def noun(self) -> str:
        return lowered(self.gear.name)

    @property
    def is_door(self) -> bool:
        return self.restraint.at == DOOR


class Profile(Record, frozen=True, kw_only=True):
    """What a game makes of an obstacle."""

    # The target of each escape, its `hp`, and a `hardness` or the damage that makes one `hit`.
    figures: Mapping[str, int]
    remark: str = ""  # a few words for the GM, such as a knot's DC
    length: float | None = None  # feet of rope
    price_factor: float | None = 1  # None where the game gives no price
    # How it is drawn.
    look: str
    material: str = ""
    named_for_material: bool = False  # its material was chosen, so its name says it
    style: str = ""
    behind: bool = False


def is_knotted(gear: Gear) -> bool:
    """Whether it can simply be untied, if it has no lock."""
    return gear.look in ("rope", "coils", "chain") and not gear.magic


def can_be_cut(gear: Gear) -> bool:
    return gear.look in ("rope", "coils", "net", "web") and not gear.magic


def is_cuffs(gear: Gear) -> bool:
    """Whether it is plain metal that closes round its wearer, and so could close round a rail too."""
    return gear.look in ("irons", "cuffs", "keyless", "collar") and not gear.magic


def keeps_in_place(gear: Gear) -> bool:
    """Whether it keeps its wearer in one spot."""
    return gear.holds_fast or gear.look in ("stocks", "pillory")
