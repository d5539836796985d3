"""Where a roster's headings are: along a row, or down the side."""

from enum import IntEnum
from typing import NamedTuple

from core.importers.tables.headings import NAMES, Headings, Rows, gives_stats, heading_key

MOST_TITLE_ROWS = 50
MOST_COLUMNS = 500  # of headings
_MOST_TITLE_COLUMNS = 3
_SURE_NAMES = frozenset(heading_key(name) for name in NAMES if "name" in name or name == "character")


class Sureness(IntEnum):
    """How surely a table is a roster."""

    ANY_TABLE = 0  # it has no heading of a name or a stat, so only the GM can say
    HAS_STATS = 1
    NAMED = 2


class Layout(NamedTuple):
    """Where a roster's headings are, and how much they tell."""

    sureness: Sureness
    known_headings: int
    has_stats: bool
    across: bool  # the usual way; otherwise each character is a column
    number: int  # of the row or column, from 0


def find_layout(headings: Headings, rows: Rows) -> Layout | None:
    """Find the first row that heads a roster, or the column if it tells more. None means no table."""
    top = rows[:MOST_TITLE_ROWS]
    # A label with nothing beside it heads nothing, like the lone STR of a stat block.
    columns = [
        [cells[number] if any(cells[number + 1 :]) else "" for cells in top]
        for number in range(_MOST_TITLE_COLUMNS)
    ]
    found = (_best_line(headings, top, across=True), _best_line(headings, columns, across=False))
    best = max(filter(None, found), key=lambda each: (each.sureness, each.known_headings), default=None)
    return best or _any_table(top)


def _best_line(headings: Headings, lines: Rows, *, across: bool) -> Layout | None:
    """Find the line of headings. A lone `Name` may be a title, so it counts only if no line has more."""
    lone = unnamed = None
    for index, cells in enumerate(lines):
        fields = {each.id: each for cell in cells[:MOST_COLUMNS] if cell for each in headings.fields(cell)}
        has_stats = any(map(gives_stats, fields.values()))
        layout = Layout(Sureness.NAMED, len(fields), has_stats, across, index)
        if "name" in fields:
            # A word such as NPC may be a character's own, so it needs headings beside it or the first place.
            is_sure = any(heading_key(cell) in _SURE_NAMES for cell in cells)
            is_first = across and not unnamed
            if len(fields) > 1 and (is_sure or is_first or next(iter(fields)) == "name"):
                return layout
            if is_sure or (across and not index and not any(map(str.isdecimal, cells))):
                lone = lone or layout
        elif has_stats and across and len(cells) > 1 and not any(map(str.isdecimal, cells)):
            unnamed = unnamed or layout._replace(sureness=Sureness.HAS_STATS)
    is_title = lone and sum(map(bool, lines[lone.number])) == 1
    return unnamed if unnamed and is_title else lone or unnamed


def _any_table(rows: Rows) -> Layout | None:
    """Find rows of one width with a figure in them, as prose with its commas hardly has."""
    filled = [(number, cells) for number, cells in enumerate(rows) if sum(map(bool, cells)) > 1]
    has_figure = any(cell.isdecimal() for _, cells in filled for cell in cells)
    if len(filled) > 1 and has_figure and len({len(cells) for _, cells in filled}) == 1:
        return Layout(Sureness.ANY_TABLE, known_headings=0, has_stats=False, across=True, number=filled[0][0])
    return None
