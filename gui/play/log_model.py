"""The log, newest first."""

from msgspec.structs import replace
from PySide6.QtCore import QAbstractListModel, Qt

from core.model.encounter import Encounter, Entry
from core.model.times import day_number
from core.play.history import shared_start
from core.views.log import LogLine, log_line
from gui.kit.keyed_model import ROOT, Index
from gui.session.document import Document


class LogModel(QAbstractListModel):
    """A row for each log entry, newest first, so that a change inserts or removes rows only at the top."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._encounter = document.encounter
        self._entries: tuple[Entry, ...] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._entries)

    def line(self, row: int) -> LogLine:
        """The log line in a row. One from a past day says which."""
        encounter, line = self._encounter, log_line(self._encounter, self._entries[-1 - row])
        day = day_number(line.at, encounter.starts)
        today = day == day_number(encounter.clock, encounter.starts)
        return line if today else replace(line, detail=" · ".join(filter(None, (f"day {day}", line.detail))))

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if (
            role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
            or not index.isValid()
        ):
            return None
        line = self.line(index.row())
        return f"{line.time} {line.text} {line.detail}".strip()

    def refresh(self) -> None:
        """Bring the rows up to date with the encounter."""
        before, self._encounter = self._encounter, self._document.encounter
        old, new = self._entries, self._encounter.log
        shared = shared_start(old, new)
        if shared < len(old):
            self.beginRemoveRows(ROOT, 0, len(old) - shared - 1)
            self._entries = old[:shared]
            self.endRemoveRows()
        if shared < len(new):
            self.beginInsertRows(ROOT, 0, len(new) - shared - 1)
            self._entries = new
            self.endInsertRows()
        if shared and _wording(before) != _wording(self._encounter):
            self.dataChanged.emit(self.index(0), self.index(len(new) - 1))


def _wording(encounter: Encounter) -> tuple[int, int, list[str]]:
    """All that can change how an old line reads."""
    today = day_number(encounter.clock, encounter.starts)
    return encounter.starts, today, [who.name for who in encounter.characters.values()]
