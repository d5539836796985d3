"""What the restraints do, each line with its source."""

import math
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QWidget

from core.model.words import lowered
from core.views.effects import EffectLine
from gui import theme
from gui.widgets.steady import meant

_ROOMY = 7  # with more lines than this, those of one kind and source share a row


def _rows(lines: Sequence[EffectLine]) -> Iterator[list[EffectLine]]:
    groups: dict[object, list[EffectLine]] = {}
    for number, line in enumerate(lines):
        shares = len(lines) > _ROOMY and line.kind != "note" and not line.marked
        groups.setdefault((line.kind, line.source, line.tone) if shares else number, []).append(line)
    yield from groups.values()


def _whole(text: str) -> str:
    """Kept on one line, unless it is too long for any."""
    return escape(text).replace(" ", "&nbsp;") if len(text) < 28 else escape(text)


def _words(row: list[EffectLine]) -> str:
    if row[0].kind == "value":
        return ", ".join(f"{_whole(line.text)}&nbsp;<b>{escape(line.amount)}</b>" for line in row)
    return escape(", ".join([row[0].text, *(lowered(line.text) for line in row[1:])]))


def effects_html(lines: Sequence[EffectLine], colours: theme.Theme, *, sources: bool = True) -> str:
    """Everything from the encounter is escaped, so the only markup is that written here."""
    rows = []
    for row in _rows(lines):
        first = row[0]
        named = ", ".join(map(_whole, first.source.split(", ")))
        source = f'<a href="{escape(first.id)}">clear</a>' if first.marked else named
        aside = f'&nbsp; <small style="color: {colours.muted}">{source}</small>' * sources
        style = f"color: {colours.tone(first.tone).name()}; padding-bottom: 3px"
        rows.append(
            f'<tr><td style="{style}; padding-right: 7px">{first.sign}</td>'
            f'<td width="100%" style="{style}">{_words(row)}{aside}</td></tr>'
        )
    return f'<table width="100%" cellspacing="0">{"".join(rows)}</table>' if rows else ""


def effects_words(lines: Iterable[EffectLine]) -> str:
    return ". ".join(line.sentence for line in lines)


class EffectList(QWidget):
    """A label would lay its text out at several widths for each change, which costs a third of a frame."""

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
        if state and meant(self, event, state):
            self.clear_requested.emit(state)
