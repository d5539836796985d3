"""Where the boxes and tiles of the board lie. It is all arithmetic, so no row is ever measured."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize

from core.views.scene import NO_CELL

_PADDING = 5  # inside a box
_GAP = 4  # between tiles
_BETWEEN = 8  # boxes
# In lines of text.
_NARROWEST = 14
_SHORTEST, _TALLEST = 3.2, 7.5


class Box(NamedTuple):
    """One cell, or the place of those in none."""

    cell: str
    first: int  # the model's row for its head, which its tiles follow
    tiles: int
    rect: QRect
    head: QRect


class Arrangement:
    """Boxes one below another, each a head over a grid of tiles. Tiles grow as tall as the room allows."""

    def __init__(self, groups: Mapping[str, Sequence[str]], room: QSize, line: int) -> None:
        inner = room.width() - 2 * _PADDING + _GAP
        self.columns = max(inner // (_NARROWEST * line), 1)
        heads = {cell: line + 10 if cell == NO_CELL else 2 * line + 14 for cell in groups}
        rows = {cell: -(-len(ids) // self.columns) for cell, ids in groups.items()}
        feet = {cell: _PADDING - _GAP if rows[cell] else 0 for cell in groups}
        spare = room.height() - sum(heads.values()) - sum(feet.values()) - _BETWEEN * (len(groups) - 1)
        fitting = spare // max(sum(rows.values()), 1)
        height = min(max(fitting, round(_SHORTEST * line) + _GAP), round(_TALLEST * line))
        self._step = QSize(max(inner // self.columns, 1), height)
        self.boxes: list[Box] = []
        top = first = 0
        for cell, ids in groups.items():
            rect = QRect(0, top, room.width(), heads[cell] + rows[cell] * height + feet[cell])
            if cell == NO_CELL:  # it takes what room is left, to be easy to drop on
                rect.setBottom(max(rect.bottom(), room.height() - 1))
            self.boxes.append(Box(cell, first, len(ids), rect, QRect(0, top, room.width(), heads[cell])))
            top, first = top + rect.height() + _BETWEEN, first + 1 + len(ids)
        self.height = top - _BETWEEN

    def _number_at(self, y: int) -> int:
        return max(bisect_right(self.boxes, y, key=lambda box: box.rect.top()) - 1, 0)

    def _box_of(self, row: int) -> Box:
        return self.boxes[bisect_right(self.boxes, row, key=lambda box: box.first) - 1]

    def box_at(self, point: QPoint) -> Box | None:
        box = self.boxes[self._number_at(point.y())]
        return box if box.rect.contains(point) else None

    def boxes_in(self, area: QRect) -> list[Box]:
        return self.boxes[self._number_at(area.top()) : self._number_at(area.bottom()) + 1]

    def rect_of(self, row: int) -> QRect:
        """Where a row of the model lies."""
        box = self._box_of(row)
        if row == box.first:
            return QRect(box.head)
        down, across = divmod(row - box.first - 1, self.columns)
        corner = QPoint(
            _PADDING + across * self._step.width(), box.head.bottom() + 1 + down * self._step.height()
        )
        return QRect(corner, self._step - QSize(_GAP, _GAP))

    def tiles_in(self, box: Box, area: QRect) -> range:
        """The rows of the box's tiles that are level with an area."""
        upper, lower = (
            (y - box.head.bottom() - 1) // self._step.height() for y in (area.top(), area.bottom())
        )
        start, stop = max(upper, 0) * self.columns, min((lower + 1) * self.columns, box.tiles)
        return range(box.first + 1 + start, box.first + 1 + stop)

    def rows_in(self, area: QRect) -> Iterator[int]:
        """The rows, of heads and of tiles, that touch an area."""
        for box in self.boxes_in(area):
            rows = (box.first, *self.tiles_in(box, area))
            yield from (row for row in rows if self.rect_of(row).intersects(area))

    def row_at(self, point: QPoint) -> int | None:
        """The row of the tile at a point. The rest of a box counts as its head."""
        box = self.box_at(point)
        return next(self.rows_in(QRect(point, point)), box.first) if box else None

    def below(self, row: int) -> int:
        """The row under this one. Past the end, it may be none of the model's."""
        box = self._box_of(row)
        last = box.first + box.tiles
        if row == box.first:
            return row + 1
        lowest = self.rect_of(row).top() == self.rect_of(last).top()
        return last + 1 if lowest else min(row + self.columns, last)

    def above(self, row: int) -> int:
        """The row over this one. Before the start, it is negative."""
        box = self._box_of(row)
        return row - 1 if row == box.first else max(row - self.columns, box.first)
