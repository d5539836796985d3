"""A roster as text: CSV, pasted cells or a Markdown table."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from core.importers.tables.headings import Headings
from core.importers.tables.roster import MOST_TITLE_ROWS, Heading, find_heading
from core.model.errors import BadInput

_DELIMITERS = "\t;,|"
_END = "\uffff"  # a last row of our own, which an unclosed quote swallows along with the rest


def split_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """Raises `BadInput`, with the row as the spreadsheet numbers it."""
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise BadInput(f"row {number}: A quote opens here and is never closed.")
            yield [_unmarked(cell) if delimiter == "|" else cell.strip() for cell in cells]
    except csv.Error:
        raise BadInput(f"row {number + 1}: A cell is far too long, or a quote is never closed.") from None


def _unmarked(cell: str) -> str:
    """A cell of a Markdown table may be bold, or a link to a note."""
    return cell.strip().strip("*").removeprefix("[[").removesuffix("]]")


def find_layout(headings: Headings, text: str) -> tuple[str, Heading] | None:
    """The delimiter that gives the most known headings, and where they are. None if this is no roster."""
    layouts = []
    for delimiter in _DELIMITERS:
        top: list[list[str]] = []
        with suppress(BadInput):  # it is reported if this proves to be the delimiter
            top.extend(islice(split_rows(text, delimiter), MOST_TITLE_ROWS))
        if heading := find_heading(headings, top):
            width = len(top[heading.number]) if heading.across else 0
            layouts.append(((heading.fields, width), delimiter, heading))
    return max(layouts, key=lambda layout: layout[0])[1:] if layouts else None
