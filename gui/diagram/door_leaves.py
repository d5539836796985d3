"""The part of a door that swings, drawn as if it were shut: planks, plate or bars, with its lock and wear."""

import math
from collections.abc import Callable

from msgspec import Struct, structs
from PySide6.QtGui import QColor, QPainterPath

from core.views.diagram.door import DoorFigure
from gui.diagram.geometry import Vector, bow, discs, frame, lines, parse_path, polygon, ring, slab, tube
from gui.diagram.looks.damage import stage_of
from gui.diagram.looks.pieces import keyhole, texture
from gui.diagram.palette import Material, Palette, translucent
from gui.diagram.sketch import Sketch

# The doorway is a round arch, of radius `REACH`, that springs from straight sides at the height `SPRING`.
REACH, SPRING, FLOOR = 47, 68, 182
HINGES = (74, 156)
LOCK = 31 + 116j

_SPLINTERED = (
    "M 60 52 L 41 58 L 37 82 L 31 62 L 25 76 L 20 56 L 14 88 L 8 72 L 3 94 L -3 80 L -9 102 L -15 92 "
    "L -15 134 L -9 120 L -4 144 L 3 126 L 8 148 L 14 132 L 21 150 L 27 134 L 33 148 L 39 130 L 44 146 "
    "L 60 140 Z"
)
_TORN = "M 60 84 L 36 94 L 27 91 L 20 103 L 9 106 L 12 117 L 3 127 L 17 131 L 22 142 L 34 140 L 60 152 Z"
_CURLS = (
    "M 47 89 L 36 94 L 27 91 L 20 103 Q 22 84 33 76 Z M 47 146 L 34 140 L 22 142 L 17 131 Q 14 152 26 162 Z"
)
_CRACK = (-24j, 3 - 15j, -2 - 7j, 3 + 1j, -2 + 10j, 2 + 17j, -1 + 27j)
_WEAK_POINTS = (-4 + 100j, 14 + 146j, -28 + 130j, 31 + 72j)


class Leaf(Struct, frozen=True):
    """A door's leaf as it is being drawn."""

    sketch: Sketch
    door: DoorFigure
    palette: Palette
    material: Material
    small: bool  # for a thumbnail, which has fewer and larger parts

    @property
    def stage(self) -> int:
        return stage_of(self.door.wear)


def arch(inset: float = 0) -> QPainterPath:
    """The outline of the doorway, drawn in by `inset`."""
    reach = REACH - inset
    path = QPainterPath()
    path.moveTo(-reach, FLOOR - inset)
    path.arcTo(-reach, SPRING - reach, 2 * reach, 2 * reach, 180, -180)
    path.lineTo(reach, FLOOR - inset)
    path.closeSubpath()
    return path


def _top(across: float, inset: float = 0) -> float:
    return SPRING - math.sqrt((REACH - inset) ** 2 - across**2)


def _body(leaf: Leaf, breach: str) -> QPainterPath:
    """Draw the thickness of a leaf that stands out of its doorway, and return the outline of its face."""
    body = _rounded().subtracted(parse_path(breach)) if leaf.door.broken else _rounded()
    if leaf.door.open or leaf.door.feigned or leaf.door.broken:
        side = structs.replace(leaf.material, base=leaf.material.shade)
        leaf.sketch.solid(body.translated(3 if leaf.door.broken else 8, -1), side)
    return body


def _rounded() -> QPainterPath:
    """The doorway as a fine polygon, since Qt flattens curves coarsely when it cuts them."""
    curve = (SPRING * 1j - REACH * (-1) ** (step / 48) for step in range(49))
    return polygon((complex(-REACH, FLOOR), *curve, complex(REACH, FLOOR)))


def _studs(leaf: Leaf, body: QPainterPath, places: list[Vector], metal: Material, radius: float) -> None:
    if not leaf.small:
        for at in places:
            if body.contains(discs([at], radius)):
                leaf.sketch.dome(discs([at], radius), metal)


def _planks(leaf: Leaf, count: int) -> QPainterPath:
    body, wood, width = _body(leaf, _SPLINTERED), leaf.material, 2 * REACH / count
    softened = structs.replace(wood, light=_blend(wood.base, wood.light), shade=_blend(wood.base, wood.shade))
    for index in range(count):
        middle = -REACH + (index + 0.5) * width
        leaf.sketch.barrel(_strip(body, middle + 100j, width + 0.02, 200), softened)
        for step in range(0 if leaf.small else 5):
            at = complex(
                middle + width * (0.22, -0.2, 0.04)[(index + step) % 3], 26 + step * 29 + index * 7 % 17
            )
            if body.contains(slab(at + 11j, 3, 24)):
                leaf.sketch.line(lines(bow(at, at + 22j, (-1) ** step, 5)), translucent(wood.edge, 0.35), 0.7)
    _cracks(leaf, body)
    return body


