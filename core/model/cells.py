"""A cell is anything with one way out: a cell, cage, pit, wagon or hold."""

from collections.abc import Mapping

from core.model.breaches import Breach
from core.model.record import Record
from core.model.restraints import Restraint

USUAL_DOOR = "strong-door"


class Cell(Record, frozen=True, kw_only=True):
    """A place that captives are shut in. Each of them names it as their `cell`."""

    id: str
    name: str
    door: Restraint  # its id is the cell's
    figures: Mapping[str, int] = {}  # in place of those of the door's gear
    # What play produces.
    open: bool = False
    broken: bool = False
    breach: Breach | None = None  # of a door that was got open, until the captors find it

    @property
    def feigned(self) -> bool:
        """Whether it is open, and the players still see it shut."""
        return bool(self.breach and self.breach.secret)

    @property
    def unnoticed(self) -> bool:
        """Whether it is open, and the captors do not know."""
        return bool(self.breach and self.breach.unnoticed)
