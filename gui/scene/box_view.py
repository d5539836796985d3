"""An item view that lays its rows out in boxes, and does what Qt asks of any view."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QAbstractItemView

from gui.kit.keyed_model import Index
from gui.kit.text import set_style_class
from gui.scene.arrangement import Arrangement
from gui.scene.board_model import BoardModel

_Cursor = QAbstractItemView.CursorAction
_Command = QItemSelectionModel.SelectionFlag


class BoxView(QAbstractItemView):
    """Geometry, scrolling, the cursor and selection, all from an `Arrangement`. A subclass paints it."""

    def __init__(self, model: BoardModel) -> None:
        super().__init__()
        self.rows = model
        self._laid_out_for = self._room()
        self.arrangement = Arrangement(*self._laid_out_for)
        model.setParent(self)
        self.setModel(model)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        set_style_class(self, "plain")
        model.refreshed.connect(self.updateGeometries)

    def _room(self) -> tuple[dict[str, list[str]], QSize, int]:
        """Everything that the arrangement depends on."""
        return self.rows.groups, self.viewport().size(), self.fontMetrics().height()

    def updateGeometries(self) -> None:
        """Lay the boxes out afresh if anything has moved. Otherwise only the rows that change are painted."""
        if self._room() != self._laid_out_for:
            self._laid_out_for = self._room()
            self.arrangement = Arrangement(*self._laid_out_for)
            self.viewport().update()
        bar, page = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(self.arrangement.height - page, 0))
        bar.setPageStep(page)
        bar.setSingleStep(2 * self.fontMetrics().height())
        super().updateGeometries()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.updateGeometries()

    def scrolled(self) -> QPoint:
        """The offset from a point of the viewport to the same point of the arrangement."""
        return QPoint(0, self.verticalOffset())

    def horizontalOffset(self) -> int:
        return 0

    def verticalOffset(self) -> int:
        return self.verticalScrollBar().value()

    def isIndexHidden(self, index: Index) -> bool:
        return False

    def visualRect(self, index: Index) -> QRect:
        return (
            self.arrangement.rect_of(index.row()).translated(-self.scrolled()) if index.isValid() else QRect()
        )

    def visualRegionForSelection(self, selection: QItemSelection) -> QRegion:
        return QRegion(self.viewport().rect())

    def indexAt(self, point: QPoint) -> QModelIndex:
        row = self.arrangement.row_at(point + self.scrolled())
        return QModelIndex() if row is None else self.rows.index(row)

    def scrollTo(
        self, index: Index, hint: QAbstractItemView.ScrollHint = QAbstractItemView.ScrollHint.EnsureVisible
    ) -> None:
        if index.isValid():
            rect, bar = self.arrangement.rect_of(index.row()), self.verticalScrollBar()
            bar.setValue(min(max(bar.value(), rect.bottom() + 1 - self.viewport().height()), rect.top()))

    def moveCursor(self, action: _Cursor, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        current, last = self.currentIndex(), self.rows.rowCount() - 1
        if not current.isValid():
            return self.rows.index(0)
        row, page = current.row(), len(list(self.arrangement.rows_in(self.shown_area())))
        target = {
            _Cursor.MoveUp: self.arrangement.above(row),
            _Cursor.MoveDown: self.arrangement.below(row),
            _Cursor.MoveLeft: row - 1,
            _Cursor.MoveRight: row + 1,
            _Cursor.MovePageUp: max(row - page, 0),
            _Cursor.MovePageDown: min(row + page, last),
            _Cursor.MoveHome: 0,
            _Cursor.MoveEnd: last,
        }.get(action, row)
        return self.rows.index(target) if 0 <= target <= last else current

    def shown_area(self) -> QRect:
        """The part of the arrangement that is on screen."""
        return self.viewport().rect().translated(self.scrolled())

    def selectionCommand(self, index: Index, event: QEvent | None = None) -> _Command:
        """Leave the selection as it is when the cursor goes to a cell's head."""
        return super().selectionCommand(index, event) if self.rows.identifier(index) else _Command.NoUpdate

    def setSelection(self, rect: QRect, command: _Command) -> None:
        """Select in reading order, from the row at one corner to the row at the other."""
        ends = [index for index in map(self.indexAt, (rect.topLeft(), rect.bottomRight())) if index.isValid()]
        if ends:
            ends.sort(key=QModelIndex.row)
            self.selectionModel().select(QItemSelection(ends[0], ends[-1]), command)

    def selected_ids(self) -> list[str]:
        """The selected characters, in reading order."""
        return self.rows.identifiers_in(self.selectionModel().selection())

    def show_selected(self, ids: Iterable[str], *, move_cursor: bool) -> None:
        """Select just these characters."""
        chosen = self.rows.selection_of(ids)
        if not chosen.isEmpty() and (move_cursor or not self.currentIndex().isValid()):
            self.selectionModel().setCurrentIndex(self.rows.index(chosen.at(0).top()), _Command.NoUpdate)
        self.selectionModel().select(chosen, _Command.ClearAndSelect)

    def keyboardSearch(self, search: str) -> None:
        """Do nothing, since letters are the window's shortcuts and a search would describe every row."""
