"""The board of the Scene tab: its look, and what the mouse and the keys do on it."""

from PySide6.QtCore import QEvent, QModelIndex, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication

from core.model.names import listed
from core.views.cells import CellView
from core.views.scene import NO_CELL
from gui.kit.keyed_model import Index
from gui.kit.painting import fill_card
from gui.kit.theme import Tone
from gui.scene import painting
from gui.scene.arrangement import Box
from gui.scene.board_model import BoardModel, Tile
from gui.scene.box_view import BoxView

_SCROLL_EVERY = 40  # ms


class Board(BoxView):
    """Shows each cell as a box of characters, who can be dragged from one to another.

    A drag never leaves the board, so it follows the mouse itself and makes no `QDrag`.
    """

    opened = Signal(QModelIndex)  # by a double click or Enter
    menu_requested = Signal(QModelIndex, QPoint)
    dropped = Signal(str)  # the cell, or `NO_CELL`, to which the selected characters were dragged
    cancelled = Signal()

    def __init__(self, model: BoardModel) -> None:
        super().__init__(model)
        self._marked = NO_CELL
        self._hovered: int | None = None  # a row
        self._grabbed_at: QPoint | None = None
        self._dragged_to: QPoint | None = None
        self._dragged_names = ""
        self._edge_timer = QTimer(self)
        self.setAccessibleName("Cells and captives")
        self.setMouseTracking(True)
        self._edge_timer.timeout.connect(self._scroll_at_edge)

    def mark_cell(self, cell: str) -> None:
        """Outline one cell's box, or none."""
        if cell != self._marked:
            self._marked = cell
            self.viewport().update()

    def currentChanged(self, current: Index, previous: Index) -> None:
        """Say what is under the cursor, as Qt tells screen readers only of the rows of its own views."""
        super().currentChanged(current, previous)
        self.viewport().update()  # on a head, the cursor outlines the whole box
        self.setAccessibleDescription(current.data(Qt.ItemDataRole.AccessibleTextRole) or "")

    # Painting.

    def paintEvent(self, event: QPaintEvent) -> None:
        area = event.rect().translated(self.scrolled())
        with QPainter(self.viewport()) as painter:
            for box in self.arrangement.boxes_in(area):
                self._paint_box(painter, box)
                for index in map(self.rows.index, self.arrangement.tiles_in(box, area)):
                    if event.region().intersects(self.visualRect(index)):
                        self._paint_tile(painter, index)
            if self._dragged_to is not None:
                painting.draw_dragged(
                    painter, self._dragged_to, self.viewport().rect(), self._dragged_names, self.font()
                )

    def _has_cursor(self, index: Index) -> bool:
        return self.hasFocus() and index == self.currentIndex()

    def _paint_box(self, painter: QPainter, box: Box) -> None:
        index, is_cell = self.rows.index(box.first), box.cell != NO_CELL
        row, head = self.rows.row(index), self.visualRect(index)
        rect, targeted = box.rect.translated(-self.scrolled()), box is self._drop_box()
        marked = is_cell and box.cell == self._marked
        fill_card(painter, rect, "selected" if targeted else "panel" if is_cell else None, radius=8)
        if marked:
            fill_card(painter, head.adjusted(2, 2, -2, -2), "selected")
        outlined = targeted or marked or self._has_cursor(index)
        fill_card(painter, rect, None, "link" if outlined else "line", radius=8)
        if isinstance(row, CellView):
            painting.draw_door_head(painter, head, row, self.font(), self.devicePixelRatioF())
        elif isinstance(row, str):
            painting.draw_plain_head(painter, head, f"{row} · {box.tiles}", self._hint(), self.font())

    def _hint(self) -> str:
        if len(self.rows.groups) > 1:
            return "Drag captives into a cell, or out to here"
        return "Add a cell to shut them in" if self.rows.groups[NO_CELL] else "Nobody is held yet"

    def _paint_tile(self, painter: QPainter, index: QModelIndex) -> None:
        tile, rect = self.rows.row(index), self.visualRect(index)
        selected = self.selectionModel().isSelected(index)
        fill: Tone = "selected" if selected else "hover" if index.row() == self._hovered else "card"
        outline: Tone | None = "link" if self._has_cursor(index) else "accent" if selected else None
        painter.setOpacity(0.45 if selected and self._dragged_to is not None else 1)
        fill_card(painter, rect, fill, outline)
        if isinstance(tile, Tile):
            painting.draw_tile(painter, rect, tile, self.font(), self.devicePixelRatioF())
        painter.setOpacity(1)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._hovered = None
        self.viewport().update()

    # The mouse.

    def _hover(self, row: int | None) -> None:
        if row != self._hovered:
            self._hovered = row
            self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self._end_drag()
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and self.selectionModel().isSelected(
            self.indexAt(point)
        ):
            self._grabbed_at = point

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._grabbed_at is None:
            self._hover(self.arrangement.row_at(point + self.scrolled()))
        elif self._dragged_to is not None:
            self._drag_to(point)
        elif (point - self._grabbed_at).manhattanLength() >= QApplication.startDragDistance():
            self._dragged_names = self._selected_names()
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self._drag_to(point)

    def _selected_names(self) -> str:
        indexes = self.selectedIndexes()
        if len(indexes) > 3:
            return f"{len(indexes)} characters"
        return listed(row.who.name for row in map(self.rows.row, indexes) if isinstance(row, Tile))

    def _drag_to(self, point: QPoint) -> None:
        self._dragged_to = point
        if not self._edge_timer.isActive():
            self._edge_timer.start(_SCROLL_EVERY)
        self.viewport().update()

    def _scroll_at_edge(self) -> None:
        """Scroll while a drag is near the top or the bottom, faster the further it goes."""
        if self._dragged_to is not None:
            y, margin, bar = self._dragged_to.y(), 2 * self.fontMetrics().height(), self.verticalScrollBar()
            bar.setValue(bar.value() + min(y - margin, 0) + max(y + margin - self.viewport().height(), 0))

    def _drop_box(self) -> Box | None:
        if self._dragged_to is None or not self.viewport().rect().contains(self._dragged_to):
            return None
        return self.arrangement.box_at(self._dragged_to + self.scrolled())

    def _end_drag(self) -> None:
        self._grabbed_at = self._dragged_to = self._hovered = None
        self._edge_timer.stop()
        self.viewport().unsetCursor()
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragged_to is None:
            super().mouseReleaseEvent(event)
        box = self._drop_box()
        self._end_drag()
        if box:
            self.dropped.emit(box.cell)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if plain and index == self.currentIndex():
            self.opened.emit(index)
        else:
            self.mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self.menu_requested.emit(self.indexAt(event.pos()), event.globalPos())
        else:
            self._ask_for_menu()

    # The keys.

    def _ask_for_menu(self) -> None:
        index = self.currentIndex()
        self.scrollTo(index)
        self.menu_requested.emit(index, self.viewport().mapToGlobal(self.visualRect(index).center()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit(self.currentIndex())
        elif event.key() == Qt.Key.Key_Space and not event.modifiers():
            self._ask_for_menu()
        elif event.key() == Qt.Key.Key_Escape and self._dragged_to is not None:
            self._end_drag()
        elif event.key() == Qt.Key.Key_Escape:
            self.cancelled.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._end_drag()
        super().focusOutEvent(event)
