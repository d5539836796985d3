"""The small figure in a list row."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from core.views.diagram.figure import Figure
from gui.diagram.composition import compose, without_text
from gui.diagram.palette import Palette
from gui.diagram.sketch import Sketch, pen
from gui.kit.painting import cached_picture
from gui.kit.theme import Theme

_BOND = QColor("#f07f13")
_BODY_ON_DARK = QColor("#69748b")
_BODY_ON_LIGHT = QColor("#aeb5c3")


def thumbnail(figure: Figure, size: QSize, ratio: float, theme: Theme) -> QPixmap:
    """A small picture of a figure, kept in Qt's pixmap cache. Figures that differ only in text share one."""
    paint = partial(_paint, figure, size, theme)
    return cached_picture(f"figure {without_text(figure)} {hash(theme)}", size, ratio, paint)


def _paint(figure: Figure, size: QSize, theme: Theme, painter: QPainter) -> None:
    composition = compose(figure, Palette(theme))
    box = composition.box
    scale = min(size.width() / box.width(), size.height() / box.height())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(size.width() / 2, size.height() / 2)
    painter.scale(scale, scale)
    painter.translate(-box.center())
    holding = {mark.at for mark in figure.marks if not mark.feigned}
    for sketch in composition.sketches:
        if place := composition.owners.get(sketch):
            # Every bond has one strong colour, since at this size steel is lost against the body.
            _paint_flat(painter, sketch, 1.7 / scale, _BOND if place in holding else theme.tone("secret"))
        elif sketch in composition.body:
            _paint_flat(painter, sketch, 0.3 / scale, _BODY_ON_DARK if theme.dark else _BODY_ON_LIGHT)
        else:
            _paint_flat(painter, sketch, 1 / scale, theme.tone("danger"))


def _paint_flat(painter: QPainter, sketch: Sketch, fattening: float, colour: QColor) -> None:
    """Paint shapes with a thick edge, since true to scale a rope would be half a pixel wide."""
    painter.setPen(pen(colour.name(), fattening))
    for shape in sketch.shapes:
        if shape.bold:
            painter.setBrush(shape.brush if shape.brush.style() == Qt.BrushStyle.NoBrush else colour)
            painter.drawPath(shape.path)
