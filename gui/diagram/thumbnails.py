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
    for sketch in composition.sketches:
        if sketch in composition.body:
            _paint_simplified(painter, sketch, 0.3 / scale, 118 if theme.dark else 84)
        else:
            _paint_simplified(painter, sketch, 1 / scale, 108 if theme.dark else 70)


def _paint_simplified(painter: QPainter, sketch: Sketch, fattening: float, lightness: int) -> None:
    """Paint shapes flat and with a thick edge, since true to scale a rope would be half a pixel wide."""
    for shape in sketch.shapes:
        if shape.thumbnail_colour:
            colour = QColor(shape.thumbnail_colour).lighter(lightness)
            painter.setPen(pen(colour.name(QColor.NameFormat.HexArgb), fattening))
            painter.setBrush(shape.brush if shape.brush.style() == Qt.BrushStyle.NoBrush else colour)
            painter.drawPath(shape.path)
