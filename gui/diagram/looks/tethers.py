"""A tether: the bond that it hangs from, its line, and the post at its other end, unless someone is there."""

from collections.abc import Sequence

from gui.diagram.geometry import Vector, bow, discs, frame, ring, slab
from gui.diagram.looks import bonds, pieces
from gui.diagram.looks.art import Art
from gui.diagram.posing import POST_HEIGHT, site_of


def tether(art: Art, bond: bonds.Bond | None) -> None:
    """Draw a leash. A look that has no line of its own gets a strap of its material."""
    anatomy, iron = art.pose.anatomy, art.palette.material("iron")
    top = complex(anatomy.post, anatomy.ground - POST_HEIGHT)
    if not art.mark.to_someone:
        with art.under.upright(), art.under.within(frame(top)):
            _post(art)
    eye = (top + 21j) / anatomy.in_picture(1)  # in the body's own axes
    grips = site_of(art.pose, art.mark.hangs_from).grips if art.mark.hangs_from else art.site.grips
    grip = min(grips, key=lambda grip: abs(grip.centre - eye))
    start = grip.edge(eye, 6 if art.mark.hangs_from else 0)
    inward = -1 if anatomy.post > 0 else 1
    slack = {"tight": 0, "bar": 0, "loose": 1.8}.get(art.mark.style, 1) + art.depth * 0.6
    points = bow(start, eye, slack * (inward * 8 + 22j), 16)
    if art.mark.style == "bar":
        pieces.rod(art.over, start, eye, art.material, 2.8)
    else:
        (bond.run if bond else _strap_run)(art, points)
    art.over.solid(ring(eye - 1j, 7.5, 2.8), iron)
    if art.mark.hangs_from:
        art.over.solid(ring(start, 6, 2.6), iron)
    elif bond:
        bond.fasten(art, grip)
    else:
        _strap_run(art, pieces.wrap(grip))
    art.weak_points = [points[len(points) // 2]]


def _strap_run(art: Art, points: Sequence[Vector]) -> None:
    pieces.strap(art.over, points, art.material, 2.8)


def _post(art: Art) -> None:
    iron, wood = art.palette.material("iron"), art.palette.material("wood")
    art.under.barrel(slab(POST_HEIGHT / 2 * 1j, 14, POST_HEIGHT, 3), wood)
    art.under.dome(discs([1j], 7, 3), wood)
    art.under.barrel(pieces.band(7.6, 6, 12), iron)
    art.under.barrel(slab((POST_HEIGHT - 2) * 1j, 22, 6, 2), iron)
