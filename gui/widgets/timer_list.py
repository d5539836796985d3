"""The escape timers."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gui.document import Document
from gui.models.keyed import Index
from gui.models.timers import TimerModel
from gui.selection import Selection
from gui.widgets.menus import add_item, new_menu
from gui.widgets.painting import RIGHT, SMALL, draw_hint, draw_line, fill_card
from gui.widgets.text import scaled, set_role


class _TimerDelegate(QStyledItemDelegate):
    def __init__(self, model: TimerModel, view: QListView) -> None:
        super().__init__(view)
        self._model = model
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 2 * self._view.fontMetrics().height() + 32)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        timer, font, line = self._model.row(index), self._view.font(), self._view.fontMetrics().height()
        card = self._view.visualRect(index).adjusted(0, 0, 0, -5)
        focused = option.state & QStyle.StateFlag.State_HasFocus  # type: ignore[attr-defined,unused-ignore]
        fill_card(painter, card, "card", "link" if focused else "")
        top = QRect(
            card.left() + 10, card.top() + (6 if timer.progress is not None else 11), card.width() - 20, line
        )
        below = top.translated(0, line + 2)
        taken = draw_line(painter, below, timer.left, scaled(font, bold=True), timer.tone, RIGHT)
        draw_line(painter, top, timer.title, scaled(font, bold=True), "text")
        draw_line(painter, below.adjusted(0, 0, -taken - 8, 0), timer.detail, scaled(font, SMALL), "muted")
        if timer.progress is not None:
            bar = QRect(top.left(), card.bottom() - 11, top.width(), 6)
            fill_card(painter, bar, "line", radius=2.5)
            bar.setWidth(max(round(bar.width() * timer.progress), 6))
            fill_card(painter, bar, timer.tone, radius=2.5)


class TimerList(QListView):
    """A click selects whose timer it is. Its menu ends it early."""

    def __init__(self, document: Document, selection: Selection, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self._selection = selection
        self.timers = TimerModel(document, self)
        self.setModel(self.timers)
        self.setItemDelegate(_TimerDelegate(self.timers, self))
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Escape timers")
        set_role(self, "plain")
        self.clicked.connect(self._select_owner)
        self.activated.connect(self._select_owner)
        document.changed.connect(self.timers.refresh)

    def _select_owner(self, index: Index) -> None:
        if who := self.timers.row(index).who:
            self._selection.select([who])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        index = self.currentIndex() if by_key else self.indexAt(event.pos())
        if index.isValid() and (choices := self.timers.row(index).choices):
            menu = new_menu(self)
            for choice in choices:
                add_item(menu, choice.label, self._document.do, choice.action)
            menu.popup(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.timers.keys:
            draw_hint(
                self.viewport(),
                "Nothing is running. Leave a bound captive unguarded, and the attempts show here.",
            )
