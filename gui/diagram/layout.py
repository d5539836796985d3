"""Where the figure and its labels go in a rectangle."""

from msgspec import Struct, field, structs
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QTransform

from core.model.restraints import PLACES, TETHER
from core.model.words import lowered, raised
from core.views.diagram.figure import Figure, Mark, Opening
from gui.diagram import holds, labels
from gui.diagram.composition import Composition
from gui.diagram.geometry import to_qt
from gui.diagram.labels import Caption, LabelLines
from gui.diagram.posing import spots_of
from gui.diagram.wording import HOLD, detail_of, hold_title, title_of

_MARGIN = 4
_COLUMN_LINES = 6.2  # the width that labels would like, in line heights
_COLUMN_SHARE = 0.33  # and the most that they may take from the figure
_LEADER_GAP = 0.35  # between a label and an upright leader, in line heights


class Callout(Struct, frozen=True):
    """A label, the place that it stands for, and the leader between them."""

    place: str
    opening: Opening | None  # set if the place is bare
    spots: list[QRectF]  # the one nearest the label comes first
    target: QPointF
    outward: QPointF  # the way from the target out of the body
    captions: list[Caption]  # none where a plus stands for the place
    # The captions as they are laid out.
    lines: LabelLines = ()
    rect: QRectF = field(default_factory=QRectF)
    left: bool = False  # the label is to the left of its leader

    @property
    def hint(self) -> QPointF | None:
        """The middle of the plus that stands for a bare place with no label."""
        if self.captions:
            return None
        if self.place == TETHER:
            return self.spots[0].center()
        return self.target + self.outward * 9


class Layout(Struct, frozen=True):
    """The figure's position and scale in a rectangle, and its labels."""

    origin: QPointF
    scale: float
    callouts: list[Callout]


def lay_out(figure: Figure, composition: Composition, rect: QRectF, font: QFont | None) -> Layout:
    """Fit a figure and its labels to a rectangle. With no font there are no labels.

    They go on either side of a body that stands, and above and below one that is lying.
    """
    box, room = composition.box, rect.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
    lying = composition.pose.anatomy.floor is not None
    wanted = QFontMetricsF(font).height() * _COLUMN_LINES if font else 0
    across = 0 if lying else min(wanted, room.width() * _COLUMN_SHARE)
    down = min(wanted, room.height() * _COLUMN_SHARE) if lying else 0
    fits = (room.width() - 2 * across) / box.width(), (room.height() - 2 * down) / box.height()
    scale = max(0.01, min(fits))
    origin = room.center() - box.center() * scale
    if font is None:
        return Layout(origin, scale, [])
    view = QTransform(scale, 0, 0, scale, origin.x(), origin.y())
    # Labels may come as close as this pose allows, though the scale leaves room for any.
    extent = composition.bounds
    for opening in figure.openings:
        if opening.at == TETHER:
            extent = extent.united(spots_of(composition.pose, TETHER)[0])
    art = view.mapRect(box.intersected(extent.adjusted(-8, -8, 8, 8)))
    first, second = (_callouts_on_side(figure, composition, view, left=left) for left in (True, False))
    callouts = [each for each in (*first, *second) if not each.captions]
    first, second = ([each for each in side if each.captions] for side in (first, second))
    if lying:
        below = QRectF(QPointF(room.left(), art.bottom()), room.bottomRight())
        above = QRectF(room.topLeft(), QPointF(room.right(), art.top()))
        callouts += _above_or_below(first, below, font, below=True)
        callouts += _above_or_below(second, above, font, below=False)
    else:
        left = QRectF(room.topLeft(), QPointF(art.left(), room.bottom()))
        right = QRectF(QPointF(art.right(), room.top()), room.bottomRight())
        callouts += _column(first, left, font, left=True) + _column(second, right, font, left=False)
    return Layout(origin, scale, callouts)


def _caption(mark: Mark) -> Caption:
    """A mark's label. That of a tether leads with whoever or whatever is at its far end."""
    if mark.at == TETHER and mark.where:
        mark = structs.replace(mark, label=raised(mark.where), where=lowered(title_of(mark)))
    return Caption(title_of(mark), detail_of(mark), "secret" if mark.feigned else "text")


