"""Stocks and the pillory: two boards with holes between them, hinged at one end and locked at the other."""

from collections.abc import Sequence

from PySide6.QtGui import QPainterPath

from gui.diagram.geometry import Vector, between, discs, frame, lines, polygon, slab, unit
from gui.diagram.looks import pieces
from gui.diagram.looks.art import Art
from gui.diagram.posing import Grip, site_of


def stocks(art: Art) -> None:
    """Draw low boards on two posts, which are hidden beneath them where the body is seen from above."""
    (_boards if art.pose.anatomy.floor else _stand)(art, art.site.grips)


def pillory(art: Art) -> None:
    """Draw boards on a braced stand. If the body can raise its hands, they are held beside the neck."""
    grips = art.site.grips
    if art.site.place == "neck" and art.pose.arms == "raised" and "raised" in art.pose.anatomy.arms.poses:
        left, right = site_of(art.pose, "hands").grips
        grips = (left, *grips, right)
    feet = _stand(art, grips)
    art.under.dome(slab(between(feet[0], feet[1]) - 1j, abs(feet[1] - feet[0]) + 26, 10, 2), art.material)
    for foot, side in zip(feet, (1, -1), strict=True):
        brace = (side * 5 - 48j, side * 36 - 6j, side * 26 - 6j, side * 5 - 35j)
        art.under.solid(polygon(foot + corner for corner in brace), art.material)


def _stand(art: Art, grips: Sequence[Grip]) -> list[Vector]:
    """Draw the boards on their posts. Returns the foot of each post."""
    return [_post(art, end - 24j) for end in _boards(art, grips)]


def _post(art: Art, top: Vector) -> Vector:
    foot = complex(top.real, art.pose.anatomy.ground)
    art.under.barrel(slab(between(top, foot), 12, abs(foot - top), 2), art.material)
    art.under.barrel(slab(foot - 2j, 22, 7, 2), art.material)
    return foot


def _boards(art: Art, grips: Sequence[Grip]) -> tuple[Vector, Vector]:
    """Draw the two boards. Returns where their ends can be propped."""
    sketch, material, iron = art.over, art.material, art.palette.material("iron")
    first, last = sorted((grips[0], grips[-1]), key=lambda grip: grip.centre.real)
    way = unit(last.centre - first.centre) if len(grips) > 1 else first.along * -1j
    middle = between(first.centre, last.centre)
    reach = abs(last.centre - middle) + max(first.radius, last.radius) + (20 if len(grips) > 1 else 26)
    height = min(max(2 * max(grip.radius for grip in grips) + 10, 32), 56)
    holes = [(((grip.centre - middle) / way).real, grip.radius + 1.5) for grip in grips]
    with sketch.within(frame(middle, way * 1j)):
        boards, rims = slab(0, 2 * reach, height, 3), QPainterPath()
        for at, radius in holes:
            rims.addPath(discs([at], radius, min(radius, height / 2 - 4)))
        boards.addPath(rims)
        sketch.dome(boards, material)
        edges = [-reach, *(at + side * radius for at, radius in sorted(holes) for side in (-1, 1)), reach]
        seams = list(zip(edges[::2], edges[1::2], strict=True))
        sketch.line(lines(*seams), material.edge, 1.4)
        sketch.line(rims, material.edge, 1.8, dashed=material.dashed)
        for start, end in seams:
            with sketch.within(frame(between(start, end))):
                pieces.texture(sketch, end - start, height, material)
        for side in (-1, 1):
            sketch.barrel(slab(side * (reach - 8), 8, height + 2, 1.5), iron)
            sketch.fill(discs([side * (reach - 8) + up * height * 0.34j for up in (-1, 1)], 1.4), iron.edge)
        sketch.barrel(slab(8 - reach, 11, 6, 3), iron)
    pieces.padlock(sketch, middle + way * (reach - 8) + 7j, art.palette.material("brass"))
    art.weak_points = [middle + way * between(*seam) for seam in seams]
    return middle - way * (reach - 8), middle + way * (reach - 8)
