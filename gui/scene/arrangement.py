"""Where the boxes and tiles of the board lie. It is all arithmetic, so no row is ever measured."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize

from core.views.scene import NO_CELL

_PADDING = 5  # inside a box
_GAP = 4  # between tiles
_BETWEEN = 8  # boxes
# In lines of text.
_ROOMY, _NARROWEST = 14, 10  # a tile's width
_SHORTEST, _TALLEST = 3.2, 7.5


class Box(NamedTuple):
    """The area of the board for one cell, or for the characters in no cell."""

    cell: str
    first: int  # the model's row for its head, which its tiles follow
    tiles: int
    rect: QRect
    head: QRect
    columns: int
    step: QSize  # from one tile to the next


def _stacked(
    groups: Mapping[str, Sequence[str]], room: QSize, line: int, abreast: int, columns: int
) -> list[Box]:
    """Stack the cells so many `abreast`, over the box of those in no cell. Tiles are as tall as fits."""
    cells = [cell for cell in groups if cell != NO_CELL]
    shelves = [*(cells[start : start + abreast] for start in range(0, len(cells), abreast)), [NO_CELL]]
    across = {cell: columns * abreast if cell == NO_CELL else columns for cell in groups}
    rows = [max(-(-len(groups[cell]) // across[cell]) for cell in shelf) for shelf in shelves]
    heads = [line + 10 if shelf == [NO_CELL] else 2 * line + 14 for shelf in shelves]
    feet = [_PADDING - _GAP if count else 0 for count in rows]
    spare = room.height() - sum(heads) - sum(feet) - _BETWEEN * (len(shelves) - 1)
    height = min(max(spare // max(sum(rows), 1), round(_SHORTEST * line) + _GAP), round(_TALLEST * line))
    boxes: list[Box] = []
    top = first = 0
    for shelf, count, head, foot in zip(shelves, rows, heads, feet, strict=True):
        pitch = (room.width() + _BETWEEN) // (1 if shelf == [NO_CELL] else abreast)
        for number, cell in enumerate(shelf):
            rect = QRect(number * pitch, top, pitch - _BETWEEN, head + count * height + foot)
            if cell == NO_CELL:  # it takes what room is left, to be easy to drop on
                rect.setBottom(max(rect.bottom(), room.height() - 1))
            step = QSize(max((rect.width() - 2 * _PADDING + _GAP) // across[cell], 1), height)
            title = QRect(rect.left(), top, rect.width(), head)
            boxes.append(Box(cell, first, len(groups[cell]), rect, title, across[cell], step))
            first += 1 + len(groups[cell])
        top = boxes[-1].rect.bottom() + 1 + _BETWEEN
    return boxes


def _layouts(groups: Mapping[str, Sequence[str]], room: QSize, line: int) -> Iterator[list[Box]]:
    """Yield the possible layouts, roomiest first.

    Boxes of the whole width come before cells side by side, and then both come again with narrow tiles.
    """
    fullest = max(1, *map(len, groups.values()))
    for narrowest in (_ROOMY, _NARROWEST):
        columns = max((room.width() - 2 * _PADDING + _GAP) // (narrowest * line), 1)
        yield _stacked(groups, room, line, 1, min(columns, fullest))
        yield _stacked(groups, room, line, columns, 1)


class Arrangement:
    """Boxes that are each a head over a grid of tiles, laid out to need no scrolling if that can be done."""

    def __init__(self, groups: Mapping[str, Sequence[str]], room: QSize, line: int) -> None:
        layouts = _layouts(groups, room, line)
        roomiest = next(layouts)
        fitting = (boxes for boxes in chain([roomiest], layouts) if boxes[-1].rect.bottom() < room.height())
        self.boxes = next(fitting, roomiest)
        self.height = self.boxes[-1].rect.bottom() + 1

    def _box_of(self, row: int) -> Box:
        return self.boxes[bisect_right(self.boxes, row, key=lambda box: box.first) - 1]

    def box_at(self, point: QPoint) -> Box | None:
        return next((box for box in self.boxes_in(QRect(point, point)) if box.rect.contains(point)), None)

    def boxes_in(self, area: QRect) -> list[Box]:
        """The boxes that are level with an area."""
        start = bisect_left(self.boxes, area.top(), key=lambda box: box.rect.bottom())
        return self.boxes[start : bisect_right(self.boxes, area.bottom(), key=lambda box: box.rect.top())]

    def rect_of(self, row: int) -> QRect:
        """The rectangle of one of the model's rows."""
        box = self._box_of(row)
        if row == box.first:
            return QRect(box.head)
        down, across = divmod(row - box.first - 1, box.columns)
        corner = QPoint(_PADDING + across * box.step.width(), 1 + down * box.step.height())
        return QRect(box.head.bottomLeft() + corner, box.step - QSize(_GAP, _GAP))

    def tiles_in(self, box: Box, area: QRect) -> range:
        """The rows of the box's tiles that are level with an area."""
        upper, lower = ((y - box.head.bottom() - 1) // box.step.height() for y in (area.top(), area.bottom()))
        start, stop = max(upper, 0) * box.columns, min((lower + 1) * box.columns, box.tiles)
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
        return last + 1 if lowest else min(row + box.columns, last)

    def above(self, row: int) -> int:
        """The row over this one. Before the start, it is negative."""
        box = self._box_of(row)
        return row - 1 if row == box.first else max(row - box.columns, box.first)
