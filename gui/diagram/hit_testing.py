"""Which place a point of the diagram stands for."""

from collections.abc import Iterator
from functools import cached_property, reduce

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter

from core.model.restraints import PLACES
from gui.diagram.composition import Composition
from gui.diagram.layout import Layout
from gui.diagram.wording import HOLD

_HINT_REACH = 5.5  # the plus and its rim
_SLACK = 3  # how far a click may miss
_OWNERS = ("", *PLACES)


class HitTester:
    """Finds the place under a point.

    What is drawn on top wins: a plus, a restraint, then labels and the body.
    """

    def __init__(self, composition: Composition, layout: Layout, size: QSize) -> None:
        self._composition = composition
        self._layout = layout
        self._size = size

    def place_at(self, point: QPointF) -> str:
        return next(filter(None, self._candidates(point)), "")

    def _candidates(self, point: QPointF) -> Iterator[str]:
        callouts = self._layout.callouts
        x, y = int(point.x()), int(point.y())
        pixel = QPointF(x + 0.5, y + 0.5)
        hints = [(QLineF(c.hint, pixel).length(), c.place) for c in callouts if c.hint is not None]
        distance, nearest_hint = min(hints, default=(0, ""))
        if distance <= _HINT_REACH:
            yield nearest_hint
        yield self._restraint_at(x, y)
        yield self._nearest_area(point)
        if distance <= _HINT_REACH + _SLACK:
            yield nearest_hint
        for reach in range(1, _SLACK + 1):
            steps = (-reach, 0, reach)
            yield from (self._restraint_at(x + across, y + down) for across in steps for down in steps)
        for callout in callouts:  # the gap between two bound wrists or ankles
            bound = not callout.opening and callout.place != HOLD
            if bound and reduce(QRectF.united, callout.spots).contains(point):
                yield callout.place

    def _nearest_area(self, point: QPointF) -> str:
        """The place of the spot or label under a point.

        Of several, as on the face, the nearest centre wins.
        """
        hits = (
            (QLineF(area.center(), point).length(), callout.place)
            for callout in self._layout.callouts
            for area in (*callout.spots, callout.rect)
            if area.adjusted(-_SLACK, -_SLACK, _SLACK, _SLACK).contains(point)
        )
        return min(hits, default=(0, ""))[1]

    def _restraint_at(self, x: int, y: int) -> str:
        return _OWNERS[self._map.pixelColor(x, y).blue()] if self._map.valid(x, y) else ""

    @cached_property
    def _map(self) -> QImage:
        """An image of the figure in which each restraint's colour numbers its place.

        It is built on first use.
        """
        composition, image = self._composition, QImage(self._size, QImage.Format.Format_RGB32)
        image.fill(0)
        with QPainter(image) as painter:
            painter.translate(self._layout.origin.toPoint())  # on whole pixels, as the picture is
            painter.scale(self._layout.scale, self._layout.scale)
            for sketch in composition.sketches:
                if sketch in composition.owners or sketch in composition.body:
                    sketch.silhouette(
                        painter, QColor(0, 0, _OWNERS.index(composition.owners.get(sketch, "")))
                    )
        return image
