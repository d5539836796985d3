"""The log. It is a table, so that only the rows on screen are ever measured."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from core.views.log import LogLine
from gui import theme
from gui.document import Document
from gui.models.keyed import Index
from gui.models.log import LogModel
from gui.widgets.painting import SMALL, draw_hint
from gui.widgets.text import scaled, set_role

_WRAPPED = Qt.TextFlag.TextWordWrap
_TEXT = 0.94


class _LogDelegate(QStyledItemDelegate):
    def __init__(self, model: LogModel, view: QTableView) -> None:
        super().__init__(view)
        self._model = model
        self._view = view

    def _parts(self, line: LogLine) -> list[tuple[str, QFont, str]]:
        font = self._view.font()
        parts = [(line.text, scaled(font, _TEXT), "secret" if line.secret else "text")]
        return parts + [(line.detail, scaled(font, SMALL), "muted")] * bool(line.detail)

    def _indent(self) -> int:
        return self._view.fontMetrics().horizontalAdvance("00:00") + 10

    def height(self, row: int) -> int:
        room = QRect(0, 0, self._view.viewport().width() - self._indent(), 0)
        parts = self._parts(self._model.line(row))
        return 7 + sum(
            QFontMetrics(font).boundingRect(room, _WRAPPED, text).height() for text, font, _ in parts
        )

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, self.height(index.row()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, rect, colours = self._model.line(index.row()), self._view.visualRect(index), theme.current()
        painter.setFont(scaled(self._view.font(), _TEXT))
        painter.setPen(colours.tone("muted"))
        painter.drawText(rect.adjusted(4, 2, 0, 0), 0, line.time)
        rect.adjust(self._indent(), 2, 0, 0)
        for text, font, tone in self._parts(line):
            painter.setFont(font)
            painter.setPen(colours.tone(tone))
            rect.setTop(painter.drawText(rect, _WRAPPED, text).bottom() + 1)


class LogView(QTableView):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.log = LogModel(document, self)
        self._delegate = _LogDelegate(self.log, self)
        self.setModel(self.log)
        self.setItemDelegate(self._delegate)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Log")
        set_role(self, "plain")
        document.changed.connect(self.log.refresh)
        self.log.rowsInserted.connect(self._measure_visible_rows)
        self.log.rowsRemoved.connect(self._measure_visible_rows)
        self.log.dataChanged.connect(self._measure_visible_rows)
        self.verticalScrollBar().valueChanged.connect(self._measure_visible_rows)

    def _measure_visible_rows(self) -> None:
        row, room = max(self.rowAt(0), 0), self.viewport().height()
        while room > 0 and row < self.log.rowCount():
            height = self._delegate.height(row)
            self.setRowHeight(row, height)
            row, room = row + 1, room - height

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._measure_visible_rows()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.log.rowCount():
            draw_hint(self.viewport(), "What happens is written here. Bind someone, or let time pass.")
