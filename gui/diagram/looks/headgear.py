"""Gags, blindfolds, blinders and muffles."""

from PySide6.QtGui import QTransform

from gui.diagram.geometry import bow, discs, lines, parse_path, slab, spaced, tube
from gui.diagram.looks import pieces
from gui.diagram.looks.art import Art
from gui.diagram.palette import translucent

_TAILS = ("M 0 0 C 6 -7 11 -8 17 -6 C 14 -1 7 2 0 0 Z", "M 0 0 C 7 1 12 6 14 14 C 7 13 2 7 0 0 Z")
_FLAP = "M -3 -10 L 8 -13 C 14 -13 15 -6 15 0 C 15 6 14 13 8 13 L -3 9 Z"


def _cloth(art: Art, height: float) -> None:
    """Draw a folded strip, knotted at one side."""
    sketch, material = art.over, art.material
    for grip in art.site.grips:
        reach = grip.radius + 1
        with sketch.within(grip.frame):
            for tail in _TAILS:
                sketch.dome(parse_path(tail).translated(reach + 1, 0), material)
            sketch.barrel(pieces.band(reach, height), material)
            sketch.dome(discs([reach + 1.5], 3.2, 3.8), material)


def gag(art: Art) -> None:
    """Draw a cloth that is twisted into a roll."""
    _cloth(art, 10)
    for grip in art.site.grips:
        with art.over.within(grip.frame):
            twists = spaced(bow(2 - grip.radius, grip.radius - 2, 2.4j), 7)
            creases = (bow(at + 3 - 4.4j, at - 3 + 4.4j, 1, 3) for at, _ in twists)
            art.over.line(lines(*creases), translucent(art.material.edge, 0.55), 0.8)


def blindfold(art: Art) -> None:
    """Draw a cloth that is folded flat."""
    _cloth(art, 15)
    for grip in art.site.grips:
        with art.over.within(grip.frame):
            folds = (bow(grip.radius, grip.radius * end, 2j, 5) for end in (-0.7 - 0.17j, -0.4 + 0.17j))
            art.over.line(lines(*folds), translucent(art.material.edge, 0.45), 0.8)


def blinders(art: Art) -> None:
    """Draw a head strap with flaps beside the eyes."""
    sketch, brass = art.over, art.palette.material("brass")
    for grip in art.site.grips:
        with sketch.within(grip.frame):
            if art.pose.anatomy.profile:
                pieces.strap(sketch, bow(-grip.radius + 8j, grip.radius + 8j, 2j), art.material, 2.4)
                flaps = [QTransform(0, -1, 1, 0, 0, 9)]
            else:
                pieces.strap(sketch, bow(-grip.radius - 10j, grip.radius - 10j, 1.5j), art.material, 2.4)
                flaps = [QTransform(side, 0, 0, 1, side * (grip.radius - 4), 0) for side in (-1, 1)]
            for flap in flaps:
                with sketch.within(flap):
                    sketch.dome(parse_path(_FLAP), art.material)
                    sketch.line(slab(6.5, 10, 17, 3), art.material.light, 0.7, dashed=True)
                    sketch.dome(discs([6.5], 2.2), brass)


def muffle(art: Art) -> None:
    """Draw pads over the ears."""
    sketch, padding = art.over, art.palette.material("canvas")
    for grip in art.site.grips:
        reach = grip.radius + 2
        with sketch.within(grip.frame):
            if art.pose.anatomy.profile:
                pieces.strap(sketch, bow(0, grip.radius * 2.3j, 4), art.material, 2.6)
                pads, width = [0.0], 14.0
            else:
                arch = [complex(reach, 0) * (-1) ** (-step / 14) for step in range(15)]
                sketch.solid(tube([complex(at.real, at.imag * 1.45) for at in arch], 2.4), art.material)
                pads, width = [-reach, reach], 8.0
            for pad in pads:
                sketch.dome(discs([pad], width, 14), padding)
                sketch.dome(discs([pad * 1.08], width * 0.66, 10), art.material)
