"""Whole-body holds. By firmness: chevrons that check, arrows that pin, two hoops, and five with a lock."""

from functools import lru_cache
from typing import get_args

from PySide6.QtGui import QPainterPath, QTransform

from core.model.looks import HoldLook
from gui.diagram import bodies
from gui.diagram.geometry import Vector, between, bow, discs, frame, parse_path, spline, tube
from gui.diagram.looks import pieces
from gui.diagram.palette import Material, Palette, translucent
from gui.diagram.sketch import Sketch

HOLDS = get_args(HoldLook)
_CHEST = 0.25
_HOOPS = {2: (_CHEST, 0.58), 3: (0.06, _CHEST, 0.46, 0.64, 0.8)}  # by firmness
_CHEVRON = "M -9 -13 L -3 -13 L 7 0 L -3 13 L -9 13 L 1 0 Z"
_ARROW = "M -5 -34 L 5 -34 L 5 -15 L 13 -15 L 0 0 L -13 -15 L -5 -15 Z"


def sides(body: str, share: float) -> tuple[Vector, Vector]:
    """The left and right of the body, some share of the way from its shoulders to the ground."""
    anatomy = bodies.load(body)
    rows, shoulders = anatomy.drape, anatomy.pins[0][1]
    lefts = spline([complex(left, y) for y, left, _ in rows])
    rights = spline([complex(right, y) for y, _, right in rows])
    y = shoulders + share * (rows[-1][0] - shoulders)
    index = min(range(len(lefts)), key=lambda index: abs(lefts[index].imag - y))
    return lefts[index], rights[index]


def target(body: str) -> Vector:
    """The point at which the label of any hold aims."""
    return bodies.load(body).in_picture(sides(body, _CHEST)[0] - 10)


def _circle(body: str) -> QPainterPath:
    """The ring on the ground, round the feet of a body that stands or round all of one that lies."""
    anatomy, (left, right) = bodies.load(body), sides(body, 1)
    if anatomy.floor:
        x, y, width, height = anatomy.floor
        return discs([complex(x + width / 2, y + height / 2)], width / 2 - 3, height / 2 - 3)
    return discs([complex(between(left, right).real, anatomy.ground - 4)], abs(right - left) / 2, 11)


def _pins(body: str) -> list[Vector]:
    """The points at which a hold presses down, which on a turned body are along its upper side."""
    anatomy = bodies.load(body)
    if anatomy.turned:
        return [anatomy.in_picture(sides(body, share)[1] - 14) for share in (0.06, 0.46)]
    return [complex(*pin) for pin in anatomy.pins]


@lru_cache(maxsize=32)
def draw(body: str, hold: HoldLook, palette: Palette) -> tuple[Sketch, Sketch]:
    """Draw a hold, as the sketch behind the body and the sketch over it."""
    anatomy = bodies.load(body)
    under, over = Sketch(anatomy.turn), Sketch(anatomy.turn)
    firmness = HOLDS.index(hold)
    colour = palette.tone("warning" if firmness < 2 else "danger")
    material = Material("hold", translucent(colour, 0.88), colour, colour, palette.tone("canvas"))
    with under.upright():
        under.line(_circle(body), colour, 1.6 + firmness * 0.6, dashed=not firmness, bold=True)
    if firmness < 2:
        for side, at in zip((1, -1), sides(body, _CHEST), strict=True):
            for step in range(firmness + 1):
                with over.within(QTransform.fromScale(side, 1) * frame(at + side * (step * 10 - 2))):
                    over.solid(parse_path(_CHEVRON), material)
    if firmness == 1:
        for pin in _pins(body):
            with over.upright(), over.within(frame(pin)):
                over.solid(parse_path(_ARROW), material)
    for share in _HOOPS.get(firmness, ()):
        left, right = sides(body, share)
        under.fill(tube(bow(left, right, -9j), 1.8), translucent(colour, 0.45))
        over.solid(tube(bow(left, right, 9j, 16), 1 + firmness * 0.8), material)
    if firmness == 3:
        lock = between(*sides(body, _CHEST)) + 14j
        with over.within(frame(lock, size=1.6)):
            pieces.padlock(over, 0, Material("hold", colour, colour, colour, material.edge))
    return under, over
