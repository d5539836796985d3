"""A roster as text: CSV, pasted cells or a Markdown table."""

import csv
import html
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from core.importers.tables.headings import Headings
from core.importers.tables.layout import MOST_TITLE_ROWS, Layout, find_layout
from core.importers.values import without_links
from core.model.errors import BadInput

_DELIMITERS = "\t;,|"
_MARKDOWN_ROW = re.compile(r"^[> ]*(?:\||:?-+:? ?\|)", re.MULTILINE)
_MARKS = re.compile(r"[*`]+|(?<!\w)_+|_+(?!\w)|</?[a-z]+>")
_LINE_BREAK = re.compile(r",? ?<br ?/?> ?")
_END = "\uffff"  # a last row of our own, which an unclosed quote swallows along with the rest


def split_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """Split text into cells. Raises `BadInput`, with the row as the spreadsheet numbers it."""
    if delimiter == "|" and _MARKDOWN_ROW.search(text):  # which has no quoting, but escapes its bars
        for line in text.split("\n"):
            cells = re.split(r"(?<!\\)\|", without_links(line.lstrip("> "))) if "|" in line else []
            yield [_unmarked(cell.replace("\\|", "|")) for cell in cells]
        return
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise BadInput(f"row {number}: A quote opens here and is never closed.")
            yield [cell.strip() for cell in cells]
    except csv.Error:
        raise BadInput(f"row {number + 1}: A cell is far too long, or a quote is never closed.") from None


def _unmarked(cell: str) -> str:
    """Strip the bold, italics and line breaks of a cell of a Markdown table."""
    return html.unescape(_MARKS.sub("", _LINE_BREAK.sub(", ", cell))).strip()


def find_delimiter(headings: Headings, text: str) -> tuple[str, Layout | None]:
    """Find the delimiter that gives the surest headings, and their layout. Text that is no table has None."""
    found = []
    for delimiter in _DELIMITERS:
        top: list[list[str]] = []
        with suppress(BadInput):  # it is reported if this proves to be the delimiter
            top.extend(islice(split_rows(text, delimiter), MOST_TITLE_ROWS))
        if layout := find_layout(headings, top):
            width = len(top[layout.number]) if layout.across else 0
            found.append(((layout.known_headings, layout.sureness, width), delimiter, layout))
    return max(found, key=lambda each: each[0])[1:] if found else ("", None)
