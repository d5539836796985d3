"""What the painted rows and cards share."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from gui.kit import theme
from gui.kit.theme import Tone

SMALL = 0.88
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def fill_card(
    painter: QPainter, rect: QRect, fill: Tone | None, outline: Tone | None = None, radius: float = 6
) -> None:
    """Paint a rounded rectangle, with a fill, an outline or both."""
    colours = theme.current()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(colours.tone(outline) if outline else QColor(Qt.GlobalColor.transparent))
    painter.setBrush(colours.tone(fill) if fill else QColor(Qt.GlobalColor.transparent))
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


def draw_elided(
    painter: QPainter,
    rect: QRect | QRectF,
    text: str,
    font: QFont,
    tone: Tone,
    align: Qt.AlignmentFlag = LEFT,
) -> int:
    """Draw one line of text, elided to fit. Returns the width that it took."""
    painter.setFont(font)
    painter.setPen(theme.current().tone(tone))
    metrics = painter.fontMetrics()
    shown = metrics.elidedText(" ".join(text.splitlines()), Qt.TextElideMode.ElideRight, int(rect.width()))
    painter.drawText(rect, align, shown)
    return metrics.horizontalAdvance(shown)