def _captions(figure: Figure, place: str) -> tuple[list[Caption], Opening | None]:
    if place == HOLD:
        return [Caption(hold_title(figure), "whole body")] if figure.hold else [], None
    if marks := [mark for mark in figure.marks if mark.at == place]:
        return [_caption(mark) for mark in marks], None
    opening = next((opening for opening in figure.openings if opening.at == place), None)
    if opening and opening.suggested:
        return [Caption(f"+ {opening.label}", "", "link", bold=False)], opening
    return [], opening


def _callouts_on_side(
    figure: Figure, composition: Composition, view: QTransform, *, left: bool
) -> list[Callout]:
    """The callouts on one side of the body, before their labels are laid out."""
    anatomy, found = composition.pose.anatomy, []
    side = 1 if left else -1
    outward = QPointF(0, side) if anatomy.floor else QPointF(-side, 0)
    for place in (*PLACES, HOLD):
        captions, opening = _captions(figure, place)
        if not (captions or opening) or (place in (*anatomy.left, HOLD)) != left:
            continue
        if place == HOLD:
            spots, target = [], view.map(to_qt(holds.target(composition.pose.body)))
        else:
            spots = [view.mapRect(spot) for spot in spots_of(composition.pose, place)][::side]
            if place in composition.targets:
                line = QRectF(-30, -12, 60, 24) if anatomy.floor else QRectF(-12, -30, 24, 60)
                spots.insert(0, view.mapRect(line.translated(to_qt(composition.targets[place]))))
            edge = QPointF(outward.x() * spots[0].width() / 2, outward.y() * spots[0].height() / 2)
            target = spots[0].center() + edge
        found.append(Callout(place, opening, spots, target, outward, captions))
    return found


def _gap(heights: list[float], room: QRectF, font: QFont) -> float:
    return min(labels.gap_for(font), max(0, room.height() - sum(heights)) / max(1, len(heights)))


def _column(unplaced: list[Callout], room: QRectF, font: QFont, *, left: bool) -> list[Callout]:
    """Lay out the labels on one side of a body that stands, each as nearly level with its place as can be."""
    unplaced = sorted(unplaced, key=lambda each: each.target.y())
    widths = [room.width() - 2] * len(unplaced)
    blocks = labels.fit([each.captions for each in unplaced], font, widths, room.height())
    heights = [labels.height_of(block) for block in blocks]
    gap = _gap(heights, room, font)
    wanted = [each.target.y() - block[0].height / 2 for each, block in zip(unplaced, blocks, strict=True)]
    tops = labels.without_overlap(wanted, [height + gap for height in heights], room.top(), room.bottom())
    callouts = []
    for each, block, top, height in zip(unplaced, blocks, tops, heights, strict=True):
        width = max(line.width for line in block)
        rect = QRectF(room.right() - 2 - width if left else room.left() + 2, top, width, height)
        callouts.append(structs.replace(each, lines=block, rect=rect, left=left))
    return callouts


def _above_or_below(unplaced: list[Callout], room: QRectF, font: QFont, *, below: bool) -> list[Callout]:
    """Lay out the labels above or below a body that is lying, on upright leaders.

    The nearer a place is to either end, the taller its leader, so that no label crosses one.
    """
    unplaced = sorted(unplaced, key=lambda each: -abs(each.target.x() - room.center().x()))
    clear, start, end = QFontMetricsF(font).height() * _LEADER_GAP, room.left(), room.right()
    leftward, widths = [], []
    for across in (each.target.x() for each in unplaced):
        leftward.append(across - start > end - across)
        widths.append(max(across - start, end - across) - 2 * clear)
        start, end = (start, across) if across > room.center().x() else (across, end)
    blocks = labels.fit([each.captions for each in unplaced], font, widths, room.height())
    heights = [labels.height_of(block) for block in blocks]
    gap, away, callouts = _gap(heights, room, font), 0.0, []
    for each, block, height, left in reversed(list(zip(unplaced, blocks, heights, leftward, strict=True))):
        width, across = max(line.width for line in block), each.target.x()
        top = room.top() + away + gap if below else room.bottom() - away - gap - height
        rect = QRectF(across - clear - width if left else across + clear, top, width, height)
        callouts.append(structs.replace(each, lines=block, rect=rect, left=left))
        away += height + gap
    return callouts
