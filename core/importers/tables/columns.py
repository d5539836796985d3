"""What each column of a roster holds: as the GM says, or else as its heading and cells suggest."""

import re
from collections.abc import Sequence

from core.importers.facts import Meanings
from core.importers.tables.headings import NAMES, SOURCES, Headings, Rows, gives_stats, heading_key
from core.importers.values import as_number
from core.rules.fields import Field

Columns = dict[int, list[Field]]  # the fields that each could hold, by its number

PP = "pp"  # passive Perception, or platinum pieces
NAME_KEYS = tuple(map(heading_key, NAMES))
_MONEY = frozenset(("cp", "sp", "ep", "gp", "copper", "silver", "electrum", "gold", "coins", "money"))
_PASSIVE_SCORES = range(5, 36)


def assign_columns(headings: Headings, titles: Sequence[str], below: Rows, meanings: Meanings) -> Columns:
    """Decide what the columns hold. `below` has the first rows under the headings."""
    columns = {n: fields for n, title in enumerate(titles) if title and (fields := headings.fields(title))}
    has_stats = any(gives_stats(fields[0]) for fields in columns.values())
    if names := numbers_of(columns, "name"):
        best = min(_rank_as_name(titles[number]) for number in names)
        columns = {
            n: fields for n, fields in columns.items() if n not in names or _rank_as_name(titles[n]) == best
        }
    elif has_stats and (likely := _likely_names(columns, titles, below)):
        columns[likely[0]] = [headings.meanings["name"]]
    if has_stats and "passive" in headings.meanings and not numbers_of(columns, "passive"):
        columns |= {number: [headings.meanings["passive"]] for number in _passive_pp(titles, below)}
    for (number, title), meaning in meanings.items():
        if number < len(titles) and titles[number] == title:
            columns.pop(number, None)
            if field := headings.meanings.get(meaning):
                rivals = [] if field in SOURCES else numbers_of(columns, meaning)
                columns = {n: fields for n, fields in columns.items() if n not in rivals} | {number: [field]}
    return columns


def numbers_of(columns: Columns, meaning: str) -> list[int]:
    """List the columns that hold one field."""
    return [number for number, fields in columns.items() if fields[0].id == meaning]


def cells_of(rows: Rows, number: int) -> list[str]:
    """List the filled cells of one column, without the ruled line of a Markdown table."""
    return [row[number] for row in rows if number < len(row) and row[number].strip("-:=")]


def _rank_as_name(title: str) -> int:
    key = heading_key(title)
    return NAME_KEYS.index(key if key in NAME_KEYS else "name")


def _likely_names(columns: Columns, titles: Sequence[str], below: Rows) -> list[int]:
    """List the columns of words that could hold the names, from the left, but any with "name" in it first."""
    free = [n for n in range(len(titles)) if n not in columns or columns[n][0].id == "player"]
    worded = [n for n in free if _are_words(cells_of(below, n))]
    return sorted(worded, key=lambda n: n in columns or "name" not in titles[n].lower())


def _are_words(cells: Sequence[str]) -> bool:
    """Tell whether most cells have a letter before any figure, as `Guard 2` has and `14 (hide)` has not."""
    return 2 * sum(bool(re.match(r"\W*[^\W\d]", cell)) for cell in cells) > len(cells)


def _passive_pp(titles: Sequence[str], below: Rows) -> list[int]:
    """Find the column headed PP, if its figures and the other headings show it to be no money."""
    numbers = [number for number, title in enumerate(titles) if heading_key(title) == PP]
    has_money = any(heading_key(word) in _MONEY for title in titles for word in title.split())
    if len(numbers) != 1 or has_money:
        return []
    figures = [figure for cell in cells_of(below, numbers[0]) if (figure := as_number(cell)) is not None]
    return numbers if figures and all(figure in _PASSIVE_SCORES for figure in figures) else []
