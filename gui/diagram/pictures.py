"""A whole figure as a picture, for the player window, a form or a page."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QFontInfo, QPaintEngine, QPainter

from core.views.diagram.figure import Figure
from gui.diagram.composition import compose
from gui.diagram.layout import lay_out
from gui.diagram.painting import paint_layout
from gui.diagram.palette import Palette
from gui.kit.theme import LIGHT, Theme


def paint_figure(
    painter: QPainter,
    rect: QRectF,
    figure: Figure,
    *,
    theme: Theme,
    font: QFont,
    labels: bool = True,
    monochrome: bool = False,
) -> None:
    """Paint the figure, as large as fits, over whatever is in `rect`. `monochrome` is for white paper."""
    palette = Palette(LIGHT if monochrome else theme, monochrome)
    composition = compose(figure, palette)
    layout = lay_out(figure, composition, rect, in_pixels(font, painter) if labels else None)
    painter.save()
    painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)  # homebrew may hang a pillory on a snout
    paint_layout(painter, composition, layout, palette, stamped=_is_on_pixels(painter))
    painter.restore()


def figure_size(figure: Figure, theme: Theme) -> QSizeF:
    """The proportions of the room that a figure would like, with no labels."""
    return compose(figure, Palette(theme)).box.size()


def in_pixels(font: QFont, painter: QPainter) -> QFont:
    """The font at the size that it has on the painter's device, since a point is many dots on a printer."""
    result = QFont(font)
    result.setPixelSize(max(1, QFontInfo(QFont(font, painter.device())).pixelSize()))
    return result


def _is_on_pixels(painter: QPainter) -> bool:
    """Whether a pixmap would be drawn at its own size, and so look as sharp as curves."""
    unscaled = not (painter.worldTransform().isScaling() or painter.viewTransformEnabled())
    return unscaled and painter.paintEngine().type() == QPaintEngine.Type.Raster
