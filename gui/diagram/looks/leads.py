"""Lines that run from one place to another: the link, the hogtie and the tether."""

from collections.abc import Sequence

from gui.diagram.geometry import Vector, between, bow, discs, frame, ring, slab, unit
from gui.diagram.looks import bonds, pieces
from gui.diagram.looks.art import Art
from gui.diagram.posing import site_of

POST_HEIGHT = 84


def _ends(art: Art) -> tuple[Vector, Vector]:
    top = site_of(art.pose, "hands") if art.mark.at in ("body", "feet") else art.site
    feet = site_of(art.pose, "feet")
    return top.centre + top.sag, feet.centre + feet.sag


def _point_at(art: Art, points: Sequence[Vector]) -> None:
    art.target = points[len(points) * 2 // 5]
    art.weak_points = [art.target]


def link(art: Art) -> None:
    """Draw a chain from the wrists to the ankles."""
    start, end = _ends(art)
    points = bow(start, end, 4 + 14j + 9 * art.depth)
    pieces.chain(art.over, points, art.material)
    for at in (start, end):
        art.over.solid(ring(at + 3j, 6.5, 2.8), art.material)
    _point_at(art, points)


def hogtie(art: Art) -> None:
    """Draw a taut, doubled rope from the wrists to the ankles, wrapped at the middle."""
    start, end = _ends(art)
    middle, way = between(start, end), unit(end - start)
    for side in (-1j, 1j):
        for tip in (start, end):
            pieces.cord(art.over, (tip + way * side * 6, middle + way * side * 2.4), art.material)
    for along in (-7.5, -2.5, 2.5, 7.5):
        pieces.cord(art.over, (middle + way * (along - 5j), middle + way * (along + 5j)), art.material)
    _point_at(art, bow(start, end, 0))


def _strap_run(art: Art, points: Sequence[Vector]) -> None:
    pieces.strap(art.over, points, art.material, 2.8)


def tether(art: Art, bond: bonds.Bond | None) -> None:
    """Draw a leash to a post. A look that has no line of its own gets a strap of its material."""
    anatomy, grip, iron = art.pose.anatomy, art.site.grips[0], art.palette.material("iron")
    top = complex(anatomy.post, anatomy.ground - POST_HEIGHT)
    with art.under.within(frame(top)):
        wood = art.palette.material("wood")
        art.under.barrel(slab(POST_HEIGHT / 2 * 1j, 14, POST_HEIGHT, 3), wood)
        art.under.dome(discs([1j], 7, 3), wood)
        art.under.barrel(pieces.band(7.6, 6, 12), iron)
        art.under.barrel(slab((POST_HEIGHT - 2) * 1j, 22, 6, 2), iron)
    eye, start = top + 21j, grip.edge(top)
    inward = -1 if anatomy.post > 0 else 1
    slack = {"tight": 0, "bar": 0, "loose": 1.8}.get(art.mark.style, 1) + art.depth * 0.6
    points = bow(start, eye, slack * (inward * 8 + 22j), 16)
    if art.mark.style == "bar":
        pieces.rod(art.over, start, eye, art.material, 2.8)
    else:
        (bond.run if bond else _strap_run)(art, points)
    art.over.solid(ring(eye - 1j, 7.5, 2.8), iron)
    if bond:
        bond.fasten(art, grip)
    else:
        _strap_run(art, pieces.wrap(grip))
    art.weak_points = [points[len(points) // 2]]
