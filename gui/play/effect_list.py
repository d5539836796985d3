"""What the restraints do, each line with its source."""

import math

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QWidget

from core.views.effects import EffectLine
from gui.kit import theme
from gui.kit.effect_text import effects_html, effects_words
from gui.kit.repeated_clicks import is_intended


class EffectList(QWidget):
    """Paints effects as rich text.

    A label would lay them out at several widths, costing a third of a frame.
    """

    clear_requested = Signal(str)  # a state's id

    def __init__(self) -> None:
        super().__init__()
        self.lines: tuple[EffectLine, ...] = ()
        self.text = QTextDocument(self)
        self.text.setDocumentMargin(0)
        self.setAccessibleName("Effects")
        self.setMouseTracking(True)
        self.text.setDefaultFont(self.font())
        self._write()

    def show_lines(self, lines: tuple[EffectLine, ...]) -> None:
        """Show these effects, laying them out again only if they differ."""
        if lines != self.lines:
            self.lines = lines
            self._write()

    def _write(self) -> None:
        colours = theme.current()
        nothing = f'<span style="color: {colours.muted}">Nothing holds them back.</span>'
        self.text.setHtml(effects_html(self.lines, colours) or nothing)
        self.setAccessibleDescription(effects_words(self.lines))
        self._fit()
        self.update()

    def _fit(self) -> None:
        if self.text.textWidth() != self.width():
            self.text.setTextWidth(self.width())
        self.setFixedHeight(math.ceil(self.text.size().height()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.StyleChange, QEvent.Type.FontChange):
            self.text.setDefaultFont(self.font())
            self._write()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.text.drawContents(painter)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over_link = self.text.documentLayout().anchorAt(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if over_link else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        state = self.text.documentLayout().anchorAt(event.position())
        if state and is_intended(self, event, state):
            self.clear_requested.emit(state)
