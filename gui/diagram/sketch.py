"""A list of shapes that is built once and can then be painted at any size."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from uuid import uuid4

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QGradient,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QRadialGradient,
    QTransform,
)

from gui.diagram.palette import Material, translucent
from gui.kit.painting import cached_picture

_NO_PEN = QPen(Qt.PenStyle.NoPen)


class Shape(Struct, frozen=True):
    """One path with its fill and outline."""

    path: QPainterPath
    brush: QBrush
    pen: QPen
    bold: bool  # it shows in a thumbnail, as fine detail does not


def pen(colour: str, width: float = 1, *, dashed: bool = False) -> QPen:
    """A pen with round caps and joins."""
    result = QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    if dashed:
        result.setDashPattern([2.5, 2.5])
    return result


def _radial(x: float, y: float, radius: float) -> QGradient:
    """A round gradient, measured in shares of the shape that it fills."""
    gradient = QRadialGradient(x, y, radius)
    gradient.setCoordinateMode(QGradient.CoordinateMode.ObjectMode)
    return gradient


def _brush(gradient: QGradient, stops: dict[float, str]) -> QBrush:
    gradient.setStops([(position, QColor(colour)) for position, colour in stops.items()])
    return QBrush(gradient)


class Sketch:
    """Collects shapes in a body's units, then paints them as curves or from a cached pixmap."""

    def __init__(self, axes: QTransform | None = None) -> None:
        self.shapes: list[Shape] = []
        self._frame = axes or QTransform()
        self._cache_key = uuid4().hex  # `id` would be reused while its pixmaps are cached

    @contextmanager
    def within(self, frame: QTransform) -> Iterator[None]:
        """Add shapes in local axes."""
        outer, self._frame = self._frame, frame * self._frame
        try:
            yield
        finally:
            self._frame = outer

    def upright(self) -> AbstractContextManager[None]:
        """Add shapes in the picture's own axes, however the body is turned."""
        return self.within(self._frame.inverted()[0])

    def solid(self, path: QPainterPath, material: Material) -> None:
        """Add an outlined piece in one flat colour."""
        self._piece(path, QBrush(QColor(material.base)), material)

    def barrel(self, path: QPainterPath, material: Material) -> None:
        """Add a piece that is shaded as a cylinder about the local y axis, lit from the upper left."""
        box = path.boundingRect()
        ends = (box.left(), box.right())
        lit, dim = ends if self._frame.m11() + self._frame.m12() >= 0 else ends[::-1]
        stops = {0: material.base, 0.28: material.light, 0.62: material.base, 1: material.shade}
        brush = _brush(QLinearGradient(lit, 0, dim, 0), stops)
        brush.setTransform(self._frame)
        self._piece(path, brush, material)

    def dome(self, path: QPainterPath, material: Material) -> None:
        """Add a piece that is shaded as a ball."""
        stops = {0: material.light, 0.55: material.base, 1: material.shade}
        self._piece(path, _brush(_radial(0.36, 0.28, 0.8), stops), material)

    def haze(self, box: QRectF, colour: str) -> None:
        """Add an oval that fades to nothing at its rim."""
        path = QPainterPath()
        path.addEllipse(box)
        self._add(path, _brush(_radial(0.5, 0.5, 0.5), {0.3: colour, 1: translucent(colour, 0)}), _NO_PEN)

    def fill(self, path: QPainterPath, colour: str, *, bold: bool = False) -> None:
        """Add a shape with no outline. Only a `bold` one shows in a thumbnail."""
        self._add(path, QBrush(QColor(colour)), _NO_PEN, bold=bold)

    def line(
        self, path: QPainterPath, colour: str, width: float = 1, *, dashed: bool = False, bold: bool = False
    ) -> None:
        """Add a stroke. Only a `bold` one shows in a thumbnail."""
        self._add(path, QBrush(), pen(colour, width, dashed=dashed), bold=bold)

    def _piece(self, path: QPainterPath, brush: QBrush, material: Material) -> None:
        self._add(path, brush, pen(material.edge, 0.9, dashed=material.dashed), bold=True)

    def _add(self, path: QPainterPath, brush: QBrush, outline: QPen, *, bold: bool = False) -> None:
        self.shapes.append(Shape(self._frame.map(path), brush, outline, bold))

    @cached_property
    def bounds(self) -> QRectF:
        """The rectangle that holds every shape. It is cached, so ask only once the sketch is finished."""
        whole = QRectF()
        for shape in self.shapes:
            margin = shape.pen.widthF()
            whole = whole.united(shape.path.controlPointRect().adjusted(-margin, -margin, margin, margin))
        return whole

    def paint(self, painter: QPainter) -> None:
        """Paint every shape as curves, under the painter's transform."""
        painter.save()
        for shape in self.shapes:
            painter.setPen(shape.pen)
            painter.setBrush(shape.brush)
            painter.drawPath(shape.path)
        painter.restore()

    def silhouette(self, painter: QPainter) -> None:
        """Paint every shape in solid black, however faint it is in the picture."""
        colour = QColor("black")
        for shape in self.shapes:
            outline = QPen(shape.pen)
            outline.setColor(colour)
            painter.setPen(_NO_PEN if shape.pen.style() == Qt.PenStyle.NoPen else outline)
            painter.setBrush(shape.brush if shape.brush.style() == Qt.BrushStyle.NoBrush else QBrush(colour))
            painter.drawPath(shape.path)

    def stamp(self, painter: QPainter, origin: QPointF, scale: float) -> None:
        """Paint from a cached pixmap, so that a change to a figure redraws only the sketches it touches."""
        ratio = painter.device().devicePixelRatioF()
        density = scale * ratio
        pixels = QTransform.fromScale(density, density).mapRect(self.bounds).toAlignedRect()

        def paint(inner: QPainter) -> None:
            inner.setRenderHint(QPainter.RenderHint.Antialiasing)
            inner.translate(-pixels.topLeft())
            inner.scale(density, density)
            self.paint(inner)

        pixmap = cached_picture(f"sketch {self._cache_key} {density}", pixels.size(), 1, paint)
        # On whole device pixels, or the pixmap would blur.
        placed = QRectF(pixels.translated((origin * ratio).toPoint()))
        painter.drawPixmap(QTransform.fromScale(1 / ratio, 1 / ratio).mapRect(placed), pixmap, pixmap.rect())
