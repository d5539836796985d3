"""Fitting the cards to the window.

Who is where decides which column a card is in, so that it holds its place as bonds come and go. What
the cards say decides only the size of type, which is the largest at which all of it fits.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, product
from math import ceil
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QRectF, QSizeF

from core.views.public import PublicView
from gui.players.cards import Card, Group, Paragraph, groups_of, headline
from gui.players.typeface import Typeface, lines_of, width_of

_SIZES = (25, 28, 32, 36, 40, 44)  # as so many to the height of the window. The last is still readable
LOG_LINES = 4
_BRIEF_CARDS = 6  # to a column
_USUAL_LINES = {"heading": 2, "full": 11, "brief": 3}  # which a crowd's columns allow for
# In sizes of type.
_NARROWEST = {"heading": 0, "full": 18, "brief": 12}  # of a column, and so also its share of the width
_FIGURE, _DOOR = 2.8, 2  # the least width of a picture
_PAGE_NUMBER = 9


class Box(NamedTuple):
    """A card with its words wrapped, and where it goes."""

    card: Card
    lines: tuple[Paragraph, ...]
    indent: float  # of the words, which leaves room for the picture
    rect: QRectF


class Arrangement(NamedTuple):
    """Everything that the player window paints, with its position."""

    typeface: Typeface
    area: QRectF  # within the margins
    head: list[tuple[QRectF, Paragraph]]
    foot: list[Paragraph]  # the last lines of the log
    pages: list[list[Box]]


Column = Sequence[Card]
Page = Sequence[Column]
T = TypeVar("T")


def arrange(view: PublicView, size: QSizeF, family: str) -> Arrangement:
    """Lay the view out in the largest type that fits.

    If even the smallest is too large, the penalties are left out, and after that the cards run on to more
    pages.
    """
    height = min(size.height(), size.width() * 9 / 16)
    frames = [_frame(view, size, Typeface(family, round(height / share))) for share in _SIZES]
    smallest, most_room = frames[-1]
    for plan in _page_plans(view, smallest.typeface, most_room):
        for frame, room in frames:
            pages = [_placed(page, frame.typeface, room) for page in plan]
            if all(_fits(box, frame.typeface, room) for page in pages for box in page):
                return frame._replace(pages=pages)
    return smallest._replace(pages=pages)


def _frame(view: PublicView, size: QSizeF, typeface: Typeface) -> tuple[Arrangement, QRectF]:
    """Lay out the head and the foot of the window. Returns them, and the room that they leave."""
    gap, line = typeface.gap, typeface.line
    area = QRectF(2 * gap, gap, size.width() - 4 * gap, size.height() - 2 * gap)
    clock, *news = headline(view)
    indent = width_of(clock.text, typeface, clock.bold) + 4 * gap
    beside = QRectF(
        area.left() + indent, area.top(), area.width() - indent - _PAGE_NUMBER * typeface.size, line
    )
    lines = [line for each in news for line in lines_of(each, typeface, beside.width())]
    head = [(QRectF(area.topLeft(), QSizeF(indent, line)), clock)]
    head += ((beside.translated(0, row * line), each) for row, each in enumerate(lines))
    room = area.adjusted(0, max(len(lines), 1) * line + gap, 0, -LOG_LINES * line - gap)
    foot = _foot(view, typeface, area.width() - 2 * typeface.size)
    return Arrangement(typeface, area, head, foot, []), room


def _foot(view: PublicView, typeface: Typeface, width: float) -> list[Paragraph]:
    """The newest line of the log, and before it any that there is room for whole."""
    foot: list[Paragraph] = []
    for entry in reversed(view.log):
        lines = lines_of(Paragraph(entry.text, "muted" if foot else "text"), typeface, width)
        if not foot and len(lines) > LOG_LINES:
            *whole, last = lines[:LOG_LINES]
            return [*whole, last._replace(text=f"{last.text} …")]
        if len(foot) + len(lines) > LOG_LINES:
            break
        foot[:0] = lines
    return foot


def _page_plans(view: PublicView, typeface: Typeface, room: QRectF) -> Iterator[Sequence[Page]]:
    """The ways to deal out the cards, best first. `typeface` is the smallest."""
    whole, short = groups_of(view), groups_of(view, penalties=False)
    across = room.width() / typeface.size
    for full_cards, groups in product((1, 2), (whole, short)):
        page = [column for group in groups for column in _columns_of(group, full_cards)]
        if sum(map(_least_width, page)) <= across:
            yield [page]
    for count in range(max(1, int(across / _NARROWEST["full"])), 0, -1):
        width = (room.width() + typeface.gap) / count - typeface.gap
        yield _batches(list(_flowing_columns(whole, typeface, QSizeF(width, room.height()))), count)


def _batches(things: list[T], size: int) -> list[list[T]]:
    return [things[start : start + size] for start in range(0, len(things), size)]


def _columns_of(group: Group, full_cards: int) -> Iterator[Column]:
    """Deal a group into even columns of full cards and then of brief ones, each under the heading."""
    for kind, alike in groupby(group.cards, key=lambda card: card.kind):
        cards = list(alike)
        count = ceil(len(cards) / (full_cards if kind == "full" else _BRIEF_CARDS))
        for column in _batches(cards, ceil(len(cards) / count)):
            yield (group.heading, *column) if group.heading else column


def _flowing_columns(groups: Sequence[Group], typeface: Typeface, room: QSizeF) -> Iterator[Column]:
    """Fill columns of this size. Each has at least one card, and every card is under its cell's heading."""
    column: list[Card] = []
    for group in groups:
        heading = [group.heading] if group.heading else []
        for number, card in enumerate(group.cards):
            longer = [*column, *([] if number else heading), card]
            boxes = [_box(each, typeface, room.width(), _USUAL_LINES[each.kind]) for each in longer]
            if column and _height(_equal_heights(boxes), typeface) > room.height():
                yield column
                longer = [*heading, card]
            column = longer
    yield column


