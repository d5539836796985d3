"""What the body diagram draws."""

from msgspec import Struct

from core.model.looks import HoldLook


class Mark(Struct, frozen=True, kw_only=True):
    """One restraint on the figure."""

    at: str
    look: str
    label: str = ""
    where: str = ""  # its place, or where a tether leads
    facts: tuple[str, ...] = ()
    tip: str = ""
    style: str = ""  # tight, loose or bar; empty where the game has no styles
    material: str = ""
    behind: bool = False
    wear: float = 0.0  # 0 is whole and 1 about to break
    jammed: bool = False
    feigned: bool = False  # shed in secret and only held in place
    # Of a tether.
    to_someone: bool = False  # its other end is a character, and not an object
    hangs_from: str = ""  # the place of the bond that it is fixed to; empty where it goes round the body

    @property
    def detail(self) -> str:
        return " · ".join(filter(None, (self.where, *self.facts)))


class Opening(Struct, frozen=True, kw_only=True):
    """A bare place that could be bound."""

    at: str
    label: str
    suggested: bool = False  # it has a label, and the others only a plus


class Figure(Struct, frozen=True, kw_only=True):
    """A body, with all that is on it."""

    body: str = "humanoid"
    marks: tuple[Mark, ...] = ()
    openings: tuple[Opening, ...] = ()
    hold: HoldLook | None = None  # on the whole body
    hold_label: str = ""
    lying: bool = False
