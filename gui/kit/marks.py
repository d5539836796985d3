"""Ticks, crosses, arrows and the like. They are drawn, as many fonts lack them or turn them into emoji."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Literal

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QIcon,
    QPainter,
    QPen,
    QPixmap,
    QPolygonF,
)

from gui.kit import theme
from gui.kit.repeated_clicks import RepeatSafeButton
from gui.kit.text import StyleClass, escape_mnemonics, set_up_button

Mark = Literal[
    "tick", "cross", "dot", "alert", "plus-minus", "more", "down", "left", "right", "box", "ticked-box"
]

_GRID = 12
_LINE = 1.5
_BOX = ((1.5, 1.5), (10.5, 1.5), (10.5, 10.5), (1.5, 10.5), (1.5, 1.5))
# Each stroke is the points that it joins on the grid. A stroke of one point is a dot.
_STROKES: Mapping[Mark, tuple[tuple[tuple[float, float], ...], ...]] = {
    "tick": (((1.8, 6.4), (4.6, 9.2), (10.2, 3)),),
    "cross": (((2.6, 2.6), (9.4, 9.4)), ((9.4, 2.6), (2.6, 9.4))),
    "dot": (((6, 6),),),
    "alert": (((6, 1.6), (6, 7)), ((6, 10),)),
    "plus-minus": (((6, 1.6), (6, 7.6)), ((2.6, 4.6), (9.4, 4.6)), ((2.6, 10.2), (9.4, 10.2))),
    "more": (((1.6, 6),), ((6, 6),), ((10.4, 6),)),
    "down": (((2.8, 4.8), (6, 8), (9.2, 4.8)),),
    "left": (((7.6, 2.8), (4.4, 6), (7.6, 9.2)),),
    "right": (((4.4, 2.8), (7.6, 6), (4.4, 9.2)),),
    "box": (_BOX,),
    "ticked-box": (_BOX, ((3.8, 6.2), (5.4, 7.9), (8.3, 4.2))),
}
_ICON_GAP = 4  # which Qt leaves between a button's icon and its words
_AFTER_THE_WORDS = ("down", "right")


@lru_cache(maxsize=16)
def mark_size(font: QFont) -> int:
    """The side of the square that a mark takes beside text in this font."""
    return round(QFontMetrics(font).capHeight() * 1.25)


def trace_mark(painter: QPainter, square: QRectF, mark: Mark, colour: str) -> None:
    """Draw a mark as lines, for paper. On screen its picture is quicker."""
    pen = QPen(QColor(colour), _LINE, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(square.topLeft())
    painter.scale(square.width() / _GRID, square.height() / _GRID)
    painter.setBrush(pen.color())
    for stroke in _STROKES[mark]:
        points = [QPointF(*point) for point in stroke]
        if len(points) > 1:
            painter.setPen(pen)
            painter.drawPolyline(QPolygonF(points))
        else:
            radius = 3.6 if mark == "dot" else 1.2
            painter.setPen(Qt.PenStyle.NoPen)
            painter.drawEllipse(points[0], radius, radius)
    painter.restore()


@lru_cache(maxsize=64)
def mark_picture(mark: Mark, colour: str, size: int, ratio: float) -> QPixmap:
    """A mark on a clear ground, with `ratio` pixels to each unit of its size."""
    picture = QPixmap(QSize(size, size) * ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        trace_mark(painter, QRectF(picture.rect()), mark, colour)
    picture.setDevicePixelRatio(ratio)
    return picture


def draw_mark(painter: QPainter, rect: QRect, mark: Mark, font: QFont, tone: theme.Tone) -> None:
    """Draw a mark in the middle of `rect`, at the size that suits the font."""
    size, colour = mark_size(font), getattr(theme.current(), tone)
    picture = mark_picture(mark, colour, size, painter.device().devicePixelRatioF())
    painter.drawPixmap(
        rect.x() + (rect.width() - size) // 2, rect.y() + (rect.height() - size + 1) // 2, picture
    )


@lru_cache(maxsize=32)
def _icon(mark: Mark, colour: str, disabled: str, size: int, ratio: float) -> QIcon:
    icon = QIcon()
    for each in {ratio, 1, 2}:  # the window may move to another display
        icon.addPixmap(mark_picture(mark, colour, size, each))
        icon.addPixmap(mark_picture(mark, disabled, size, each), QIcon.Mode.Disabled)
    return icon


class MarkedButton(RepeatSafeButton):
    """A button with a mark beside its words. With no words, it needs an accessible name.

    The mark is its icon, so that a repaint runs no Python.
    """

    mark: Mark | None = None

    def __init__(
        self,
        text: str,
        mark: Mark | None,
        clicked: Callable[[], object] | None = None,
        style: StyleClass = "",
    ) -> None:
        super().__init__(escape_mnemonics(text))
        set_up_button(self, clicked, style)
        self.set_mark(mark)

    def set_mark(self, mark: Mark | None) -> None:
        if mark != self.mark:
            self.mark = mark
            # Qt has no other way to put an icon at the right. The words keep their own direction.
            direction = Qt.LayoutDirection
            self.setLayoutDirection(
                direction.RightToLeft if mark in _AFTER_THE_WORDS else direction.LeftToRight
            )
            self._show_mark()

    def mark_room(self) -> int:
        """The width of a mark and of the gap between it and the words."""
        return mark_size(self.font()) + _ICON_GAP

    def changeEvent(self, event: QEvent) -> None:
        if self.mark and event.type() in (QEvent.Type.StyleChange, QEvent.Type.FontChange):
            self._show_mark()
        super().changeEvent(event)

    def _show_mark(self) -> None:
        if not self.mark:
            self.setIcon(QIcon())
            return
        colours, size = theme.current(), mark_size(self.font())
        colour = colours.link if self.property("styleClass") == "link" else colours.text
        self.setIcon(_icon(self.mark, colour, colours.muted, size, self.devicePixelRatioF()))
        self.setIconSize(QSize(size, self.fontMetrics().height()))
