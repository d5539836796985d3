"""The player window's one size of type, and wrapping words to it."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtGui import QFont, QFontMetricsF

from gui.kit.painting import wrapped
from gui.players.cards import Paragraph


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


def lines_of(paragraph: Paragraph, typeface: Typeface, width: float) -> list[Paragraph]:
    """Break a paragraph into lines of this width."""
    lines = wrapped(paragraph.text, typeface.font(bold=paragraph.bold), width, roomy=True)
    return [paragraph._replace(text=line) for line in lines]