def _blend(first: str, second: str) -> str:
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes((one + other) // 2 for one, other in pairs).hex()


def _wooden(leaf: Leaf) -> None:
    body, iron = _planks(leaf, 4 if leaf.small else 6), leaf.palette.material("iron")
    for height in HINGES[leaf.door.broken :]:
        strap = parse_path("M -47 -4 L -22 -2.5 L -18 -5.5 L -9 0 L -18 5.5 L -22 2.5 L -47 4 Z")
        leaf.sketch.solid(strap.translated(0, height), iron)
        _studs(leaf, body, [complex(across, height) for across in (-39, -29, -17)], iron, 1.3)


def _strong(leaf: Leaf) -> None:
    body, iron = _planks(leaf, 3 if leaf.small else 4), leaf.palette.material("iron")
    for height in (HINGES[0], LOCK.imag, HINGES[1]):
        leaf.sketch.solid(_strip(body, height * 1j, 100, 12.2), iron)
        _studs(leaf, body, [complex(across, height) for across in range(-39, 40, 13)], iron, 2.5)
    rows = [complex((column - 1.5) * 23.5, height) for column in range(4) for height in (46, 95, 136, 172)]
    _studs(leaf, body, rows, iron, 2.2)


def _plated(leaf: Leaf) -> None:
    sketch, metal, body = leaf.sketch, _bright(leaf.material), _body(leaf, _TORN)
    sketch.dome(body, structs.replace(metal, shade=_blend(metal.base, metal.shade)))
    if not leaf.small:
        rim = body.subtracted(arch(9)).united(_strip(body, 98j, 90, 9))
        sketch.solid(rim.united(_strip(body, 140j, 90, 9)), metal)
        with sketch.within(frame(-8 + 160j)):
            texture(sketch, 44, 20, metal)
    rivets = [SPRING * 1j - 42.5 * (-1) ** (step / 10) for step in range(11)]
    rivets += [complex(side, height) for side in (-42.5, 42.5) for height in range(84, 170, 14)]
    rivets += [complex(across, height) for across in range(-28, 29, 14) for height in (98, 140, 177.5)]
    _studs(leaf, body, rivets, metal, 1.8)
    sketch.solid(slab(64j, 46, 36, 3), structs.replace(metal, base=metal.light))
    sketch.fill(slab(64j, 38, 28, 1.5), "#111111", bold=True)
    for across in (-7, 7) if leaf.small else (-10, 0, 10):
        sketch.barrel(slab(across + 64j, 6 if leaf.small else 4, 30), metal)
    if leaf.door.broken:
        sketch.dome(parse_path(_CURLS), structs.replace(metal, base=metal.light))
    for at in _WEAK_POINTS[: leaf.stage]:
        if body.contains(discs([at], 2)):
            size = 5 + leaf.stage * 1.5
            sketch.fill(body.intersected(discs([at], size, size * 0.8)), translucent(metal.edge, 0.3))
            sketch.line(lines(bow(at + size * 0.9, at + size * 0.75j, 1.6 + 1.6j, 5)), metal.light, 1.4)
    _cracks(leaf, body, 0.7)


def _bright(metal: Material) -> Material:
    """The metal, lightened if it would not show against the dark of the cell."""
    if QColor(metal.base).lightness() >= 120:
        return metal
    base = _blend(metal.light, _blend(metal.light, "#ffffff"))
    return structs.replace(metal, base=base, light=_blend(base, "#ffffff"), shade=metal.light)


def _strip(body: QPainterPath, centre: Vector, width: float, height: float) -> QPainterPath:
    """The part of a leaf within a rectangle, which is rounded since Qt joins up what a plain one cuts."""
    return body.intersected(slab(centre, width, height, 0.5))


def _barred(leaf: Leaf) -> None:
    sketch, metal, broken = leaf.sketch, _bright(leaf.material), leaf.door.broken
    if leaf.small:
        metal = structs.replace(metal, edge=metal.shade)  # a dark outline would swallow the bars
    if leaf.door.feigned:
        sketch.fill(arch(), translucent("#000000", 0.6), bold=True)  # or they would be lost in the veil
    radius = 3.2 if leaf.small else 2.6
    places = (-21, 0, 21) if leaf.small else (-30, -15, 0, 15, 30)
    top, bottom = HINGES
    flaws = list[complex]()
    for across in places:
        head, foot = complex(across, _top(across, 3)), complex(across, FLOOR - 4)
        upper, lower = complex(across, top), complex(across, bottom)
        strain = 15 if broken else leaf.stage * 1.7
        sag = math.copysign(strain, across - 1) * (1 - abs(across) / 45)
        bent = [
            upper + (lower - upper) * step / 12 + sag * math.sin(step * math.pi / 12) ** 2
            for step in range(13)
        ]
        flaws.append(bent[4 + len(flaws) * 2 % 5])
        runs = [[head, *bent, foot]]
        if broken and across == 0:
            runs = [
                [head, *bow(upper, upper + 8 + 26j, -2.5, 5)],
                [*bow(lower - 9 - 22j, lower, 2.5, 5), foot],
            ]
        for run in runs:
            sketch.solid(tube(run, radius), metal)
            sketch.line(lines([point - 0.8 for point in run]), metal.light, 1.1)
    rim = arch()
    rim.addPath(arch(7))
    sketch.solid(rim, metal)
    for height in HINGES:
        sketch.solid(slab(height * 1j, 2 * REACH, 8, 1), metal)
        _studs(leaf, arch(), [complex(across, height) for across in places], metal, 1.7)
    for at in [] if broken else sorted(flaws, key=lambda flaw: abs(flaw.real))[: leaf.stage]:
        nick = lines([at + radius * point for point in (-1 - 1j, -0.2 + 0.3j, 0.3 - 0.4j, 1 + 1j)])
        sketch.line(nick.translated(0, 1.3), "#ffffff", 1.6)
        sketch.line(nick, "#000000", 1.2 + leaf.stage * 0.3, bold=True)


def _cracks(leaf: Leaf, body: QPainterPath, length: float = 1) -> None:
    stage, size = leaf.stage, (0.65 + leaf.stage * 0.1) * length
    width = (0.7 + stage * 0.3) * (2 if leaf.small else 1)
    for index, at in enumerate(_WEAK_POINTS[:stage]):
        spine = [at + complex(point.real * (-1) ** index, point.imag * size) for point in _CRACK]
        crack = tube(spine, [width * share for share in (0.1, 0.5, 0.8, 1, 0.8, 0.5, 0.1)])
        if stage > index + 1:
            crack = crack.united(
                tube((spine[3], spine[3] - 6 + 4j, spine[3] - 8 + 12j), (width * 0.6, 0.6, 0.1))
            )
        leaf.sketch.fill(body.intersected(crack.translated(1, 0.4)), translucent("#ffffff", 0.75))
        leaf.sketch.fill(body.intersected(crack), "#000000", bold=True)


def draw_lock(leaf: Leaf, at: Vector = LOCK) -> None:
    """Draw a lock plate with its keyhole, or a ring to pull if the door takes no key."""
    sketch, size = leaf.sketch, 1.3 if leaf.small else 1
    with sketch.within(frame(at, size=size)):
        if leaf.door.keyed:
            brass = leaf.palette.material("brass")
            sketch.barrel(slab(0, 21, 27, 3), brass)
            sketch.fill(discs((-7 - 10j, 7 - 10j, -7 + 10j, 7 + 10j), 1), brass.edge)
            with sketch.within(frame(0, size=1.8)):
                keyhole(sketch, 0, brass)
            if leaf.small:
                sketch.fill(slab(0, 6, 12, 3), brass.edge, bold=True)
        else:
            iron = _bright(leaf.palette.material("iron"))
            sketch.fill(ring(0.6 + 7j, 9.6, 5), translucent("#000000", 0.55), bold=True)
            sketch.dome(ring(6j, 8.5, 3), iron)
            sketch.dome(discs([-1j], 4.2), iron)


# How each look is drawn, and what it is made of unless the door says.
LEAVES: dict[str, tuple[Callable[[Leaf], None], str]] = {
    "wooden-door": (_wooden, "wood"),
    "strong-door": (_strong, "wood"),
    "iron-door": (_plated, "iron"),
    "bars": (_barred, "iron"),
}
