"""Anything that stands between a captive and freedom, and that anyone can work on."""

from collections.abc import Mapping

from core.model.encounter import Character
from core.model.record import Record
from core.model.restraints import DOOR, Gear, Restraint, Trait, Work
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

    def work(self, escape: str) -> Work:
        """Return what has been done to it so far by this escape."""
        return self.restraint.work.get(escape) or Work()

    def needs(self, escape: str) -> int:
        """Return the progress that gets past it, from the start."""
        return self.gear.needs.get(escape, 1)

    @property
    def progress(self) -> list[str]:
        """The work that is under way on it, like "pick 1 of 3"."""
        begun = ((escape, work) for escape, work in self.restraint.work.items() if work.progress)
        return [f"{escape} {work.progress} of {self.needs(escape)}" for escape, work in begun]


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


_LOOKS_WITH: Mapping[Trait, tuple[str, ...]] = {
    "knotted": ("rope", "coils", "chain"),
    "cuttable": ("rope", "coils", "net", "web"),
    "cuffs": ("irons", "cuffs", "keyless", "collar"),
    "fixed": ("stocks", "pillory"),
}


def _has(gear: Gear, trait: Trait) -> bool:
    return gear.look in _LOOKS_WITH[trait] if gear.traits is None else trait in gear.traits


def is_knotted(gear: Gear) -> bool:
    """Whether the gear can simply be untied, if it has no lock."""
    return _has(gear, "knotted") and not gear.magic


def can_be_cut(gear: Gear) -> bool:
    return _has(gear, "cuttable") and not gear.magic


def is_cuffs(gear: Gear) -> bool:
    """Whether the gear is plain metal that closes round its wearer, and so could close round a rail."""
    return _has(gear, "cuffs") and not gear.magic


def keeps_in_place(gear: Gear) -> bool:
    """Whether the gear keeps its wearer in one spot."""
    return gear.holds_fast or _has(gear, "fixed")
