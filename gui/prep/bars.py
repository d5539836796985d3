"""The bar that shows how a captive ends, and the key to its colours."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.forecast.explanation.words import ENDS
from gui.kit import theme
from gui.kit.painting import SMALL, draw_elided
from gui.kit.text import scaled
from gui.prep.scale import faded

_THICKNESS, _GAP = 10, 14


def _colours() -> tuple[QColor, QColor, QColor]:
    """One for each of `ENDS`. They differ in lightness too, for those who cannot tell the hues apart."""
    colours = theme.current()
    return (
        colours.tone("danger"),
        QColor("#a87a2e" if colours.dark else "#e9b35c"),
        faded(colours.muted, 0.22),
    )


def _paint_bar(painter: QPainter, rect: QRectF, parts: list[tuple[QColor, float]]) -> None:
    outline, left = QPainterPath(), rect.left()
    outline.addRoundedRect(rect, 3, 3)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for colour, share in parts:
        part = QPainterPath()
        part.addRect(left, rect.top() - 1, share * rect.width(), rect.height() + 2)
        painter.fillPath(outline.intersected(part), colour)
        left += share * rect.width()


class EndsBar(QWidget):
    """One bar, shared between getting away, being caught trying and staying put."""

    def __init__(self) -> None:
        super().__init__()
        self._shares = (0.0, 0.0, 1.0)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_shares(self, free: float, caught: float, stays: float) -> None:
        self._shares = free, caught, stays
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(6 * self.fontMetrics().height(), self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = QRectF(0, (self.height() - _THICKNESS) / 2, self.width(), _THICKNESS)
        with QPainter(self) as painter:
            _paint_bar(painter, rect, list(zip(_colours(), self._shares, strict=True)))


class EndsKey(QWidget):
    """Names the colours of the bars."""

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRectF(self.rect())
        with QPainter(self) as painter:
            for colour, name in zip(_colours(), ENDS, strict=True):
                swatch = QRectF(room.left(), (room.height() - _THICKNESS) / 2, _THICKNESS, _THICKNESS)
                _paint_bar(painter, swatch, [(colour, 1)])
                room.setLeft(swatch.right() + 5)
                taken = draw_elided(painter, room, name, scaled(self.font(), SMALL), "muted")
                room.setLeft(room.left() + taken + _GAP)
