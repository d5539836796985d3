"""A list of painted rows.

It is a one-column table, because a list view measures every row again when any one of them changes.
"""

from PySide6.QtCore import QAbstractItemModel, QEvent, QModelIndex, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from gui.kit import theme
from gui.kit.keyed_model import Index
from gui.kit.text import set_style_class
from gui.kit.theme import Tone


class RowView(QTableView):
    """The base of lists that paint their own rows. Subclasses give `size_rows` and `paint_row`."""

    def __init__(self, name: str, hint: str) -> None:
        """Make an empty list. `hint` says what to do next while there are no rows."""
        super().__init__()
        self._hint = hint
        # The first widget of Qt's own making that Python touches has PySide load every widget class.
        self.setViewport(QWidget())
        self.setAccessibleName(name)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        set_style_class(self, "plain")

    def show_model(self, model: QAbstractItemModel) -> None:
        """Take ownership of a model and show it, sizing the rows whenever they change."""
        model.setParent(self)
        self.setModel(model)
        for signal in (model.rowsInserted, model.rowsRemoved, model.layoutChanged):
            signal.connect(self.size_rows)
        self.size_rows()

    def size_rows(self) -> None:
        """Set the heights of the rows."""
        raise NotImplementedError

    def paint_row(self, painter: QPainter, rect: QRect, index: Index) -> None:
        """Paint one row in its rectangle."""
        raise NotImplementedError

    def focus_ring(self, index: Index) -> Tone | None:
        """The tone in which to outline a row, if any."""
        return "link" if self.hasFocus() and index == self.currentIndex() else None

    def moveCursor(self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Home and End go to the first and last row, for which a table wants Ctrl."""
        if action in (QTableView.CursorAction.MoveHome, QTableView.CursorAction.MoveEnd):
            modifiers |= Qt.KeyboardModifier.ControlModifier
        return super().moveCursor(action, modifiers)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.model():
            self.size_rows()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the rows with no delegate, for which the table would first style and fill each cell."""
        model, area = self.model(), event.rect()
        with QPainter(self.viewport()) as painter:
            if not (count := model.rowCount()):
                painter.setPen(theme.current().tone("muted"))
                room = self.viewport().rect().adjusted(4, 2, -4, 0)
                painter.drawText(room, Qt.TextFlag.TextWordWrap, self._hint)
            for row in range(max(self.rowAt(area.top()), 0), count):
                rect = self.visualRect(index := model.index(row, 0))
                if rect.top() > area.bottom():
                    break
                if event.region().intersects(rect):
                    self.paint_row(painter, rect, index)
