"""The escape timers."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QPainter

from gui.kit.keyed_model import Index
from gui.kit.menus import add_item, new_menu
from gui.kit.painting import RIGHT, SMALL, draw_elided, fill_card
from gui.kit.row_view import RowView
from gui.kit.text import scaled
from gui.kit.theme import tone_named
from gui.play.clock.timer_model import TimerModel
from gui.session.document import Document
from gui.session.selection import Selection


class TimerList(RowView):
    """Lists the running timers. A click selects a timer's characters, and its menu ends it early."""

    def __init__(self, document: Document, selection: Selection) -> None:
        super().__init__("Timers", "None running.")
        self._document = document
        self._selection = selection
        self.timers = TimerModel(document)
        self.show_model(self.timers)
        self.setAutoScroll(False)  # or it would follow the current row as timers end, and hide the soonest
        self.clicked.connect(self._select_owner)
        self.activated.connect(self._select_owner)
        document.changed.connect(self.timers.refresh)
        document.opened.connect(self.scrollToTop)

    def size_rows(self) -> None:
        height = 2 * self.fontMetrics().height() + 32
        if height != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setDefaultSectionSize(height)

    def paint_row(self, painter: QPainter, rect: QRect, index: Index) -> None:
        timer, font, line = self.timers.row(index), self.font(), self.fontMetrics().height()
        tone = tone_named(timer.tone)
        card = rect.adjusted(0, 0, 0, -5)
        fill_card(painter, card, "card", self.focus_ring(index))
        top = QRect(
            card.left() + 10, card.top() + (6 if timer.progress is not None else 11), card.width() - 20, line
        )
        below = top.translated(0, line + 2)
        taken = draw_elided(painter, below, timer.left, scaled(font, bold=True), tone, RIGHT)
        draw_elided(painter, top, timer.title, scaled(font, bold=True), "text")
        draw_elided(painter, below.adjusted(0, 0, -taken - 8, 0), timer.detail, scaled(font, SMALL), "muted")
        if timer.progress is not None:
            bar = QRect(top.left(), card.bottom() - 11, top.width(), 6)
            fill_card(painter, bar, "line", radius=2.5)
            bar.setWidth(max(round(bar.width() * timer.progress), 6))
            fill_card(painter, bar, tone, radius=2.5)

    def _select_owner(self, index: Index) -> None:
        if who := self.timers.row(index).who:
            self._selection.select(who)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        super().keyPressEvent(event)
        if self.currentIndex() != before:
            self.scrollTo(self.currentIndex())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        index = self.currentIndex() if by_key else self.indexAt(event.pos())
        if index.isValid() and (choices := self.timers.row(index).choices):
            menu = new_menu(self)
            for choice in choices:
                add_item(menu, choice.label, self._document.do, choice.action)
            menu.popup(event.globalPos())
