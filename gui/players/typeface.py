"""The player window's one size of type, and wrapping words to it."""

import re
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtGui import QFont, QFontMetricsF

from core.model.words import raised
from gui.players.cards import Paragraph

_DOT = " · "


class Typeface(NamedTuple):
    """A typeface at a size."""

    family: str
    size: int  # in pixels

    @property
    def line(self) -> float:
        return self.size * 1.2

    @property
    def gap(self) -> float:
        """The space between two cards, and within one."""
        return self.size * 0.4

    def font(self, *, bold: bool) -> QFont:
        font = QFont(self.family)
        font.setPixelSize(self.size)
        font.setBold(bold)
        return font


@lru_cache(maxsize=4096)
def width_of(text: str, typeface: Typeface, bold: bool) -> float:
    return QFontMetricsF(typeface.font(bold=bold)).horizontalAdvance(text)


@lru_cache(maxsize=4096)
def wrapped(paragraph: Paragraph, typeface: Typeface, width: float) -> tuple[Paragraph, ...]:
    """Break a paragraph into lines, at a dot where that will do and otherwise between words.

    A capital stands for the dot at a break. A word that is wider than `width` stands out past it.
    """
    lines: list[str] = []

    def fits(text: str) -> bool:
        return width_of(text, typeface, paragraph.bold) <= width

    for phrase in filter(None, paragraph.text.split(_DOT)):
        if lines and fits(joined := f"{lines[-1]}{_DOT}{phrase}"):
            lines[-1] = joined
            continue
        first, *rest = re.split(r"[ \t\r\n]+", phrase)  # and not at a space that does not break
        lines.append(raised(first) if lines else first)
        for word in rest:
            if fits(joined := f"{lines[-1]} {word}"):
                lines[-1] = joined
            else:
                lines.append(word)
    return tuple(paragraph._replace(text=line) for line in lines)
