"""The log, newest first."""

from typing import Literal, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QAbstractListModel, Qt

from core.model.encounter import Encounter
from core.model.times import day_number
from core.views.log.lines import LogLine, holds_more, log_line, passage_line
from core.views.log.rows import LogFilter, LogRow, LogRows
from gui.kit.keyed_model import ROOT, Index
from gui.kit.text import star_tooltip
from gui.session.document import Document

FoldState = Literal["alone", "folded", "unfolded", "within"]
_MOST_REMEMBERED = 100


class RowContent(NamedTuple):
    """The line that one row shows, and whether it is folded or lies within an unfolded row."""

    line: LogLine
    fold_state: FoldState


class LogModel(QAbstractListModel):
    """A row for each passage, newest first, so that a change inserts or removes rows only at the top."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._encounter = document.encounter
        self._log = LogRows(LogFilter())
        # By place from the oldest, for the rows that have been on screen.
        self._contents: dict[int, RowContent] = {}

    @property
    def wanted(self) -> LogFilter:
        return self._log.wanted

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._log.rows)

    def content(self, row: int) -> RowContent:
        """The content of a row."""
        place = len(self._log.rows) - 1 - row
        if place not in self._contents:
            if len(self._contents) > _MOST_REMEMBERED:
                self._contents.clear()
            self._contents[place] = self._describe(self._log.rows[place])
        return self._contents[place]

    def _describe(self, row: LogRow) -> RowContent:
        encounter = self._encounter
        if row.within:
            return RowContent(_dated(encounter, log_line(encounter, row.within)), "within")
        line = _dated(encounter, passage_line(encounter, row.passage))
        if not holds_more(row.passage):
            return RowContent(line, "alone")
        return RowContent(line, "unfolded" if self._log.is_unfolded(row) else "folded")

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if not index.isValid():
            return None
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            line = self.content(index.row()).line
            return f"{line.time} {line.text} {line.detail}".strip()
        if role == Qt.ItemDataRole.ToolTipRole:
            return star_tooltip(str(self.data(index))) or None
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            fold_state = self.content(index.row()).fold_state
            return fold_state.capitalize() if fold_state in ("folded", "unfolded") else None
        return None

    def refresh(self) -> None:
        """Bring the rows up to date with the encounter."""
        before, self._encounter = self._encounter, self._document.encounter
        kept, fresh = self._log.follow(self._encounter.log)
        self._splice(kept, len(self._log.rows), fresh)
        if kept and _wording_facts(before) != _wording_facts(self._encounter):
            self._contents.clear()
            self.dataChanged.emit(self.index(0), self.index(self.rowCount() - 1))

    def show_only(self, wanted: LogFilter) -> None:
        """Begin again with these lines alone, and all of them folded."""
        self._splice(0, len(self._log.rows), [])
        self._log = LogRows(wanted)
        self.refresh()

    def toggle(self, row: int) -> None:
        """Fold or unfold the passage in a row, if it has more to show."""
        fold_state, place = self.content(row).fold_state, len(self._log.rows) - 1 - row
        if fold_state not in ("folded", "unfolded"):
            return
        within = self._log.toggle(self._log.rows[place])
        if fold_state == "folded":
            self._splice(place, place, within)
        else:
            self._splice(place - len(within), place, [])
        self.dataChanged.emit(self.index(row), self.index(row))

    def _splice(self, start: int, end: int, fresh: list[LogRow]) -> None:
        """Put these rows in place of those from `start` to `end`, which count from the oldest."""
        rows = self._log.rows
        above = len(rows) - end
        if start < end:
            self.beginRemoveRows(ROOT, above, above + end - start - 1)
            del rows[start:end]
            self._forget_from(start)
            self.endRemoveRows()
        if fresh:
            self.beginInsertRows(ROOT, above, above + len(fresh) - 1)
            rows[start:start] = fresh
            self._forget_from(start)
            self.endInsertRows()

    def _forget_from(self, start: int) -> None:
        self._contents = {place: content for place, content in self._contents.items() if place < start}


def _dated(encounter: Encounter, line: LogLine) -> LogLine:
    """The line, with its day added if that is past."""
    day = day_number(line.at, encounter.starts)
    today = day == day_number(encounter.clock, encounter.starts)
    return line if today else replace(line, detail=" · ".join(filter(None, (f"day {day}", line.detail))))


def _wording_facts(encounter: Encounter) -> tuple[int, int, list[tuple[str, str]]]:
    """The facts of an encounter that can change how an old line reads."""
    today = day_number(encounter.clock, encounter.starts)
    return encounter.starts, today, [(who.name, who.role) for who in encounter.characters.values()]
