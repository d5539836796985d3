"""A whole figure as a picture, for the player window, a form or a page."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QPainter

from core.views.diagram.figure import Figure
from gui.diagram.composition import compose
from gui.diagram.layout import lay_out
from gui.diagram.painting import paint_layout
from gui.diagram.palette import Palette


def paint_figure(
    painter: QPainter, rect: QRectF, figure: Figure, palette: Palette, font: QFont | None = None
) -> None:
    """Paint the figure, as large as fits, over whatever is in `rect`. With no font it has no labels."""
    composition = compose(figure, palette)
    painter.save()
    painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)  # homebrew may hang a pillory on a snout
    paint_layout(painter, composition, lay_out(figure, composition, rect, font), palette)
    painter.restore()


def figure_size(figure: Figure, palette: Palette) -> QSizeF:
    """The proportions of the room that a figure would like, with no labels."""
    return compose(figure, palette).box.size()
