"""The cells and those in them, as one list."""

from typing import NamedTuple

from PySide6.QtCore import Qt, Signal

from core.model.words import lowered
from core.rules.cast_memo import CastMemo
from core.rules.guarding import default_captor
from core.views.cells import CellView, cell_view
from core.views.scene import NO_CELL, Occupant, occupant_view, whereabouts
from core.views.timer_rows import row_view
from core.views.timers import TimerView
from gui.diagram.badges import PLAYERS
from gui.kit.keyed_model import Index, KeyedModel
from gui.play.clock.timer_model import TimerModel
from gui.session.document import Document


class Head(NamedTuple):
    """The key of the row that begins a box."""

    cell: str


class Tile(NamedTuple):
    """A character, with the first of their timers."""

    who: Occupant
    timer: TimerView | None

    @property
    def coming(self) -> str:
        """Say what the timer is for, without the character's name."""
        return lowered(self.timer.caption.alone) if self.timer else ""


BoardKey = Head | str  # or a character's id
BoardRow = CellView | Tile | str  # or the title of the box of those in no cell


class BoardModel(KeyedModel[BoardKey, BoardRow]):
    """For each cell, a row for its door and one for each occupant. Those in no cell come last."""

    refreshed = Signal()

    def __init__(self, document: Document, timers: TimerModel) -> None:
        super().__init__()
        self._document = document
        self._timers = timers
        self._occupants = CastMemo(occupant_view)
        self.groups: dict[str, list[str]] = {NO_CELL: []}

    def refresh(self) -> None:
        """Bring the rows up to date with the encounter. The timers must have been refreshed first."""
        encounter, timers = self._document.encounter, self._timers.first_rows()

        def describe(key: BoardKey) -> BoardRow:
            if key == Head(NO_CELL):
                return "In no cell" if encounter.cells else "Captives"
            if isinstance(key, Head):
                return cell_view(encounter, encounter.cells[key.cell])
            who = encounter.characters[key]
            occupant = self._occupants.of(encounter, who, default_captor(encounter, who))
            return Tile(occupant, row_view(encounter, timers[key]) if key in timers else None)

        self.groups = whereabouts(encounter)
        keys: list[BoardKey] = []
        for cell, ids in self.groups.items():
            keys += [Head(cell), *ids]
        self.show_keys(keys, describe)
        self.refreshed.emit()

    def text(self, row: BoardRow) -> str:
        if isinstance(row, str):
            return row
        if isinstance(row, CellView):
            door = " · ".join((row.door_name, *row.facts))
            return f"{row.name}, {row.status.lower()}, {len(row.holds)} inside\n{door}"
        who = row.who
        title = ", ".join(filter(None, (who.name, PLAYERS if who.player else "", who.badge.text.lower())))
        timer = f"Next: {row.coming}, {row.timer.left}" if row.timer else ""
        return "\n".join(filter(None, (title, who.bonds, who.cannot, who.penalties, timer)))

    def flags(self, index: Index) -> Qt.ItemFlag:
        """A head can be the current row, but only characters are selected."""
        if self.identifier(index) or not index.isValid():
            return super().flags(index)
        return Qt.ItemFlag.ItemIsEnabled

    def cell(self, index: Index) -> str:
        """The id of the cell whose head is in a row. It is empty for any other row."""
        key = self.keys[index.row()] if index.isValid() else ""
        return key.cell if isinstance(key, Head) else NO_CELL
