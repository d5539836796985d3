"""Restraints that take hold of the whole body by themselves: a web, iron bands and a living rope."""

from collections.abc import Sequence

from gui.diagram.geometry import Vector, between, bow, discs, lines, polygon, spline
from gui.diagram.looks import pieces
from gui.diagram.looks.art import Art
from gui.diagram.palette import translucent
from gui.diagram.posing import Grip, site_of

_RINGS = (0.16, 0.32, 0.49, 0.67, 0.86)  # how far along its spokes each thread of a web runs
_SPOKES = 12


def _turns(art: Art) -> list[Grip]:
    """The grips that a snare goes round: three along the trunk, or else two on each limb."""
    if art.site.place != "body":
        return [
            Grip(grip.at(0, along), grip.along, grip.radius) for grip in art.site.grips for along in (-6, 6)
        ]
    trunk = art.site.grips[0]
    stops = (-26, 0, 26) if art.pose.anatomy.profile else (-26, 2, 30)
    return [Grip(trunk.at(0, along), trunk.along, trunk.radius) for along in stops]


def bands(art: Art) -> None:
    """Draw riveted hoops, each a little askew, with one more across them."""
    sketch, material, turns = art.over, art.material, _turns(art)
    on_trunk = art.site.place == "body"
    if on_trunk:
        pieces.strap(sketch, pieces.wrap(turns[1], 0, 1, 24), material, 4)
    for number, turn in enumerate(turns):
        reach, tilt = turn.radius + 3, 1 + (0.09j if number % 2 else -0.07j)
        with sketch.within(Grip(turn.centre, turn.along * tilt / abs(tilt), reach).frame):
            sketch.barrel(pieces.band(reach, 11 if on_trunk else 7), material)
            sketch.dome(discs(pieces.along_band(reach, 3, 13), 1.7), material)
    art.weak_points = [turn.centre for turn in turns]


def coils(art: Art) -> None:
    """Draw a shining rope in a spiral, with one end rearing like a snake."""
    turns = _turns(art)
    slant = 9 if art.site.place == "body" else 3
    runs = [pieces.wrap(turn, 0, 1, slant) for turn in turns]
    end = turns[0].at(-turns[0].radius, -slant)
    out = -turns[0].along * -1j
    tail = spline([end, end + out * (13 + 3j), end + out * (15 + 19j), end + out * (27 + 27j)])
    for run in (*runs, tail):
        if not (art.palette.monochrome or art.material.dashed):
            art.over.line(lines(run), translucent(art.palette.glow, 0.3), 13)
        pieces.cord(art.over, run, art.material, 3.3)
    art.over.dome(discs([tail[-1]], 4.6), art.material)
    art.weak_points = [turn.centre for turn in turns]


def web(art: Art) -> None:
    """Draw an orb web over the whole body, or a small one round one place."""
    hub, material = site_of(art.pose, art.site.place).centre, art.material
    ends = _anchors(art, hub)
    colour = material.light if art.palette.theme.dark else material.edge
    colour = material.edge if material.dashed or art.palette.monochrome else colour
    if not (material.dashed or art.palette.monochrome):
        art.over.fill(polygon(_thread(hub, ends, _RINGS[-1])), translucent(material.base, 0.16))
    for half in range(2):  # a thumbnail has room for every other spoke
        spokes = lines(*((hub, end) for end in ends[half::2]))
        art.over.line(spokes, colour, 1.9, dashed=material.dashed, bold=not half)
    for number, share in enumerate(_RINGS):
        thread = lines(_thread(hub, ends, share))
        art.over.line(thread, colour, 1, dashed=material.dashed, bold=number == 3)
    art.weak_points = [between(hub, end, _RINGS[2]) for end in ends[::4]]


def _anchors(art: Art, hub: Vector) -> list[Vector]:
    """The outer end of each spoke, in order round the hub."""
    if art.site.place == "body":
        rows = art.pose.anatomy.drape
        left, right = min(row[1] for row in rows), max(row[2] for row in rows)
        top, bottom = rows[0][0], rows[-1][0]
        middle, tall = complex(left + right, top + bottom) / 2, (bottom - top) / 2
        wide = max((right - left) / 2 + 10, tall * 0.48)
    else:
        middle = hub
        wide = tall = max(abs(grip.centre - hub) + grip.radius for grip in art.site.grips) + 24
    ways = (1j ** (4 * (spoke + 0.5) / _SPOKES) for spoke in range(_SPOKES))
    return [middle + complex(way.real * wide, way.imag * tall) for way in ways]


def _thread(hub: Vector, ends: Sequence[Vector], share: float) -> list[Vector]:
    """The points of one thread of a web, which goes round the hub and sags between the spokes."""
    knots = [between(hub, end, share) for end in ends]
    spans = zip(knots, (*knots[1:], knots[0]), strict=True)
    return [point for a, b in spans for point in bow(a, b, (hub - between(a, b)) * 0.08, 5)]
