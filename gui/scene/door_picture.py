"""The large drawing of a door."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from core.views.cells import CellView
from core.views.diagram.door import DoorFigure
from gui.diagram.doors import HEIGHT, WIDTH, paint_door
from gui.kit import theme


class DoorPicture(QWidget):
    """Draws a cell's door as large as its room allows."""

    def __init__(self) -> None:
        super().__init__()
        self.figure: DoorFigure | None = None
        self.setMinimumHeight(HEIGHT * 3 // 5)
        self.setMaximumHeight(HEIGHT * 3 // 2)

    def show_door(self, cell: CellView) -> None:
        self.figure = cell.figure
        self.setAccessibleName(f"{cell.door_name}, {cell.status.lower()}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(WIDTH, self.minimumHeight())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.figure:
            with QPainter(self) as painter:
                paint_door(painter, QRectF(self.rect()), self.figure, theme=theme.current())
