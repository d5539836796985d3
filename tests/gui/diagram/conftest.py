import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from gui.diagram.palette import INK, Palette
from gui.diagram.pictures import paint_figure
from gui.kit.theme import DARK


@pytest.fixture
def render(qapp):
    def render(figure, *, size=(150, 260), theme=DARK, monochrome=False, labels=False, margin=0):
        image = QImage(size[0] + 2 * margin, size[1] + 2 * margin, QImage.Format.Format_RGB32)
        image.fill(QColor("white" if monochrome else theme.canvas))
        with QPainter(image) as painter:
            rect = QRectF(margin, margin, *size)
            palette = INK if monochrome else Palette(theme)
            paint_figure(painter, rect, figure, palette, qapp.font() if labels else None)
        return image

    return render
