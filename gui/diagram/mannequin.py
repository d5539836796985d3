"""The bare, posed body, in layers that are cached apart so that moving the arms redraws only the arms."""

from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, pairwise

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath, QTransform

from gui.diagram import bodies
from gui.diagram.geometry import (
    MIRROR,
    Vector,
    between,
    bow,
    discs,
    frame,
    lines,
    parse_path,
    spaced,
    spline,
    symmetric,
    tube,
    unit,
)
from gui.diagram.palette import Material, Palette, SkinTone, translucent
from gui.diagram.posing import Pose
from gui.diagram.sketch import Sketch

_TRUNK_REACH = 40  # a wrist nearer the centre line than this lies over the trunk
_STEPS = 6  # points along a serpent from one joint to the next


def layers(pose: Pose, palette: Palette) -> list[Sketch]:
    """The sketches of a posed body, from back to front. One whose hands are behind it is seen from behind."""
    trunk = _trunk(pose.body, "back" if pose.carried == "behind" else "front", palette)
    if not pose.anatomy.arms.bones:
        return [_coils(pose, palette), trunk]
    arms, legs = Pose(pose.body, arms=pose.arms, carried=pose.carried), Pose(pose.body, legs=pose.legs)
    under, over = (
        [_limbs(legs, "feet", palette, over=over), _limbs(arms, "hands", palette, over=over)]
        for over in (False, True)
    )
    return [*under, trunk, *over]


@lru_cache(maxsize=32)
def backdrop(body: str, palette: Palette) -> Sketch:
    """The shadow on the ground, and wings or a tail."""
    anatomy = bodies.load(body)
    sketch = Sketch(anatomy.turn)
    if not palette.monochrome:
        _, left, right = anatomy.drape[-1]
        shadow = translucent("#000000", 0.55 if palette.theme.dark else 0.16)
        underfoot = (left - 8, anatomy.ground - 13, right - left + 16, 22)
        with sketch.upright():
            sketch.haze(QRectF(*(anatomy.floor or underfoot)), shadow)
    _draw_parts(sketch, anatomy.back, palette)
    return sketch


def outlines(part: bodies.BodyPart) -> list[QPainterPath]:
    """The paths of a body part, with its mirror image if it has one."""
    path = parse_path(part.path)
    if part.mirror == "pair":
        return [path, MIRROR.map(path)]
    return [symmetric(path) if part.mirror else path]


def draw_bone(
    sketch: Sketch, outline: str, start: Vector, end: Vector, material: Material, width: float = 1
) -> None:
    """Draw an outline stretched from one joint to the next. A negative width mirrors it."""
    with sketch.within(frame(start, unit(end - start))):
        sketch.barrel(QTransform.fromScale(width, abs(end - start) / 100).map(parse_path(outline)), material)


@lru_cache(maxsize=32)
def _trunk(body: str, side: str, palette: Palette) -> Sketch:
    anatomy = bodies.load(body)
    sketch = Sketch(anatomy.turn)
    _draw_parts(sketch, (part for part in anatomy.trunk if part.side in ("", side)), palette)
    return sketch


def _draw_parts(sketch: Sketch, parts: Iterable[bodies.BodyPart], palette: Palette) -> None:
    edge = palette.skin().edge
    for part in parts:
        for path in outlines(part):
            if part.tone == "line":
                sketch.line(path, translucent(edge, 0.6))
            elif part.tone == "dark":
                sketch.fill(path, translucent(edge, 0.85))
            else:
                sketch.dome(path, palette.skin(part.tone))


@lru_cache(maxsize=128)
def _limbs(pose: Pose, place: str, palette: Palette, *, over: bool) -> Sketch:
    anatomy, sketch = pose.anatomy, Sketch(pose.anatomy.turn)
    limbs = anatomy.arms if place == "hands" else anatomy.legs
    for index, joints in enumerate(pose.limbs(place)):
        width = -1 if index == 0 and not anatomy.profile else 1
        if over == limbs.over[index]:
            tone: SkinTone = "far" if anatomy.profile and not over else "skin"
            before_trunk = over and abs(joints[2].real) < _TRUNK_REACH and not anatomy.profile
            if before_trunk and not palette.monochrome:
                # A shadow and a lighter tone lift the forearm and hand off the trunk.
                shadow = tube(
                    [joint + 2j for joint in (*joints[1:3], between(joints[2], joints[3], 0.8))], 10
                )
                sketch.fill(shadow, translucent(palette.skin().edge, 0.4 if palette.theme.dark else 0.2))
            for joint, radius in zip(joints, limbs.joints, strict=False):
                sketch.dome(discs([joint], radius), palette.skin("joint" if tone == "skin" else tone))
            for bone, (start, end) in enumerate(pairwise(joints)):
                skin = palette.skin("near" if before_trunk and bone else tone)
                draw_bone(sketch, limbs.bones[bone], start, end, skin, width)
    return sketch


@lru_cache(maxsize=64)
def _coils(pose: Pose, palette: Palette) -> Sketch:
    anatomy, sketch, skin = pose.anatomy, Sketch(pose.anatomy.turn), palette.skin()
    points = spline(pose.limbs("hands")[0] + pose.limbs("feet")[0], _STEPS)
    radii = [radius.real for radius in spline(anatomy.arms.joints + anatomy.legs.joints, _STEPS)]
    sketch.solid(tube(points, radii), Material(skin.name, skin.shade, skin.light, skin.shade, skin.edge))
    # No gradient follows a curve, so ever narrower tubes, each nearer the light, stand in for one.
    for share, colour in (
        (0.78, skin.base),
        (0.5, translucent(skin.light, 0.35)),
        (0.26, translucent(skin.light, 0.5)),
    ):
        lit = [point - (0.4 + 0.5j) * (1 - share) * size for point, size in zip(points, radii, strict=True)]
        sketch.fill(tube(lit, [radius * share for radius in radii]), colour, bold=colour == skin.base)
    seams, diamonds = [], []
    distances = list(accumulate((abs(end - start) for start, end in pairwise(points)), initial=0.0))
    stops = spaced(points, 22)
    for count, (point, way) in enumerate(stops):
        along = way * radii[bisect(distances, (count + 0.5) / len(stops) * distances[-1])]
        seams.append(bow(point + along * 1j, point - along * 1j, along * 0.2, 4))
        diamonds.append([point + way * 11 + along * corner for corner in (0.36, 0.42j, -0.2, -0.42j)])
    sketch.fill(lines(*diamonds[:-1]), translucent(skin.edge, 0.24))
    sketch.line(lines(*seams), translucent(skin.edge, 0.55))
    return sketch
