"""A figure as sketches, from back to front."""

from collections import Counter
from functools import lru_cache, reduce

from msgspec import Struct, structs
from PySide6.QtCore import QRectF

from core.model.restraints import PLACES, TETHER
from core.views.diagram.figure import Figure, Mark
from gui.diagram import holds, looks, mannequin
from gui.diagram.geometry import Vector
from gui.diagram.palette import Palette
from gui.diagram.posing import JOINING, Pose, pose_for
from gui.diagram.sketch import Sketch

_PLACE_ORDER = (TETHER, "body", "neck", "feet", "hands", "mouth", "eyes", "ears")
_LOOK_ORDER = {"straitjacket": -2, "link": -1, "hogtie": -1, "stocks": 1, "pillory": 1, "net": 2}


class Composition(Struct, frozen=True):
    """Every sketch of one figure in painting order, with what each belongs to."""

    pose: Pose
    sketches: tuple[Sketch, ...]
    body: tuple[Sketch, ...]  # those of the sketches that are the body itself
    owners: dict[Sketch, str]  # the place of each restraint's sketches
    targets: dict[str, Vector]  # where a label points, if not at its place

    @property
    def box(self) -> QRectF:
        """What to fit in the room: the body in any pose."""
        return QRectF(*self.pose.anatomy.box)

    @property
    def bounds(self) -> QRectF:
        return reduce(QRectF.united, (sketch.bounds for sketch in self.sketches))


def without_text(figure: Figure) -> Figure:
    """The figure with only what changes its art, to key caches."""
    marks = (
        structs.replace(mark, label="", where="", facts=(), tip="")
        for mark in figure.marks
        if mark.at in PLACES
    )
    return Figure(body=figure.body, marks=tuple(marks), hold=figure.hold, lying=figure.lying)


def compose(figure: Figure, palette: Palette) -> Composition:
    """Pose a figure and draw it as sketches. The result is cached."""
    return _compose(without_text(figure), palette)


def _implied(marks: tuple[Mark, ...]) -> dict[Mark, str]:
    """Add the wrist and ankle bonds that a link or hogtie is fixed to, each with the place that owns it."""
    joining = next((mark for mark in marks if mark.look in JOINING and mark.at != TETHER), None)
    if not joining:
        return {}
    look = "irons" if joining.look == "link" else "rope"
    taken = {mark.at for mark in marks if mark.look not in JOINING}
    return {
        structs.replace(joining, at=place, look=look, wear=0, jammed=False): joining.at
        for place in ("hands", "feet")
        if place not in taken
    }


@lru_cache(maxsize=64)
def _compose(figure: Figure, palette: Palette) -> Composition:
    implied = _implied(figure.marks)
    marks = (*figure.marks, *implied)
    pose = pose_for(figure.body, marks, lying=figure.lying)
    depths: Counter[tuple[str, int]] = Counter()
    arts = []
    for mark in sorted(marks, key=lambda mark: (_LOOK_ORDER.get(mark.look, 0), _PLACE_ORDER.index(mark.at))):
        # Only restraints of a kind are in each other's way: a rope goes over a jacket, not beside it.
        kind = mark.at, _LOOK_ORDER.get(mark.look, 0)
        arts.append(looks.draw(mark, _relevant(pose, mark), depths[kind], palette))
        depths[kind] += 1
    backdrop, body = mannequin.backdrop(pose.body, palette), mannequin.layers(pose, palette)
    hold = holds.draw(pose.body, figure.hold, palette) if figure.hold else ()
    sketches = (
        backdrop,
        *hold[:1],
        *(art.under for art in arts),
        *body,
        *(art.over for art in arts),
        *hold[1:],
    )
    return Composition(
        pose,
        tuple(sketch for sketch in sketches if sketch.shapes),
        (backdrop, *body),
        {sketch: implied.get(art.mark, art.mark.at) for art in arts for sketch in (art.under, art.over)},
        {art.mark.at: pose.anatomy.in_picture(art.target) for art in arts if art.target is not None},
    )


def _relevant(pose: Pose, mark: Mark) -> Pose:
    """The pose without the limbs that a mark does not touch, so that moving them leaves its art cached."""
    if mark.look in JOINING or mark.hangs_from:
        return pose
    if mark.at == "feet":
        return Pose(pose.body, legs=pose.legs)
    if mark.at in ("hands", "body") or mark.look in ("pillory", "contortion"):
        return structs.replace(pose, legs="rest")
    return Pose(pose.body)
