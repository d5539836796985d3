"""A roster: a row of headings, then a row for each character. Or the same on its side."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from core.importers.facts import MISSING, Candidate, Column, Fact, Finding, Meanings, Skipped, read
from core.importers.tables.cells import read_cell
from core.importers.tables.columns import NAME_KEYS, PP, assign_columns, cells_of, numbers_of
from core.importers.tables.headings import NAMES, SOURCES, Headings, Rows, heading_key, is_score
from core.importers.tables.layout import MOST_COLUMNS, Layout
from core.model.names import listed
from core.model.progress import Progress
from core.rules.fields import Field

_SUMMARIES = ("total", "totals", "subtotal", "grand total", "sum", "average")
_NEW_HEADINGS = frozenset(name for name in NAMES if "name" in name)
_HIGHEST_MODIFIER = 5
_MOST_SAMPLED = 50  # rows, to tell what an ambiguous heading means


def read_roster(
    headings: Headings, rows: Rows, layout: Layout, meanings: Meanings, progress: Progress, sheet: str = ""
) -> list[Finding]:
    """Read the columns and the characters of each table. `sheet` starts every place that is named."""
    line = "row" if layout.across else "column"
    if not layout.across:
        rows = list(zip_longest(*rows[:MOST_COLUMNS], fillvalue=""))
    found: list[Finding] = []
    tables: list[_Table] = []
    for index in range(layout.number, len(rows)):
        progress(index / len(rows))
        cells, place = rows[index], f"{sheet}{line} {index + 1}"
        if not tables or tables[-1].is_followed_by(cells):
            below = rows[index + 1 : index + 1 + _MOST_SAMPLED]
            tables.append(_Table(headings, meanings, cells, below, place))
        elif finding := tables[-1].read(cells, place):
            found.append(finding)
    return [*(finding for table in tables for finding in table.about_columns()), *found]


def _has_subheadings(headings: Headings, cells: Sequence[str], below: Sequence[str]) -> bool:
    """Tell whether a heading such as `Abilities` spans several in the next row, with nothing under Name."""
    named = any(under and heading_key(title) in NAME_KEYS for title, under in zip(cells, below, strict=False))
    return not named and _are_headings(headings, below)


def _are_headings(headings: Headings, cells: Sequence[str]) -> bool:
    return sum(bool(headings.fields(cell)) for cell in cells) > 1


class _Table:
    """The rows under one heading."""

    def __init__(
        self, headings: Headings, meanings: Meanings, titles: Sequence[str], below: Rows, place: str
    ) -> None:
        if below and _has_subheadings(headings, titles, below[0]):
            titles = [under or title for title, under in zip_longest(titles, below[0], fillvalue="")]
            below = below[1:]
        self._headings, self._meanings = headings, meanings
        self._titles, self._below, self._place = list(titles), below, place
        columns = assign_columns(headings, titles, below, meanings)
        self._columns = dict(sorted(columns.items(), key=lambda column: _precedence(column[1][0])))
        self._name = min(numbers_of(columns, "name"), default=0)
        self._problem = self._find_problem()
        self._read: dict[tuple[int, str], dict[str, Fact]] = {}  # a column holds the same few values
        self._strays: dict[int, str] = {}  # a cell of each column that has no heading

    def _find_problem(self) -> str:
        """Say why no row can be read until the GM tells what a column holds."""
        seen: list[list[Field]] = []
        for number, fields in self._columns.items():
            if seen.count(fields) >= len(fields) and fields[0] not in SOURCES:
                return f'The column "{self._titles[number]}" is repeated.'
            seen.append(fields)
        return "" if numbers_of(self._columns, "name") else "No column is known to hold the names."

    def is_followed_by(self, cells: Sequence[str]) -> bool:
        """Tell whether this row heads another table, or the same one on another page."""
        has_name = not _NEW_HEADINGS.isdisjoint(map(str.lower, cells))
        return list(cells) == self._titles or (has_name and _are_headings(self._headings, cells))

    def read(self, cells: Sequence[str], place: str) -> Finding | None:
        """Read one row. An empty one, a ruled line or more of the heading gives None."""
        filled = [cell for cell in cells if cell.strip("-:=")]
        if not filled or self._problem:
            return None
        if filled[0].lower().rstrip(":") in _SUMMARIES and not any(map(str.isalpha, filled[1:])):
            return Skipped(reason=f'{place}: "{filled[0]}" sums up the others. It is left out.')
        cells = [*cells, *[""] * (max(self._columns) + 1 - len(cells))]
        if not (name := cells[self._name]):
            unnamed = Skipped(reason=f"{place}: A character needs a name. It is left out.")
            return None if set(filled) <= set(self._titles) else unnamed
        if extra := next(filter(None, cells[len(self._titles) :]), None):
            return Skipped(
                reason=f'{place}: {name[:60]} is left out, since "{extra[:60]}" is past the last heading '
                "and the cells may have shifted. Put quotes around a cell that holds a separator."
            )
        # A first column with no heading only numbers the rows.
        self._strays |= {n: cell for n, cell in enumerate(cells) if cell and n and not self._titles[n]}
        return Candidate(name=name, source="Roster", place=place, facts=self._facts(cells))

    def _facts(self, cells: Sequence[str]) -> dict[str, Fact]:
        facts: dict[str, Fact] = {}
        for number, fields in self._columns.items():
            if number == self._name:
                continue
            key = number, cells[number]
            if key not in self._read:
                self._read[key] = read_cell(self._headings.encounter, fields, cells[number])
            for identifier, fact in self._read[key].items():
                facts[identifier] = _combined(facts.get(identifier, MISSING), fact)
        return facts

    def about_columns(self) -> Iterator[Finding]:
        """Yield the columns and the remarks on them, once all the rows are read."""
        for number, title in enumerate(self._titles[:MOST_COLUMNS]):
            example = next(iter(cells_of(self._below, number)), "")
            if title or example:
                meaning = self._columns[number][0].id if number in self._columns else ""
                yield Column(key=(number, title), example=example, meaning=meaning)
        for remark in [self._problem] if self._problem else self._remarks():
            yield Skipped(reason=f"{self._place}: {remark}")

    def _remarks(self) -> Iterator[str]:
        unused = []
        for number, title in enumerate(self._titles[:MOST_COLUMNS]):
            if number in self._columns or (number, title) in self._meanings:
                continue
            if number in self._strays:
                yield f'The column that holds "{self._strays[number][:60]}" has no heading. It is left out.'
            elif self._headings.fields(title):
                yield f'"{title}" is left out, since another column holds the same.'
            elif heading_key(title) == PP and "passive" in self._headings.meanings:
                yield f'"{title}" is left out: it may be platinum. If not, call it Passive Perception.'
            elif nearest := self._headings.nearest(title):
                yield f'Unknown column "{title[:60]}". Did you mean "{nearest}"? It is left out.'
            elif title:
                unused.append(f'"{title[:60]}"')
        if unused:
            yield f"No field of the sheet is called {listed(unused, 'or', most=40)}."
        scores = [
            fact.value
            for (number, _), facts in self._read.items()
            for fact in facts.values()
            if is_score(self._columns[number][0]) and isinstance(fact.value, int)
        ]
        if len(scores) > 1 and max(scores) <= _HIGHEST_MODIFIER:
            yield f"No ability score is over {_HIGHEST_MODIFIER}. If these are modifiers, give the scores."


def _precedence(field: Field) -> int:
    """Rank a stat's own column before those from which it could be worked out."""
    return SOURCES.index(field) + 1 if field in SOURCES else 0


def _combined(earlier: Fact, later: Fact) -> Fact:
    """Join what two columns say of one field. Lists add up; otherwise the earlier value wins."""
    if isinstance(earlier.value, tuple) and isinstance(later.value, tuple):
        return read(tuple(dict.fromkeys(earlier.value + later.value)))
    return later if earlier.origin == "missing" and later != MISSING else earlier
