"""What the painted rows and cards share."""

import re
from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QFontMetricsF, QPainter, QPixmap, QPixmapCache

from core.model.words import raised
from gui.kit import theme
from gui.kit.text import elided, starred
from gui.kit.theme import Tone

SMALL = 0.88
_DOT = " · "
_BREAKING_SPACES = re.compile(r"[^\S\N{NO-BREAK SPACE}]+")
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def clear_picture(size: QSize, ratio: float) -> QPixmap:
    """Make a transparent picture, with `ratio` pixels to each unit of its size."""
    picture = QPixmap(size * ratio)
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    return picture


def cached_picture(name: str, size: QSize, ratio: float, paint: Callable[[QPainter], None]) -> QPixmap:
    """Paint a picture, or fetch it from Qt's cache. `name` must say all that `paint` depends on."""
    key, picture = f"{name} {size.width()} {size.height()} {ratio}", QPixmap()
    if not QPixmapCache.find(key, picture) and not size.isEmpty():
        picture = clear_picture(size, ratio)
        with QPainter(picture) as painter:
            paint(painter)
        QPixmapCache.insert(key, picture)
    return picture


def fill_card(
    painter: QPainter, rect: QRect, fill: Tone | None, outline: Tone | None = None, radius: float = 6
) -> None:
    """Paint a rounded rectangle, with a fill, an outline or both."""
    if not (fill or outline):
        return
    colours = theme.current()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(colours.tone(outline) if outline else Qt.PenStyle.NoPen)
    painter.setBrush(colours.tone(fill) if fill else Qt.BrushStyle.NoBrush)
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
    if not text:
        return 0
    shown, width = _elided(text, font, int(rect.width()))
    painter.setFont(font)
    painter.setPen(theme.current().tone(tone))
    painter.drawText(rect, align, shown)
    return width


@lru_cache(maxsize=256)
def _elided(text: str, font: QFont, room: int) -> tuple[str, int]:
    """The text as it fits on one line, and its width. Measuring it costs as much as drawing it."""
    metrics = QFontMetrics(font)
    shown = elided(" ".join(starred(text).splitlines()), metrics, room)
    return shown, metrics.horizontalAdvance(shown)


@lru_cache(maxsize=256)
def wrapped_height(text: str, font: QFont, width: int) -> int:
    """The height of text that is wrapped to a width. It is cached, as layouts ask many times for a change."""
    return QFontMetrics(font).boundingRect(QRect(0, 0, width, 0), Qt.TextFlag.TextWordWrap, text).height()


@lru_cache(maxsize=4096)
def wrapped(text: str, font: QFont, width: float, *, roomy: bool = False) -> tuple[str, ...]:
    """The text in lines. A list breaks between its items where it can, and the dot at a break is left out.

    In `roomy` text, an item that must be broken still starts a line, and a capital stands for the dot.
    A word that is wider than `width` stands out past it.
    """
    metrics, lines = QFontMetricsF(font), list[str]()

    def extend(joint: str, words: str) -> bool:
        if fits := bool(lines) and metrics.horizontalAdvance(f"{lines[-1]}{joint}{words}") <= width:
            lines[-1] += f"{joint}{words}"
        return fits

    for item in filter(None, _BREAKING_SPACES.sub(" ", text).strip().split(_DOT)):
        if extend(_DOT, item):
            continue
        first, *rest = [item] if metrics.horizontalAdvance(item) <= width else item.split(" ")
        if roomy or not (rest and extend(_DOT, first)):
            lines.append(raised(first) if roomy and lines else first)
        for word in rest:
            if not extend(" ", word):
                lines.append(word)
    return tuple(lines)
