"""The log. Only the rows on screen are ever measured."""

from collections.abc import Mapping
from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter, QPixmap, QResizeEvent, QShowEvent

from core.views.log.rows import LogFilter
from gui.kit import theme
from gui.kit.keyed_model import Index
from gui.kit.marks import Mark, draw_mark, mark_size
from gui.kit.painting import SMALL, fill_card, wrapped_height
from gui.kit.row_view import RowView
from gui.kit.text import scaled, starred
from gui.kit.theme import Tone
from gui.play.log.model import LogModel, RowContent
from gui.session.document import Document

_WRAPPED = Qt.TextFlag.TextWordWrap
_HINT = "Nothing yet."
_ARROWS: Mapping[str, Mark] = {"folded": "right", "unfolded": "down"}


@lru_cache(maxsize=48)
def _picture(content: RowContent, width: int, ratio: float, font_text: str, colours: theme.Theme) -> QPixmap:
    """Draw a row of the log.

    It is cached, as a new line moves the rest and wrapping them again costs most of a frame.
    """
    font, (line, fold_state) = QFont(), content
    font.fromString(font_text)
    plain, indent = scaled(font, 0.94), QFontMetrics(font).horizontalAdvance("00:00") + 10
    is_minor = line.weight == "routine" or fold_state == "within"
    main = scaled(font, SMALL if is_minor else 0.94, bold=line.weight == "notable" and not is_minor)
    tone: Tone = "muted" if line.weight == "routine" else "secret" if line.secret else "text"
    parts = [(starred(line.text), main, tone)]
    if line.detail:
        parts.append((starred(line.detail), scaled(font, SMALL), "muted"))
    arrow, arrow_room = _ARROWS.get(fold_state), mark_size(font) + 4
    room = QRect(indent, 2, max(width - indent - (arrow_room if arrow else 2), 40), 0)
    room.setHeight(sum(wrapped_height(text, face, room.width()) for text, face, _ in parts))
    picture = QPixmap(round(max(width, 1) * ratio), round((room.height() + 7) * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(colours.tone("panel"))
    with QPainter(picture) as painter:
        painter.setFont(main if is_minor else plain)
        painter.setPen(colours.tone("muted"))
        painter.drawText(QRect(4, 2, indent, room.height()), 0, line.time)
        if fold_state == "within":
            painter.fillRect(indent - 5, 0, 1, room.height() + 7, colours.tone("line"))
        elif arrow:
            place = QRect(width - arrow_room, 2, arrow_room, QFontMetrics(main).height())
            draw_mark(painter, place, arrow, font, "link")
        for text, face, tone in parts:
            painter.setFont(face)
            painter.setPen(colours.tone(tone))
            room.setTop(painter.drawText(room, _WRAPPED, text).bottom() + 1)
    return picture


class LogView(RowView):
    """Shows the log as wrapped lines, newest first. A click, Enter or Space unfolds one that holds more."""

    def __init__(self, document: Document) -> None:
        super().__init__("Log", _HINT)
        self.log = LogModel(document)
        self.show_model(self.log)
        document.changed.connect(self.log.refresh)
        self.log.rowsInserted.connect(self._show_the_newest)
        self.log.dataChanged.connect(self.size_rows)
        self.clicked.connect(self._toggle)
        self.verticalScrollBar().valueChanged.connect(self.size_rows)

    def show_only(self, wanted: LogFilter) -> None:
        self._hint = _HINT if wanted == LogFilter() else "No line fits this filter."
        self.log.show_only(wanted)
        self.viewport().update()

    def _show_the_newest(self, _: Index, first: int) -> None:
        if first == 0:
            self.scrollToTop()

    def _toggle(self, index: Index) -> None:
        if index.isValid():
            self.log.toggle(index.row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _picture_of(self, row: int) -> QPixmap:
        width, ratio = self.viewport().width(), self.devicePixelRatioF()
        return _picture(self.log.content(row), width, ratio, self.font().toString(), theme.current())

    def size_rows(self) -> None:
        if not self.isVisible():
            return
        row, room = max(self.rowAt(0), 0), self.viewport().height()
        while room > 0 and row < self.log.rowCount():
            height = round(self._picture_of(row).deviceIndependentSize().height())
            self.setRowHeight(row, height)
            row, room = row + 1, room - height

    def paint_row(self, painter: QPainter, rect: QRect, index: Index) -> None:
        painter.drawPixmap(rect.topLeft(), self._picture_of(index.row()))
        fill_card(painter, rect, None, self.focus_ring(index))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.size_rows()

    def showEvent(self, event: QShowEvent) -> None:
        self.size_rows()
