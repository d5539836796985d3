"""What the drawing of a door shows."""

from core.model.record import Record


class DoorFigure(Record, frozen=True, kw_only=True):
    """A cell's door as it is drawn."""

    look: str  # one of `DOOR_LOOKS`
    material: str = ""
    keyed: bool = True
    open: bool = False
    broken: bool = False
    feigned: bool = False  # open, though the players still see it shut
    jammed: bool = False
    wear: float = 0.0  # 0 is whole and 1 about to break
