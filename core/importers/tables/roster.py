"""A roster: a heading row with a Name column, then a row for each character. Or the same on its side."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from core.importers.facts import Candidate, Fact, Finding, Skipped
from core.importers.tables.cells import read_cell
from core.importers.tables.headings import (
    NAMES,
    PASSIVE,
    PP,
    SOURCES,
    Headings,
    heading_key,
    is_pp_passive,
    is_score,
)
from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.model.names import listed
from core.model.progress import Progress
from core.rules.fields import Field

Rows = Sequence[Sequence[str]]

MOST_TITLE_ROWS = 50
_MOST_TITLE_COLUMNS = 3
_MOST_COLUMNS = 500  # of headings
_SUMMARIES = ("total", "totals", "subtotal", "grand total", "sum", "average")
_NAME_WORDS = tuple(map(heading_key, NAMES))
_NEW_HEADINGS = frozenset(name for name in NAMES if "name" in name)
_SURE_NAMES = frozenset(map(heading_key, (*_NEW_HEADINGS, "character")))
_HIGHEST_MODIFIER = 5
_MOST_SAMPLED = 50  # rows, to tell what an ambiguous heading means


class Heading(NamedTuple):
    """Where a roster's headings are, and how much they tell."""

    fields: int  # how many of them are known
    has_stats: bool
    across: bool  # the usual way; otherwise each character is a column
    number: int  # of the row or column, from 0


def find_heading(headings: Headings, rows: Rows) -> Heading | None:
    """The first row that heads a roster, or the column if it names more. None if this is no roster."""
    top = rows[:MOST_TITLE_ROWS]
    # A label with nothing beside it heads nothing, like the lone STR of a stat block.
    columns = [
        [cells[number] if any(cells[number + 1 :]) else "" for cells in top]
        for number in range(_MOST_TITLE_COLUMNS)
    ]
    found = (_first_heading(headings, top, across=True), _first_heading(headings, columns, across=False))
    return max(filter(None, found), key=lambda heading: heading.fields, default=None)


def _first_heading(headings: Headings, rows: Rows, *, across: bool) -> Heading | None:
    """A lone `Name` may be a title, so it counts only if no row has more."""
    lone = None
    for index, cells in enumerate(rows):
        fields = {each.id: each for cell in cells[:_MOST_COLUMNS] if cell for each in headings.fields(cell)}
        if "name" not in fields:
            continue
        heading = Heading(len(fields), any(f.kind == "integer" for f in fields.values()), across, index)
        # A word such as NPC may be a character's own, so it needs headings beside it or the first place.
        is_sure = any(heading_key(cell) in _SURE_NAMES for cell in cells)
        if heading.fields > 1 and (is_sure or across or next(iter(fields)) == "name"):
            return heading
        if is_sure or (across and not index and not any(map(str.isdecimal, cells))):
            lone = lone or heading
    return lone


def read_roster(encounter: Encounter, rows: Rows, heading: Heading, progress: Progress) -> list[Finding]:
    """Raises `BadInput` only where the headings are ambiguous."""
    headings, line = Headings(encounter), "row" if heading.across else "column"
    if not heading.across:
        rows = list(zip_longest(*rows[:_MOST_COLUMNS], fillvalue=""))
    found: list[Finding] = []
    tables: list[_Table] = []
    for index in range(heading.number, len(rows)):
        progress(index / len(rows))
        cells, place = rows[index], f"{line} {index + 1}"
        if not tables or tables[-1].is_followed_by(cells):
            titles = _with_subheadings(headings, cells, rows[index + 1] if index + 1 < len(rows) else ())
            below = rows[index + 1 : index + 1 + _MOST_SAMPLED]
            tables.append(_Table(encounter, headings, titles, place, below))
        elif finding := tables[-1].read(cells, place):
            found.append(finding)
    return [*(remark for table in tables for remark in table.remarks()), *found]


def _with_subheadings(headings: Headings, cells: Sequence[str], below: Sequence[str]) -> list[str]:
    """A heading such as `Abilities` may span several in the row below, which has nothing under Name."""
    pairs = list(zip_longest(cells, below, fillvalue=""))
    named = any(under and heading_key(title) in _NAME_WORDS for title, under in pairs)
    if named or sum(bool(headings.fields(cell)) for cell in below) < 2:
        return list(cells)
    return [under or title for title, under in pairs]


