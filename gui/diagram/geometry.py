"""Points, curves and outlines in a body's own units, of which a humanoid stands 500 tall."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF, QTransform

# Unlike QPointF, a complex number can key a cache, and turns by multiplication. The y axis points down.
Vector = complex
DOWN = 1j
MIRROR = QTransform.fromScale(-1, 1)


def to_qt(point: Vector) -> QPointF:
    return QPointF(point.real, point.imag)


def unit(vector: Vector) -> Vector:
    return vector / abs(vector) if vector else DOWN


def between(start: Vector, end: Vector, share: float = 0.5) -> Vector:
    return start + (end - start) * share


def frame(origin: Vector, along: Vector = DOWN, *, size: float = 1) -> QTransform:
    """Local axes at `origin`, with y pointing `along`, in which shapes are `size` times as large."""
    along *= size
    return QTransform(along.imag, -along.real, along.real, along.imag, origin.real, origin.imag)


def parse_path(text: str) -> QPainterPath:
    """Read SVG path data that keeps to the absolute commands M, L, Q, C and Z."""
    path = QPainterPath()
    commands = {"M": "moveTo", "L": "lineTo", "Q": "quadTo", "C": "cubicTo", "Z": "closeSubpath"}
    for command, numbers in re.findall(r"([A-Z])([^A-Z]*)", text):
        getattr(path, commands[command])(*map(float, numbers.split()))
    return path


def symmetric(half: QPainterPath) -> QPainterPath:
    """Complete an outline that starts and ends on the centre line."""
    whole = QPainterPath(half)
    whole.connectPath(MIRROR.map(half).toReversed())
    return whole


def lines(*runs: Iterable[Vector]) -> QPainterPath:
    """A path with one open polyline for each run of points."""
    path = QPainterPath()
    for run in runs:
        path.addPolygon(QPolygonF([QPointF(point.real, point.imag) for point in run]))
    return path


def polygon(points: Iterable[Vector]) -> QPainterPath:
    """A closed path through the points."""
    path = lines(points)
    path.closeSubpath()
    return path


def slab(centre: Vector, width: float, height: float, corner: float = 0) -> QPainterPath:
    """A rectangle about a centre, with corners of the given radius."""
    path = QPainterPath()
    path.addRoundedRect(around(centre, width, height), corner, corner)
    return path


def discs(centres: Iterable[Vector], radius: float, tall: float = 0) -> QPainterPath:
    """A circle about each centre, or an ellipse if `tall` gives a vertical radius."""
    path = QPainterPath()
    for centre in centres:
        path.addEllipse(to_qt(centre), radius, tall or radius)
    return path


def ring(centre: Vector, radius: float, thickness: float) -> QPainterPath:
    """A circle with a hole in it."""
    path = discs([centre], radius)
    path.addPath(discs([centre], radius - thickness))
    return path


def around(centre: Vector, width: float, height: float) -> QRectF:
    return QRectF(centre.real - width / 2, centre.imag - height / 2, width, height)


def bow(start: Vector, end: Vector, sag: Vector, steps: int = 10) -> list[Vector]:
    """A parabola whose middle lies `sag` away from the straight line."""
    shares = (step / steps for step in range(steps + 1))
    return [between(start, end, share) + sag * 4 * share * (1 - share) for share in shares]


def spline(knots: Sequence[Vector], steps: int = 8) -> list[Vector]:
    """A Catmull-Rom curve through the knots, with `steps` points from each to the next."""
    padded = [knots[0], *knots, knots[-1]]
    points = []
    for before, start, end, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        square, cube = 2 * before - 5 * start + 4 * end - after, 3 * (start - end) + after - before
        shares = (step / steps for step in range(steps))
        points += [start + share * (end - before + share * (square + share * cube)) / 2 for share in shares]
    return [*points, knots[-1]]


def spaced(points: Sequence[Vector], gap: float) -> list[tuple[Vector, Vector]]:
    """Evenly spaced stops, about `gap` apart, along a run of points: each a position and a direction."""
    length = sum(abs(end - start) for start, end in pairwise(points))
    if not length:
        return []
    gap = length / max(1, round(length / gap))
    stops, ahead = [], gap / 2
    for start, end in pairwise(points):
        direction, stretch = unit(end - start), abs(end - start)
        while ahead < stretch:
            stops.append((start + direction * ahead, direction))
            ahead += gap
        ahead -= stretch
    return stops


def directions(points: Sequence[Vector]) -> list[Vector]:
    """The unit tangent at each of the points."""
    padded = [points[0], *points, points[-1]]
    return [unit(after - before) for before, after in zip(padded, padded[2:], strict=False)]


_HALF_TURN = [(-1) ** (step / 4) for step in (1, 2, 3)]


def tube(points: Sequence[Vector], radii: float | Sequence[float]) -> QPainterPath:
    """The outline of a round-ended tube through the points."""
    widths = radii if isinstance(radii, Sequence) else [radii] * len(points)
    sides = [direction * -1j * width for direction, width in zip(directions(points), widths, strict=True)]
    out = [point + side for point, side in zip(points, sides, strict=True)]
    back = [point - side for point, side in zip(points, sides, strict=True)]
    tip = [points[-1] + sides[-1] * turn for turn in _HALF_TURN]
    butt = [points[0] - sides[0] * turn for turn in _HALF_TURN]
    return polygon([*out, *tip, *reversed(back), *butt])
