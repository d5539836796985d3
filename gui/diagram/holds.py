"""Whole-body holds. Each adds to the one before: arrows that check, stakes that pin, then hoops."""

from functools import lru_cache

from PySide6.QtGui import QTransform

from gui.diagram import bodies
from gui.diagram.geometry import Point, between, bow, discs, frame, parse_path, spline, tube
from gui.diagram.looks import pieces
from gui.diagram.palette import Palette, Stuff, faded
from gui.diagram.sketch import Sketch

HOLDS = ("checked", "pinned", "restrained", "bound")
_CHEVRON = "M -9 -13 L -3 -13 L 7 0 L -3 13 L -9 13 L 1 0 Z"
_ARROW = "M -5 -34 L 5 -34 L 5 -15 L 13 -15 L 0 0 L -13 -15 L -5 -15 Z"


def sides(body: str, share: float) -> tuple[Point, Point]:
    """The left and right of the body, some share of the way down it."""
    rows = bodies.load(body).drape
    lefts = spline([complex(left, y) for y, left, _ in rows])
    rights = spline([complex(right, y) for y, _, right in rows])
    y = rows[0][0] + share * (rows[-1][0] - rows[0][0])
    index = min(range(len(lefts)), key=lambda index: abs(lefts[index].imag - y))
    return lefts[index], rights[index]


def target(body: str) -> Point:
    """Where the label of any hold points."""
    return sides(body, 0.36)[0]


@lru_cache(maxsize=32)
def draw(body: str, hold: str, palette: Palette) -> tuple[Sketch, Sketch]:
    """What lies behind the body and what lies over it."""
    under, over = Sketch(), Sketch()
    firmness = HOLDS.index(hold) if hold in HOLDS else 0
    colour = palette.tone("warning" if firmness < 2 else "danger")
    stuff = Stuff("hold", faded(colour, 0.88), colour, colour, palette.tone("canvas"))
    left, right = sides(body, 1)
    ground = complex(between(left, right).real, bodies.load(body).ground - 4)
    circle = discs([ground], abs(right - left) / 2, 11)
    under.line(circle, colour, 1.6 + firmness * 0.6, dashed=not firmness, bold=True)
    if firmness < 2:
        for side, at in zip((1, -1), sides(body, 0.36), strict=True):
            for step in range(firmness + 1):
                with over.within(QTransform.fromScale(side, 1) * frame(at + side * (step * 10 - 2))):
                    over.solid(parse_path(_CHEVRON), stuff)
    if firmness == 1:
        for at in bodies.load(body).pins:
            with over.within(frame(complex(*at))):
                over.solid(parse_path(_ARROW), stuff)
    for share in {2: (0.36, 0.66), 3: (0.24, 0.36, 0.48, 0.66, 0.84)}.get(firmness, ()):
        left, right = sides(body, share)
        under.fill(tube(bow(left, right, -9j), 1.8), faded(colour, 0.45))
        over.solid(tube(bow(left, right, 9j, 16), 1 + firmness * 0.8), stuff)
    if firmness == 3:
        lock = between(*sides(body, 0.36)) + 14j
        with over.within(QTransform.fromScale(1.6, 1.6) * frame(lock)):
            pieces.padlock(over, 0, Stuff("hold", colour, colour, colour, stuff.edge))
    return under, over
