"""What the restraints do, each line with its source."""

import math

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QWidget

from core.views.effects import EffectLine
from gui.kit.effect_text import effects_words, write_effects
from gui.kit.fold import Fold
from gui.kit.repeated_clicks import is_intended
from gui.kit.signals import connect_plain
from gui.kit.text import star_tooltip
from gui.play.tab.sections import Section

_MOST_DETAILS = 3  # figures and cautions; with more, they are folded away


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
        self.setVisible(bool(lines))
        if lines != self.lines:
            self.lines = lines
            self._write()

    def _write(self) -> None:
        write_effects(self.text, self.lines, self.devicePixelRatioF())
        self.setAccessibleDescription(effects_words(self.lines))
        self.setToolTip(star_tooltip(self.accessibleDescription()))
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


def _is_detail(line: EffectLine) -> bool:
    return line.kind == "value" or (line.kind == "note" and line.tone == "warning")


class EffectsSection(Section):
    """Lists a character's states and prohibitions. A long list of figures is folded to one line."""

    def __init__(self) -> None:
        super().__init__("Effects")
        self.lines: tuple[EffectLine, ...] = ()
        self.foremost, self.details = EffectList(), EffectList()
        self.fold = Fold("", self.details)
        self._folded: tuple[EffectLine, ...] = ()
        for widget in (self.foremost, self.fold):
            self.column.addWidget(widget)
        connect_plain(self.fold.link.clicked, self._fill_details)

    def show_lines(self, lines: tuple[EffectLine, ...]) -> None:
        """Show a character's effects. With none, hide."""
        self.lines, details = lines, tuple(filter(_is_detail, lines))
        self._folded = details if len(details) > _MOST_DETAILS else ()
        self.setVisible(bool(lines))
        self.foremost.show_lines(tuple(line for line in lines if line not in self._folded))
        self.fold.setVisible(bool(self._folded))
        figures = (f"{line.text} {line.amount}" for line in self._folded if line.amount)
        self.fold.describe("Penalties", ", ".join(figures))
        self._fill_details()

    def _fill_details(self) -> None:
        if self.fold.is_open and self._folded:
            self.details.show_lines(self._folded)
