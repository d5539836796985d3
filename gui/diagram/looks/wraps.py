"""Restraints that cover the body: the straitjacket, the net and the contorting harness."""

from collections.abc import Sequence

from gui.diagram import mannequin
from gui.diagram.geometry import Vector, between, discs, lines, slab, spline
from gui.diagram.looks import pieces
from gui.diagram.looks.art import Art
from gui.diagram.posing import Grip, anchored_grip, site_of

_MESH = 13  # half the width of a hole in a net


def straitjacket(art: Art) -> None:
    """Draw a jacket over the trunk and arms, or a belted sleeve at any other place."""
    anatomy, sketch = art.pose.anatomy, art.over
    if art.site.place not in ("body", "hands"):
        for grip in art.site.grips:
            _sleeve(art, grip, 22)
        return
    chest = anchored_grip(art.pose, "body")
    art.weak_points = [chest.at(-chest.radius / 2, -20), chest.at(chest.radius / 2, 12)]
    if anatomy.jacket:
        for outline in mannequin.outlines(anatomy.jacket):
            sketch.dome(outline, art.material)
        for along in (-22, 0, 22) if anatomy.profile else (-30, -12):
            _belt(art, chest, along)
    else:
        _sleeve(art, chest, 58)
    if art.pose.arms == "crossed" and "crossed" in anatomy.arms.poses:
        _folded_arms(art)
    else:
        for grip in site_of(art.pose, "hands").grips:
            _sleeve(art, grip, 36)


def _folded_arms(art: Art) -> None:
    arms, leather = art.pose.limbs("hands"), art.palette.material("leather")
    for shoulder, elbow, *_ in arms:
        _padded_limb(art, shoulder, elbow, 13, 11)
    for _, elbow, _, fingertips in arms:
        _padded_limb(art, elbow, fingertips, 11, 8)
    middle = between(arms[0][2], arms[1][2])
    pieces.strap(art.over, (middle - 20j, middle + 52j), leather, 4)
    pieces.buckle(art.over, middle + 30j, art.palette.material("chrome"), 12)


def _padded_limb(art: Art, start: Vector, end: Vector, wide: float, narrow: float) -> None:
    cap = 130 / abs(end - start)
    outline = (
        f"M {-wide} 0 C {-wide} {-wide * cap} {wide} {-wide * cap} {wide} 0 L {narrow} 100 "
        f"C {narrow} {100 + narrow * cap} {-narrow} {100 + narrow * cap} {-narrow} 100 Z"
    )
    mannequin.draw_bone(art.over, outline, start, end, art.material)


def _sleeve(art: Art, grip: Grip, length: float) -> None:
    with art.over.within(grip.frame):
        art.over.barrel(slab(0, 2 * grip.radius + 8, length, 6), art.material)
    for along in (-0.3, 0, 0.3) if length > 40 else (0,):
        _belt(art, grip, along * length)


def _belt(art: Art, grip: Grip, along: float) -> None:
    points = pieces.wrap(grip, along, 1)
    pieces.strap(art.over, points, art.palette.material("leather"))
    pieces.buckle(art.over, points[len(points) // 2], art.palette.material("chrome"))


def net(art: Art) -> None:
    """Draw a weighted net over the whole body, or a bag of netting round one place."""
    rows = art.pose.anatomy.drape if art.site.place == "body" else _bag(art.site.grips)
    lefts = spline([complex(left, y) for y, left, _ in rows], 12)
    rights = spline([complex(right, y) for y, _, right in rows], 12)
    down = max(4, round((rows[-1][0] - rows[0][0]) / _MESH / 1.35))
    across = 2 * max(3, round(max(right - left for _, left, right in rows) / _MESH / 2))

    def node(row: int, column: int) -> Vector:
        index, share = round(row / down * (len(lefts) - 1)), column / across
        return between(lefts[index], rights[index], share) + 20j * share * (1 - share) * (2 * row / down - 1)

    strands = [
        [node(row, start + slope * row) for row in range(down + 1) if 0 <= start + slope * row <= across]
        for slope in (-1, 1)
        for start in range(-2 * down, across + 2 * down, 2)
    ]
    strands, material = [strand for strand in strands if len(strand) > 1], art.material
    colour = material.base if art.palette.theme.dark else material.shade
    colour = material.edge if material.dashed or art.palette.monochrome else colour
    for third in range(3):  # a thumbnail has room for one strand in three
        art.over.line(lines(*strands[third::3]), colour, 1.4, dashed=material.dashed, bold=not third)
    hem = [node(down, column) for column in range(across + 1)]
    crown = [node(0, column) for column in range(across + 1)]
    art.over.line(
        lines([*lefts[::-1], *crown, *rights, *hem[::-1]]), colour, 2, dashed=material.dashed, bold=True
    )
    for weight in hem[::2]:
        art.over.dome(discs([weight + 1j], 3.6), art.palette.material("iron"))


def _bag(grips: Sequence[Grip]) -> list[tuple[float, float, float]]:
    """Rows like those of a body's drape, for a net round one place."""
    reach = max(grip.radius for grip in grips) + 12
    xs, ys = [grip.centre.real for grip in grips], [grip.centre.imag for grip in grips]
    left, right, top, bottom = min(xs) - reach, max(xs) + reach, min(ys) - 22, max(ys) + 22
    return [(top, left + 9, right - 9), ((top + bottom) / 2, left, right), (bottom, left + 4, right - 4)]


def contortion(art: Art) -> None:
    """Draw taut straps between distant parts of the body, with marks of strain."""
    sketch, brass, grips = art.over, art.palette.material("brass"), art.site.grips
    if art.site.place == "body":
        grips = (anchored_grip(art.pose, "body"), *site_of(art.pose, "hands").grips)
    elif len(grips) == 1:
        grips = (*grips, anchored_grip(art.pose, "body"))
    for grip in grips[1:]:
        pieces.strap(sketch, (grips[0].centre, grip.centre), art.material)
        pieces.buckle(sketch, between(grips[0].centre, grip.centre), brass)
    for grip in grips:
        pieces.strap(sketch, pieces.wrap(grip), art.material, 4.2)
        sketch.dome(discs([pieces.wrap(grip)[3]], 3), brass)
    grip = grips[0]
    for side in (-1, 1):
        zigzag = ((8, -3), (13, -11), (15, -4), (21, -13))
        bolts = ([grip.at(side * (grip.radius + out), up * along) for out, along in zigzag] for up in (-1, 1))
        sketch.line(lines(*bolts), art.palette.tone("secret" if art.material.dashed else "danger"), 1.6)
