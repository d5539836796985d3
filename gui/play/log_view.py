"""The log. Only the rows on screen are ever measured."""

from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPixmap, QResizeEvent, QShowEvent

from core.views.log import LogLine
from gui.kit import theme
from gui.kit.keyed_model import Index
from gui.kit.painting import SMALL, fill_card, wrapped_height
from gui.kit.row_view import RowView
from gui.kit.text import scaled
from gui.kit.theme import Tone
from gui.play.log_model import LogModel
from gui.session.document import Document

_WRAPPED = Qt.TextFlag.TextWordWrap


@lru_cache(maxsize=48)
def _picture(line: LogLine, width: int, ratio: float, font_text: str, colours: theme.Theme) -> QPixmap:
    """Draw a log line.

    It is cached, as a new line moves the rest and wrapping them again costs most of a frame.
    """
    font = QFont()
    font.fromString(font_text)
    main, indent = scaled(font, 0.94), QFontMetrics(font).horizontalAdvance("00:00") + 10
    parts: list[tuple[str, QFont, Tone]] = [(line.text, main, "secret" if line.secret else "text")]
    if line.detail:
        parts.append((line.detail, scaled(font, SMALL), "muted"))
    room = QRect(indent, 2, max(width - indent - 2, 40), 0)
    room.setHeight(sum(wrapped_height(text, face, room.width()) for text, face, _ in parts))
    picture = QPixmap(round(max(width, 1) * ratio), round((room.height() + 7) * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(colours.tone("panel"))
    with QPainter(picture) as painter:
        painter.setFont(main)
        painter.setPen(colours.tone("muted"))
        painter.drawText(QRect(4, 2, indent, room.height()), 0, line.time)
        for text, face, tone in parts:
            painter.setFont(face)
            painter.setPen(colours.tone(tone))
            room.setTop(painter.drawText(room, _WRAPPED, text).bottom() + 1)
    return picture


class LogView(RowView):
    """Shows the log as wrapped lines, newest first."""

    def __init__(self, document: Document) -> None:
        super().__init__("Log", "What happens is written here. Bind someone, or let time pass.")
        self.log = LogModel(document)
        self.show_model(self.log)
        document.changed.connect(self.log.refresh)
        self.log.rowsInserted.connect(self.scrollToTop)
        self.log.dataChanged.connect(self.size_rows)
        self.verticalScrollBar().valueChanged.connect(self.size_rows)

    def _picture_of(self, row: int) -> QPixmap:
        width, ratio = self.viewport().width(), self.devicePixelRatioF()
        return _picture(self.log.line(row), width, ratio, self.font().toString(), theme.current())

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
