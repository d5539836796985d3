"""A cell's door in its surround, at any size."""

from functools import lru_cache, partial

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter, QPen, QPixmap, QTransform

from core.views.diagram.door import DoorFigure
from gui.diagram.door_leaves import FLOOR, HINGES, LEAVES, LOCK, REACH, Leaf, arch, draw_lock
from gui.diagram.door_surrounds import door_axes, draw_surround
from gui.diagram.geometry import frame, lines, parse_path, polygon, slab
from gui.diagram.looks.damage import jam_badge
from gui.diagram.palette import MATERIALS, Palette, translucent
from gui.diagram.sketch import Sketch
from gui.kit.painting import cached_picture
from gui.kit.theme import DARK, Theme

WIDTH, HEIGHT = 150, 200
_SMALL = 64  # the height below which a door is drawn with fewer and larger parts
_THINNEST = 0.5  # the width of a small door's outlines, in the painter's units


def paint_door(painter: QPainter, rect: QRectF, door: DoorFigure, *, theme: Theme) -> None:
    """Paint a door in the middle of `rect`, as large as fits. An unknown look is drawn as a wooden door."""
    scale = min(rect.width() / WIDTH, rect.height() / HEIGHT)
    if scale <= 0:
        return
    small = scale * HEIGHT < _SMALL
    sketch = _compose(door, Palette(theme), small)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(rect.center())
    painter.scale(scale, scale)
    painter.translate(0, -HEIGHT / 2)
    if small:
        _paint_simplified(painter, sketch, min(_THINNEST / scale, 3))
    else:
        sketch.paint(painter)
    painter.restore()


def door_thumbnail(door: DoorFigure, size: QSize, ratio: float, theme: Theme) -> QPixmap:
    """A small picture of a door, kept in Qt's pixmap cache."""
    paint = partial(paint_door, rect=QRectF(QPointF(), QSizeF(size)), door=door, theme=theme)
    return cached_picture(f"door {door} {hash(theme)}", size, ratio, paint)


def _paint_simplified(painter: QPainter, sketch: Sketch, thinnest: float) -> None:
    """Paint without the fine detail, and with outlines that are wide enough to see."""
    for shape in sketch.shapes:
        if shape.bold:
            outline = QPen(shape.pen)
            outline.setWidthF(max(outline.widthF(), thinnest))
            painter.setPen(outline)
            painter.setBrush(shape.brush)
            painter.drawPath(shape.path)


@lru_cache(maxsize=128)
def _compose(door: DoorFigure, palette: Palette, small: bool) -> Sketch:
    drawing, usual = LEAVES.get(door.look, LEAVES["wooden-door"])
    material = palette.material(door.material)
    if material.name not in MATERIALS:
        material = palette.material(usual)
    sketch = Sketch(door_axes(door.surround))
    leaf = Leaf(sketch, door, palette, material, small)
    draw_surround(sketch, door.surround, palette, small)
    if door.feigned:
        _feigned_door(sketch, palette, small)
    with sketch.within(_hanging(door)):
        drawing(leaf)
        if not door.broken:
            draw_lock(leaf)
    _hinges(leaf)
    if door.broken:
        _debris(leaf)
    if door.jammed:
        at, size = (41 + 62j, 2.7) if small else (LOCK + 20 - 33j, 1.5)
        jam_badge(sketch, at, size, palette)
    return sketch


def _hanging(door: DoorFigure) -> QTransform:
    """The transform that hangs the leaf: shut, swung out on its hinges, or leaning from the lower one."""
    ajar = door.open or door.feigned
    swing = QTransform.fromTranslate(REACH, -FLOOR)
    if door.broken:
        swing *= QTransform.fromScale(0.58 if ajar else 0.84, 0.95) * QTransform().rotate(9)
    elif ajar:
        swing *= QTransform(0.5, 0.12, 0, 1, 0, 0)
    return swing * QTransform.fromTranslate(-REACH, FLOOR)


def _feigned_door(sketch: Sketch, palette: Palette, small: bool) -> None:
    """Draw the shut door that the players still see, as a veil with a dashed edge."""
    # The doorway is dark in every theme, so what lies over it takes the dark theme's tone.
    veil = Palette(DARK, feigned=True).material("")
    sketch.fill(arch(), veil.base, bold=True)
    if small:
        sketch.fill(arch(), translucent(veil.edge, 0.35), bold=True)
    else:
        seams = ((complex(across, top), complex(across, FLOOR - 5)) for across, top in ((16, 30), (31, 39)))
        sketch.line(lines(*seams), veil.edge, 1, dashed=True)
    sketch.line(
        arch(-3 if small else -1), palette.tone("secret"), 6 if small else 2.8, dashed=True, bold=True
    )


def _hinges(leaf: Leaf) -> None:
    iron = leaf.palette.material("iron")
    for height in HINGES:
        leaf.sketch.barrel(slab(complex(-REACH, height), 7, 17, 2), iron)
    if leaf.door.broken:
        stub = parse_path("M 3 -4 L 12 -2 L 9 1 L 13 4 L 8 6 L 3 4 Z")
        leaf.sketch.solid(stub.translated(-REACH, HINGES[0]), iron)


def _debris(leaf: Leaf) -> None:
    """Draw the lock and the shards that lie at the foot of a broken door."""
    for at, way in ((-56 + 188j, 0.97 + 0.24j), (-22 + 192j, 0.99 - 0.12j)):
        shard = polygon(at + way * corner for corner in (-11, -3 - 3j, 12 - 1j, 5 + 2.5j))
        leaf.sketch.solid(shard, leaf.material)
    with leaf.sketch.within(frame(49 + 178j, 0.87 + 0.5j, size=0.8)):
        draw_lock(leaf, 0)
