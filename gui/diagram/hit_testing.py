"""Which place a point of the diagram stands for."""

from collections.abc import Iterator
from functools import cached_property, reduce

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from gui.diagram.composition import Composition
from gui.diagram.layout import Layout
from gui.diagram.sketch import Sketch
from gui.diagram.wording import HOLD

_HINT_REACH = 5.5  # the plus and its rim
_SLACK = 3  # how far a click may miss
_LEAST_ALPHA = 64  # of 255; a fainter pixel is only the blur at an edge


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
            if area.isValid() and area.adjusted(-_SLACK, -_SLACK, _SLACK, _SLACK).contains(point)
        )
        return min(hits, default=(0, ""))[1]

    def _restraint_at(self, x: int, y: int) -> str:
        """The place of the restraint that shows at a pixel. It is empty where the body or nothing does."""
        for sketch, mask in self._masks.items():
            if mask.valid(x, y) and mask.pixelColor(x, y).alpha() >= _LEAST_ALPHA:
                return self._composition.owners.get(sketch, "")
        return ""

    @cached_property
    def _masks(self) -> dict[Sketch, QImage]:
        """The pixels that the body and each restraint cover, from front to back."""
        composition = self._composition
        return {
            sketch: self._mask_of(sketch)
            for sketch in reversed(composition.sketches)
            if sketch in composition.owners or sketch in composition.body
        }

    def _mask_of(self, sketch: Sketch) -> QImage:
        mask = QImage(self._size, QImage.Format.Format_Alpha8)
        mask.fill(0)
        with QPainter(mask) as painter:
            # Without antialiasing, Qt draws a thin line as much as a pixel from where the picture has it.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self._layout.origin.toPoint())  # on whole pixels, as the picture is
            painter.scale(self._layout.scale, self._layout.scale)
            sketch.silhouette(painter)
        return mask
