"""Rope, chain, straps and locks, from which the looks are put together."""

from collections.abc import Sequence

from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath

from gui.diagram.geometry import Vector, bow, discs, frame, lines, parse_path, polygon, slab, spaced, tube
from gui.diagram.palette import Material, translucent
from gui.diagram.posing import Grip
from gui.diagram.sketch import Sketch

_KEYHOLE = "M -1 0 C -3 -1.4 -2 -4 0 -4 C 2 -4 3 -1.4 1 0 L 1.7 3.8 L -1.7 3.8 Z"
_SHACKLE = (
    "M -5 -3 L -5 -7 C -5 -14 5 -14 5 -7 L 5 -3 L 2.6 -3 L 2.6 -7 C 2.6 -11 -2.6 -11 -2.6 -7 L -2.6 -3 Z"
)


def wrap(grip: Grip, along: float = 0, margin: float = 0, slant: float = 0) -> list[Vector]:
    """The visible half of one turn round a grip."""
    reach = grip.radius + margin
    return bow(grip.at(-reach, along - slant), grip.at(reach, along + slant), grip.along * _belly(reach), 6)


def band(reach: float, height: float, along: float = 0) -> QPainterPath:
    """The visible half of a hoop, in a grip's axes."""
    top, bottom, belly = along - height / 2, along + height / 2, 2 * _belly(reach)
    path = QPainterPath()
    path.moveTo(-reach, top)
    path.quadTo(0, top + belly, reach, top)
    path.quadTo(reach + 1.6, along, reach, bottom)
    path.quadTo(0, bottom + belly, -reach, bottom)
    path.quadTo(-reach - 1.6, along, -reach, top)
    return path


def along_band(reach: float, inset: float, gap: float) -> list[Vector]:
    """Evenly spaced points along the middle of a `band`, as for its studs."""
    return [at for at, _ in spaced(bow(inset - reach, reach - inset, _belly(reach) * 1j), gap)]


def _belly(reach: float) -> float:
    return min(reach * 0.13, 4)


def cord(sketch: Sketch, points: Sequence[Vector], material: Material, radius: float = 2.7) -> None:
    """Draw twisted rope through the points."""
    sketch.solid(tube(points, radius), material)
    sketch.line(lines([point - radius * (0.2 + 0.35j) for point in points]), material.light)
    if material.name != "silk" and not material.dashed:  # silk is braided too finely to show a lay
        lay = radius * (0.6 + 0.85j)
        twists = [(at - way * lay, at + way * lay) for at, way in spaced(points, radius * 1.7)]
        sketch.line(lines(*twists), translucent(material.edge, 0.6), 0.9)


def knot(sketch: Sketch, at: Vector, material: Material) -> None:
    """Draw a knot with two loose ends."""
    cord(sketch, bow(at, at - 11 + 9j, -1.5j, 4), material, 2.1)
    cord(sketch, bow(at, at + 12 + 11j, -2j, 4), material, 2.1)
    sketch.dome(discs([at], 5.2, 4.6), material)
    turns = (bow(at + side - 1 - 4j, at + side + 1 + 4j, side / 2, 3) for side in (-1.7, 1.7))
    sketch.line(lines(*turns), material.edge, 0.8)


def chain(sketch: Sketch, points: Sequence[Vector], material: Material, size: float = 1) -> None:
    """Draw a chain through the points, with its links flat and on edge by turns."""
    flat = slab(0, 8.4 * size, 12.5 * size, 4.2 * size)
    flat.addPath(slab(0, 3.2 * size, 7.4 * size, 1.6 * size))
    on_edge = slab(0, 3.2 * size, 12 * size, 1.6 * size)
    links = QPainterPath(), QPainterPath()
    links[1].setFillRule(Qt.FillRule.WindingFill)
    for index, (at, way) in enumerate(spaced(points, 7.6 * size)):
        links[index % 2].addPath(frame(at, way).map(on_edge if index % 2 else flat))
    sketch.solid(links[0], material)
    sketch.solid(links[1], structs.replace(material, base=material.light))


def rod(sketch: Sketch, start: Vector, end: Vector, material: Material, radius: float = 3.6) -> None:
    """Draw a rigid bar with a collar at each end."""
    length = abs(end - start)
    with sketch.within(frame(start, (end - start) / length if length else 1)):
        sketch.barrel(slab(length / 2 * 1j, 2 * radius, length, 1.5), material)
        for collar in (2.5, length - 2.5):
            sketch.barrel(slab(collar * 1j, 2 * radius + 3.5, 5, 1.5), material)


def strap(sketch: Sketch, points: Sequence[Vector], material: Material, radius: float = 3.2) -> None:
    """Draw a stitched strap through the points."""
    sketch.solid(tube(points, radius), material)
    sketch.line(lines(points), material.light, 0.7, dashed=True)


def buckle(sketch: Sketch, at: Vector, material: Material, size: float = 10) -> None:
    """Draw a square buckle."""
    path = slab(at, size, size, 2)
    path.addPath(slab(at, size - 4.4, size - 4.4, 0.6))
    sketch.solid(path, material)
    sketch.line(lines((at - size * 0.3, at + size * 0.3)), material.light, 1.3)


def keyhole(sketch: Sketch, at: Vector, material: Material) -> None:
    sketch.fill(parse_path(_KEYHOLE).translated(at.real, at.imag), material.edge)


def padlock(sketch: Sketch, at: Vector, material: Material) -> None:
    """Draw a closed padlock."""
    with sketch.within(frame(at)):
        sketch.solid(parse_path(_SHACKLE), material)
        sketch.barrel(slab(2j, 15, 13, 2.6), material)
        keyhole(sketch, 2.2j, material)


def texture(sketch: Sketch, width: float, height: float, material: Material) -> None:
    """Mark a surface about the local origin, so that materials differ by more than their colour."""
    stops = [at for at, _ in spaced((-width / 2, width / 2), 5.5 if width < 40 else 11)]
    scatter = [at + height * (0.3j, -0.2j, 0.12j, -0.33j)[index % 4] for index, at in enumerate(stops)]
    dark, rise = translucent(material.edge, 0.45), height * 0.36j
    match material.name:
        case "steel" | "chrome" | "silk":
            sketch.line(lines(bow(-width * 0.42 - rise, width * 0.42 - rise, 1j, 4)), material.light)
        case "wood":
            grain = (bow(at - width / 9, at + width / 9, 0.7j, 3) for at in scatter[1:-1])
            sketch.line(lines(*grain), dark, 0.7)
        case "quartz":
            sketch.line(lines([at + rise * (-1) ** index for index, at in enumerate(stops)]), dark, 0.7)
        case "adamant":
            sketch.line(lines(*((at - 2 + rise, at + 2 - rise) for at in stops)), material.light, 0.8)
        case "coral":
            sketch.line(discs(scatter, 1.2), dark, 0.7)
        case "iron":
            sketch.fill(discs(scatter, 0.7), dark)
        case "hemp" | "leather" | "canvas" | "cloth" | "obsidian":
            pass
        case _:
            for at in scatter:
                sketch.fill(polygon(at + 1.4 * 1j**corner for corner in range(4)), dark)
