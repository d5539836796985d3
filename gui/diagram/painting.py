"""Painting a figure that has been laid out, with its labels and highlights."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPainterPath

from core.model.restraints import TETHER
from gui.diagram.composition import Composition
from gui.diagram.layout import Callout, Layout
from gui.diagram.palette import Palette, translucent
from gui.diagram.sketch import pen

_PLAIN = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip


def paint_layout(painter: QPainter, composition: Composition, layout: Layout, palette: Palette) -> None:
    """Paint a figure and its labels: from cached pixmaps on a screen, and otherwise as curves."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if _is_on_pixels(painter):
        for sketch in composition.sketches:
            sketch.stamp(painter, layout.origin, layout.scale)
    else:
        painter.save()
        painter.translate(layout.origin)
        painter.scale(layout.scale, layout.scale)
        for sketch in composition.sketches:
            sketch.paint(painter)
        painter.restore()
    for callout in layout.callouts:
        if callout.hint is None:
            _paint_callout(painter, callout, palette)
    painter.restore()


def _is_on_pixels(painter: QPainter) -> bool:
    """Whether a pixmap would be drawn at its own size, and so look as sharp as curves."""
    unscaled = not (painter.worldTransform().isScaling() or painter.viewTransformEnabled())
    return unscaled and painter.paintEngine().type() == QPaintEngine.Type.Raster


def _outline_spots(painter: QPainter, callout: Callout, margin: float = 0) -> None:
    """Outline the areas that stand for a place, with the painter's pen and brush."""
    for spot in callout.spots:
        corner = min(spot.width(), spot.height(), 28) * 0.3 + margin
        painter.drawRoundedRect(spot.adjusted(-margin, -margin, margin, margin), corner, corner)


def _paint_callout(painter: QPainter, callout: Callout, palette: Palette) -> None:
    """Paint one label, and the line that leads from it to its place."""
    rect, first = callout.rect, callout.lines[0]
    weight = max(1, first.height / 18)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if callout.opening:
        painter.setPen(pen(palette.tone("link"), weight, dashed=True))
        _outline_spots(painter, callout)
    inward = 1 if callout.left else -1
    edge = rect.right() if callout.left else rect.left()
    start = QPointF(edge + inward * 5 * weight, rect.top() + first.height / 2)
    across, down = (callout.target.x() - start.x()) * inward, abs(callout.target.y() - start.y())
    colour = translucent(palette.tone("link" if callout.opening else "muted"), 0.8)
    if across > 0 or down > first.height:
        # The leader leaves its label level, and turns only as late as it must.
        leader = QPainterPath(start)
        leader.lineTo(start + QPointF(inward * max(across - down, 0), 0))
        leader.lineTo(callout.target)
        painter.setPen(pen(colour, weight))
        painter.drawPath(leader)
        painter.setBrush(QColor(colour))
        painter.drawEllipse(callout.target, 1.4 * weight, 1.4 * weight)
    side = Qt.AlignmentFlag.AlignRight if callout.left else Qt.AlignmentFlag.AlignLeft
    top = rect.top()
    for line in callout.lines:
        painter.setFont(line.font)
        painter.setPen(QColor(palette.tone(line.tone)))
        painter.drawText(QRectF(rect.left(), top, rect.width(), line.height), _PLAIN | side, line.text)
        top += line.height


def paint_hint(painter: QPainter, callout: Callout, palette: Palette) -> None:
    """Paint a small plus beside a place that could be bound. The tether's also shows a post."""
    if (at := callout.hint) is None:
        return
    painter.setPen(pen(palette.tone("muted")))
    if callout.place == TETHER:
        foot = QPointF(at.x(), at.y() + callout.spots[0].height() * 1.4)
        painter.drawLine(at + QPointF(0, 6), foot)
        painter.drawLine(foot - QPointF(6, 0), foot + QPointF(6, 0))
    painter.setBrush(QColor(translucent(palette.tone("canvas"), 0.5)))
    painter.drawEllipse(at, 5, 5)
    for arm in (QPointF(2.4, 0), QPointF(0, 2.4)):
        painter.drawLine(at - arm, at + arm)


def paint_highlight(painter: QPainter, callout: Callout, palette: Palette, *, focused: bool) -> None:
    """Tint a place and its label. The one with the focus also gets a thick ring."""
    link = palette.tone("link")
    painter.setBrush(QColor(translucent(link, 0.14)))
    painter.setPen(pen(link, 2) if focused else pen(translucent(link, 0.6)))
    _outline_spots(painter, callout, 2 if focused else 0)
    if callout.lines:
        painter.drawRoundedRect(callout.rect.adjusted(-4, -2, 4, 2), 5, 5)


def paint_name(painter: QPainter, place: str, beside: QPointF, room: QRectF, palette: Palette) -> None:
    """Paint the name of a place on a tag, above a point and to its right as far as there is room."""
    name, metrics = place.capitalize(), painter.fontMetrics()
    tag = QRectF(0, 0, metrics.horizontalAdvance(name) + 14, metrics.height() + 4)
    tag.moveLeft(min(beside.x() + 8, room.right() - tag.width()))
    tag.moveTop(max(beside.y() - 4 - tag.height(), room.top()))
    painter.setPen(pen(palette.tone("canvas")))
    painter.setBrush(QColor(palette.tone("link")))
    painter.drawRoundedRect(tag, 5, 5)
    painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, name)
