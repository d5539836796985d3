"""What a door is set in: a stone arch, a timber wall, a cage, a wagon, or the ground over a pit."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtGui import QTransform

from core.views.diagram.door import Surround
from gui.diagram.door_leaves import FLOOR, REACH, SPRING, arch
from gui.diagram.geometry import discs, polygon, ring, slab, tube
from gui.diagram.palette import Material, Palette, translucent
from gui.diagram.sketch import Sketch

_SPAN = 144  # of a step or a beam

_DARK_STONE = Material("stone", "#525a69", "#646d7e", "#454c5a", "#20242e")
_LIGHT_STONE = Material("stone", "#d6d9e0", "#e9ebf0", "#c0c5d0", "#7d8597")


def door_axes(surround: Surround) -> QTransform:
    """The axes of the door: up on a wagon's wheels, or flat on the ground as the hatch of a pit."""
    moved = {"wagon": QTransform(0.8, 0, 0, 0.78, 0, 4), "pit": QTransform(0.92, 0, -0.1, 0.56, 10, 62)}
    return moved.get(surround, QTransform())


def draw_surround(sketch: Sketch, surround: Surround, palette: Palette, small: bool) -> None:
    """Draw the surround and its dark doorway, in the door's axes."""
    _DRAWINGS[surround](sketch, palette, small)
    sketch.fill(arch(), _darkness(palette), bold=True)
    if surround != "pit":
        floor = polygon(complex(x, FLOOR - y) for x, y in ((-REACH, 0), (-34, 20), (34, 20), (REACH, 0)))
        sketch.fill(floor, translucent("#ffffff", 0.08))


def _darkness(palette: Palette) -> str:
    return "#07080b" if palette.theme.dark else "#1f232c"


def _stone(palette: Palette) -> Material:
    return _DARK_STONE if palette.theme.dark else _LIGHT_STONE


def _archway(sketch: Sketch, palette: Palette, small: bool) -> None:
    """Draw the jambs, the arch and the step."""
    stone = _stone(palette)
    courses = 3 if small else 5
    height = (FLOOR - SPRING) / courses
    for course in range(courses):
        width = 16 if course % 2 else 22
        for side in (-1, 1):
            middle = complex(side * (REACH + width / 2), SPRING + (course + 0.5) * height)
            sketch.dome(slab(middle, width, height, 1.5), stone)
    count = 5 if small else 9
    for index, (start, end) in enumerate(pairwise(step / count for step in range(count + 1))):
        turns = [-((-1) ** (start + (end - start) * step / 6)) for step in range(7)]
        outer = REACH + (18 if index == count // 2 else 15)
        corners = [turn * REACH for turn in turns] + [turn * outer for turn in reversed(turns)]
        sketch.dome(polygon(corner + SPRING * 1j for corner in corners), stone)
    sketch.dome(slab((FLOOR + 7) * 1j, _SPAN, 14, 2), stone)


def _timber(sketch: Sketch, palette: Palette, small: bool) -> None:
    """Draw a wall of boards between two posts."""
    wood, boards = palette.material("leather"), 5 if small else 9
    height = (FLOOR - 8) / boards
    for board in range(boards):
        sketch.solid(slab((8 + (board + 0.5) * height) * 1j, 132, height), wood)
    for side in (-1, 1):
        sketch.barrel(slab(complex(side * 65, FLOOR / 2 + 4), 10, FLOOR - 8, 1), wood)
    for level in (10, FLOOR + 5):
        sketch.dome(slab(level * 1j, _SPAN, 10, 2), wood)


def _cage(sketch: Sketch, palette: Palette, small: bool) -> None:
    """Draw bars between a roof and a floor."""
    iron = palette.material("iron")
    sketch.fill(slab((FLOOR / 2 + 4) * 1j, 134, FLOOR - 8), _darkness(palette), bold=True)
    for across in range(-67, 68, 22) if small else range(-66, 67, 12):
        sketch.barrel(slab(complex(across, FLOOR / 2 + 4), 6 if small else 4.4, FLOOR - 8), iron)
    for level in (10, FLOOR + 5):
        sketch.dome(slab(level * 1j, _SPAN, 10, 2), iron)


def _wagon(sketch: Sketch, palette: Palette, small: bool) -> None:
    """Draw a timber box over two wheels."""
    wood, iron = palette.material("wood"), palette.material("iron")
    with sketch.upright():
        for hub in (-40 + 164j, 40 + 164j):
            for spoke in range(2 if small else 4):
                way = 27 * (-1) ** (spoke / (2 if small else 4) + 0.25)
                sketch.solid(tube((hub - way, hub + way), 2), wood)
            sketch.solid(ring(hub, 31, 6), wood)
            sketch.dome(discs([hub], 6), iron)
    _timber(sketch, palette, small)


def _pit(sketch: Sketch, palette: Palette, small: bool) -> None:
    """Draw a patch of ground, with stones round the hole."""
    earth, count = palette.material("leather"), 9 if small else 16
    with sketch.upright():
        sketch.fill(discs([120j], 71, 66), translucent(earth.shade, 0.45), bold=True)
        for step in range(count):
            way = (-1) ** (2 * step / count)
            at = complex(60 * way.real, 120 + 57 * way.imag)
            sketch.dome(discs([at], 10 - step % 3, 7 - step % 2), _stone(palette))
    sketch.solid(arch(-6), earth)


_DRAWINGS: dict[Surround, Callable[[Sketch, Palette, bool], None]] = {
    "stone": _archway,
    "timber": _timber,
    "cage": _cage,
    "wagon": _wagon,
    "pit": _pit,
}