def _least_width(column: Column) -> int:
    return max(_NARROWEST[card.kind] for card in column)


def _box(card: Card, typeface: Typeface, width: float, least: int = 2) -> Box:
    size, gap = typeface.size, typeface.gap
    if card.kind == "heading":
        indent, padding = _DOOR * size + gap if card.picture else 0, 0.0
    else:
        indent, padding = max(_FIGURE * size, width * 0.27 if card.kind == "full" else 0), 2 * gap
    lines = tuple(line for each in card.paragraphs for line in lines_of(each, typeface, width - indent - gap))
    height = max(len(lines), least) * typeface.line + padding
    return Box(card, lines, indent, QRectF(0, 0, width, height))


def _equal_heights(boxes: Sequence[Box]) -> list[Box]:
    """Make the boxes of each kind equally tall."""
    for box in boxes:
        box.rect.setHeight(max(other.rect.height() for other in boxes if other.card.kind == box.card.kind))
    return list(boxes)


def _height(boxes: Sequence[Box], typeface: Typeface) -> float:
    return sum(box.rect.height() + typeface.gap for box in boxes) - typeface.gap


def _stack(boxes: Sequence[Box], typeface: Typeface, room: QRectF) -> None:
    """Put a column's boxes one under another.

    The full cards share the spare height. Where there are none, the brief ones take a little of it.
    """
    kinds, top = [box.card.kind for box in boxes], room.top()
    growing = "full" if "full" in kinds else "brief"
    spare = max(0, room.height() - _height(boxes, typeface)) / sum(kind == growing for kind in kinds)
    for box in boxes:
        if box.card.kind == growing:
            most = room.height() if growing == "full" else room.height() / 4
            box.rect.setHeight(max(box.rect.height(), min(box.rect.height() + spare, most)))
        box.rect.moveTo(room.left(), top)
        top += box.rect.height() + typeface.gap


def _placed(page: Page, typeface: Typeface, room: QRectF) -> list[Box]:
    """Position the cards of one page. A heading that tops several columns spans them."""
    gap, placed, room = typeface.gap, list[Box](), QRectF(room)
    unit = (room.width() - gap * (len(page) - 1)) / max(1, sum(map(_least_width, page)))
    for _, alike in groupby(page, key=lambda column: id(column[0])):
        columns = list(alike)
        span = sum(unit * _least_width(column) + gap for column in columns) - gap
        heading = [_box(card, typeface, span) for card in columns[0][:1] if card.kind == "heading"]
        for box in heading:
            box.rect.moveTopLeft(room.topLeft())
        placed += heading
        for column in columns:
            width = unit * _least_width(column)
            boxes = _equal_heights([_box(card, typeface, width) for card in column[len(heading) :]])
            _stack(boxes, typeface, room.adjusted(0, _height(heading, typeface) + gap, 0, 0))
            placed += boxes
            room.translate(width + gap, 0)
    return placed


def _fits(box: Box, typeface: Typeface, room: QRectF) -> bool:
    width = box.rect.width() - box.indent - typeface.gap
    lone_words = (line for line in box.lines if " " not in line.text)  # which wrapping cannot shorten
    too_wide = any(width_of(line.text, typeface, line.bold) > width for line in lone_words)
    return not too_wide and round(box.rect.bottom() - room.bottom()) <= 0