class _Table:
    """The rows under one heading."""

    def __init__(
        self, encounter: Encounter, headings: Headings, titles: list[str], place: str, below: Rows
    ) -> None:
        self._encounter, self._headings, self._titles, self._place = encounter, headings, titles, place
        columns = {
            n: fields for n, title in enumerate(titles) if title and (fields := headings.fields(title))
        }
        columns |= self._pp_as_passive(list(columns.values()), below)
        names = [number for number, fields in columns.items() if fields[0].id == "name"]
        self._name = min(names, key=self._rank_as_name)
        rivals = [n for n in names if self._rank_as_name(n) > self._rank_as_name(self._name)]
        self._columns = {number: fields for number, fields in columns.items() if number not in rivals}
        self._refuse_repeats()
        del self._columns[self._name]
        # A stat's own column outranks one from which it could be worked out.
        self._columns = dict(sorted(self._columns.items(), key=lambda column: _precedence(column[1][0])))
        self._read: dict[tuple[int, str], dict[str, Fact]] = {}  # a column holds the same few values
        self._width = max(columns) + 1
        self._strays: dict[int, str] = {}

    def _pp_as_passive(self, known: list[list[Field]], below: Rows) -> dict[int, list[Field]]:
        """The column headed PP, if it is passive Perception beyond doubt. A list of loot has no stats."""
        words = [*map(heading_key, self._titles)]
        has_stats = any(fields[0].kind == "integer" for fields in known)
        if words.count(PP) != 1 or not has_stats or [PASSIVE] in known or not self._takes_passive():
            return {}
        column = words.index(PP)
        cells = (row[column] for row in below if column < len(row))
        return {column: [PASSIVE]} if is_pp_passive(self._titles, cells) else {}

    def _takes_passive(self) -> bool:
        return bool(self._headings.fields(PASSIVE.id))

    def _rank_as_name(self, column: int) -> int:
        word = heading_key(self._titles[column])
        return _NAME_WORDS.index(word if word in _NAME_WORDS else "name")

    def _refuse_repeats(self) -> None:
        seen: list[list[Field]] = []
        for number, fields in self._columns.items():
            if seen.count(fields) >= len(fields):
                raise BadInput(f'{self._place}: The column "{self._titles[number]}" is repeated.')
            seen.append(fields)

    def is_followed_by(self, cells: Sequence[str]) -> bool:
        """Whether this row heads another table, or the same one on another page."""
        if _NEW_HEADINGS.isdisjoint(map(str.lower, cells)):
            return list(cells) == self._titles
        return list(cells) == self._titles or sum(bool(self._headings.fields(cell)) for cell in cells) > 1

    def read(self, cells: Sequence[str], place: str) -> Finding | None:
        """None for a row that is empty, a ruled line or more of the heading."""
        filled = [cell for cell in cells if cell.strip("-:=")]
        if not filled:
            return None
        if filled[0].lower().rstrip(":") in _SUMMARIES and not any(map(str.isalpha, filled[1:])):
            return Skipped(reason=f'{place}: "{filled[0]}" sums up the others. It is left out.')
        cells = [*cells, *[""] * (self._width - len(cells))]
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
            key = number, cells[number]
            if key not in self._read:
                self._read[key] = read_cell(self._encounter, fields, cells[number])
            for identifier, fact in self._read[key].items():
                if identifier not in facts or facts[identifier].origin in ("missing", "unlisted"):
                    facts[identifier] = fact
        return facts

    def remarks(self) -> Iterator[Skipped]:
        """On the columns, once all the rows are read."""
        return (Skipped(reason=f"{self._place}: {remark}") for remark in self._remarks())

    def _remarks(self) -> Iterator[str]:
        unused = []
        for number, title in enumerate(self._titles[:_MOST_COLUMNS]):
            if title and number != self._name and number not in self._columns:
                if self._headings.fields(title):
                    yield f'The names are those under "{self._titles[self._name]}". "{title}" is left out.'
                elif heading_key(title) == PP and self._takes_passive():
                    yield f'"{title}" is left out: it may be platinum. If not, call it Passive Perception.'
                elif nearest := self._headings.nearest(title):
                    yield f'Unknown column "{title[:60]}". Did you mean "{nearest}"? It is left out.'
                else:
                    unused.append(f'"{title[:60]}"')
        if unused:
            yield f"No field of the sheet is called {listed(unused, 'or', most=40)}."
        for cell in self._strays.values():
            yield f'The column that holds "{cell[:60]}" has no heading. It is left out.'
        scores = [
            fact.value
            for (number, _), facts in self._read.items()
            for fact in facts.values()
            if is_score(self._columns[number][0]) and isinstance(fact.value, int)
        ]
        if len(scores) > 1 and max(scores) <= _HIGHEST_MODIFIER:
            yield f"No ability score is over {_HIGHEST_MODIFIER}. If these are modifiers, give the scores."


def _precedence(field: Field) -> int:
    return SOURCES.index(field) + 1 if field in SOURCES else 0
