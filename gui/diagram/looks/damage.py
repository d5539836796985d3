"""Wear, and the sign of a jammed lock."""

import math

from gui.diagram.geometry import Vector, discs, frame, lines, parse_path, polygon
from gui.diagram.looks.art import Art
from gui.diagram.palette import Palette
from gui.diagram.sketch import Sketch

_SOFT = ("hemp", "silk", "cloth", "canvas", "leather")
_CRACK = (-9j, 2 - 5j, -2 - 1.5j, 2.2 + 2j, -1.2 + 5.5j, 1 + 10j)
_BROKEN_LOCK = (
    "M -6 -1.5 L -0.6 -1.5 L -2.2 1.6 L 0.4 3.4 L -1.4 7 L -6 7 Z "
    "M 1.2 -1.5 L 6 -1.5 L 6 7 L 0.4 7 L 2.4 2.8 L -0.2 1 Z"
)
_SHACKLE = "M -3.4 -1.5 L -3.4 -4 C -3.4 -8.6 3.4 -8.6 3.4 -4 L 3.4 -1.5"


def stage_of(wear: float) -> int:
    """Wear in four stages, so that a glance tells a scratch from what is about to give. 0 is none."""
    return math.ceil(max(0, min(wear, 1)) * 4)


def draw_wear(art: Art) -> None:
    """Draw cracks, or fraying in what is soft."""
    for at in art.weak_points:
        (_fray if art.material.name in _SOFT else _crack)(art, at, stage_of(art.mark.wear))


def _crack(art: Art, at: Vector, stage: int) -> None:
    spine = [at + 3 + point for point in _CRACK[: 3 + stage]]
    branches = [
        (spine[2], spine[2] - 4 + 1j, spine[2] - 7 - 3j),
        (spine[3], spine[3] + 3 - 2j, spine[3] + 6 + 1j),
    ]
    cracks = lines(spine, *branches[: stage - 1])
    art.over.line(cracks.translated(0.9, 0.3), "#ffffff", 0.8 + stage * 0.35)
    art.over.line(cracks, "#000000", 0.7 + stage * 0.4)
    for chip in (at + 9 + 14j, at - 4 + 17j)[: max(0, stage - 2)]:
        art.over.solid(polygon((chip, chip + 4 + 1j, chip + 1 + 4.5j)), art.material)


def _fray(art: Art, at: Vector, stage: int) -> None:
    gash = polygon(
        at + corner * (0.45 + stage * 0.17) for corner in (-10j, 3 - 3j, 1.5 + 2j, 9j, -3 + 3j, -1.5 - 2j)
    )
    art.over.fill(gash, "#000000" if art.palette.monochrome else art.material.edge)
    count = 2 + stage
    fibres = [
        (at + end * 4 + spread * 4, at + end * (10 + stage * 0.7 + index % 2 * 2) + spread * 13)
        for end in (-1j, 1j)
        for index in range(count)
        for spread in [index / (count - 1) - 0.5]
    ]
    art.over.line(lines(*fibres), art.material.edge, 1.6)
    art.over.line(lines(*fibres), art.material.light, 0.8)


def draw_jam(art: Art) -> None:
    """Draw a broken-lock badge beside the restraint."""
    grip = max(art.site.grips, key=lambda grip: grip.centre.real)
    left, _, width, _ = art.pose.anatomy.box
    at = art.pose.anatomy.in_picture(art.target + 18 if art.target else grip.centre + grip.radius + 15 - 17j)
    with art.over.upright():
        jam_badge(art.over, complex(min(at.real, left + width - 14), at.imag), 1.1, art.palette)


def jam_badge(sketch: Sketch, at: Vector, size: float, palette: Palette) -> None:
    """Draw a broken lock on a disc."""
    paper = palette.tone("canvas")
    with sketch.within(frame(at, size=size)):
        sketch.fill(discs([0], 12), paper, bold=True)
        sketch.fill(discs([0], 10.8), palette.tone("danger"), bold=True)
        sketch.fill(parse_path(_BROKEN_LOCK), paper, bold=True)
        sketch.line(parse_path(_SHACKLE), paper, 1.7 * size, bold=True)
