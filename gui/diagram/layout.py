"""Where the figure and its labels go in a rectangle."""

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QTransform

from core.model.restraints import PLACES, TETHER
from core.views.figure import Figure, Opening
from gui.diagram import holds, labels
from gui.diagram.composition import Composition
from gui.diagram.geometry import to_qt
from gui.diagram.labels import Caption, LabelLines
from gui.diagram.posing import spots_of
from gui.diagram.wording import HOLD, detail_of, hold_title, title_of

_MARGIN = 4
_COLUMN_LINES = 6.2  # the width that labels would like, in line heights
_COLUMN_SHARE = 0.33  # and the most that they may take from the figure


class Callout(Struct, frozen=True):
    """A label, the place that it stands for, and the leader between them."""

    place: str
    opening: Opening | None  # set if the place is bare
    spots: list[QRectF]  # the one nearest the label comes first
    target: QPointF
    left: bool
    rect: QRectF
    lines: LabelLines

    @property
    def hint(self) -> QPointF | None:
        """The middle of the plus that stands for a bare place with no label at rest."""
        if not self.opening or self.opening.suggested:
            return None
        if self.place == TETHER:
            spot = self.spots[0]
            return QPointF(spot.center().x(), spot.top() + spot.height() * 0.3)
        return self.target + QPointF(-9 if self.left else 9, 0)


class Layout(Struct, frozen=True):
    """The figure's position and scale in a rectangle, and its labels."""

    origin: QPointF
    scale: float
    callouts: list[Callout]


def lay_out(figure: Figure, composition: Composition, rect: QRectF, font: QFont | None) -> Layout:
    """Fit a figure and its labels to a rectangle. With no font there are no labels."""
    box, room = QRectF(*composition.pose.anatomy.box), rect.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
    column = min(QFontMetricsF(font).height() * _COLUMN_LINES, room.width() * _COLUMN_SHARE) if font else 0
    scale = max(0.01, min((room.width() - 2 * column) / box.width(), room.height() / box.height()))
    origin = room.center() - box.center() * scale
    if font is None:
        return Layout(origin, scale, [])
    view = QTransform(scale, 0, 0, scale, origin.x(), origin.y())
    # Labels may come as close as this pose allows, though the scale leaves room for any.
    extent = composition.bounds
    for opening in figure.openings:
        if opening.at == TETHER:
            extent = extent.united(spots_of(composition.pose, TETHER)[0])
    art = view.mapRect(box.intersected(extent.adjusted(-8, 0, 8, 0)))
    left = QRectF(room.topLeft(), QPointF(art.left(), room.bottom()))
    right = QRectF(QPointF(art.right(), room.top()), room.bottomRight())
    callouts = _column(figure, composition, view, left, font, left=True)
    return Layout(origin, scale, callouts + _column(figure, composition, view, right, font, left=False))


def _captions(figure: Figure, place: str) -> tuple[list[Caption], Opening | None]:
    if place == HOLD:
        return [Caption(hold_title(figure), "whole body")] if figure.hold else [], None
    if marks := [mark for mark in figure.marks if mark.at == place]:
        return [
            Caption(title_of(mark), detail_of(mark), "secret" if mark.feigned else "text") for mark in marks
        ], None
    for opening in figure.openings:
        if opening.at == place:
            return [Caption(f"+ {opening.label.lstrip('+ ')}", opening.detail, "link", bold=False)], opening
    return [], None


def _aim(
    composition: Composition, view: QTransform, place: str, *, left: bool
) -> tuple[list[QRectF], QPointF]:
    if place == HOLD:
        return [], view.map(to_qt(holds.target(composition.pose.body) - 10))
    spots = [view.mapRect(spot) for spot in spots_of(composition.pose, place)][:: 1 if left else -1]
    if place in composition.targets:
        target = view.map(to_qt(composition.targets[place]))
        reach = QPointF(12, 30) * view.m11()
        spots.insert(0, QRectF(target - reach, target + reach))
    return spots, QPointF(spots[0].left() if left else spots[0].right(), spots[0].center().y())


def _column(
    figure: Figure, composition: Composition, view: QTransform, room: QRectF, font: QFont, *, left: bool
) -> list[Callout]:
    """Lay out one side's labels.

    Those shown only on hover get room too, so that nothing moves under the pointer.
    """
    on_left = (*composition.pose.anatomy.left, HOLD)
    said = {place: _captions(figure, place) for place in (*PLACES, HOLD) if (place in on_left) == left}
    aims = {place: _aim(composition, view, place, left=left) for place in said if said[place][0]}
    places = sorted(aims, key=lambda place: aims[place][1].y())
    blocks = labels.fit([said[place][0] for place in places], font, room.width() - 2, room.height())
    heights = [labels.height_of(block) for block in blocks]
    gap = min(labels.gap_for(font), max(0, room.height() - sum(heights)) / max(1, len(blocks)))
    wanted = [aims[place][1].y() - block[0].height / 2 for place, block in zip(places, blocks, strict=True)]
    tops = labels.spread(wanted, [height + gap for height in heights], room.top(), room.bottom())
    callouts = []
    for place, block, top, height in zip(places, blocks, tops, heights, strict=True):
        width = max(line.width for line in block)
        rect = QRectF(room.right() - 2 - width if left else room.left() + 2, top, width, height)
        callouts.append(Callout(place, said[place][1], *aims[place], left, rect, block))
    return callouts
