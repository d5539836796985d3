"""The small framed words that stand beside a figure's name."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from gui.kit.painting import draw_elided, fill_card
from gui.kit.text import scaled
from gui.kit.theme import Tone

PLAYERS = "a player's character"  # what the mark after a name means
_MARK = "PC"
_GAP = 5


def _badge_font(font: QFont) -> QFont:
    return scaled(font, 0.78, bold=True)


def _width(text: str, font: QFont) -> int:
    return QFontMetrics(_badge_font(font)).horizontalAdvance(text) + 10


def _draw(painter: QPainter, line: QRect, left: int, text: str, font: QFont, tone: Tone, solid: bool) -> None:
    height = QFontMetrics(_badge_font(font)).height() + 2
    rect = QRect(left, line.top() + (line.height() - height) // 2, _width(text, font), height)
    fill_card(painter, rect, tone if solid else None, tone, radius=4)
    draw_elided(
        painter, rect, text, _badge_font(font), "canvas" if solid else tone, Qt.AlignmentFlag.AlignCenter
    )


def fitting_badge(text: str, brief: str, font: QFont, room: int) -> str:
    """Return a badge's words, or the brief ones if it has any and is short of room."""
    return brief if brief and _width(text.upper(), font) + _GAP > room else text


def draw_badge(painter: QPainter, line: QRect, text: str, font: QFont, tone: Tone) -> int:
    """Draw a filled badge at the right of a line. Returns the width that it took, with a gap."""
    if not text:
        return 0
    width = _width(text.upper(), font)
    _draw(painter, line, line.right() + 1 - width, text.upper(), font, tone, solid=True)
    return width + _GAP


def draw_name(painter: QPainter, line: QRect, name: str, font: QFont, *, player: bool) -> None:
    """Draw a name, and after it the mark of a player's character."""
    room = line.adjusted(0, 0, -_width(_MARK, font) - _GAP, 0) if player else line
    taken = draw_elided(painter, room, name, scaled(font, bold=True), "text")
    if player:
        _draw(painter, line, line.left() + taken + _GAP, _MARK, font, "link", solid=False)
