"""A roster from a spreadsheet: a heading row with a Name column, then a row for each character."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from core.importers.facts import Candidate, Fact, Finding, Skipped, read
from core.importers.values import ABILITIES
from core.model.encounter import Encounter
from core.model.errors import BadInput, unknown
from core.model.values import Value
from core.play.verbs.roster import sheet_fields
from core.rules.fields import Field, parse_value
from core.rules.ruleset import Ruleset, rules_of
from core.schema.problems import MOST_PROBLEMS

_DELIMITERS = "\t;,|"
_ROLES = {
    "prisoner": "captive",
    "hostage": "captive",
    **dict.fromkeys(("guard", "jailer", "gaoler"), "captor"),
}
_MOST_TITLE_ROWS = 50
_END = "\uffff"  # a last row of our own, which an unclosed quote swallows along with the rest
_BLANKS = ("", "-", "–", "—", "n/a", "na", "null")
_SUMMARIES = ("total", "totals", "subtotal", "grandtotal", "sum", "average")
_TICKS = ("x", "✓", "✔")
_LONG_NAMES = {**ABILITIES, "name": "character", "spd": "speed", "wgt": "weight", "ac": "armor class"}


class Heading(NamedTuple):
    """The row that names a roster's columns."""

    delimiter: str
    row: int
    cells: list[str]
    fields: list[list[Field]]  # those that each column could mean; Action has a body and a Body


def _word(text: str) -> str:
    """The same for `Thieves' Tools`, `thieves_tools` and `Thieves’ tools (total)`."""
    return re.sub(r"\([^()]*\)|[\W_]", "", text.casefold())


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Numbered as the spreadsheet numbers them."""
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise BadInput(f"row {number}: A quote opens here and is never closed.")
            yield number, [cell.strip() for cell in cells]
    except csv.Error:
        raise BadInput(f"row {number + 1}: A cell is far too long, or a quote is never closed.") from None


def find_heading(encounter: Encounter, text: str) -> Heading | None:
    """The row, and the way to split it, that names the most columns. None if this is no roster."""
    known: dict[str, list[Field]] = {}
    for field in sheet_fields(encounter):
        for word in {_word(name) for name in (field.key, field.title, _LONG_NAMES.get(field.key, field.key))}:
            known.setdefault(word, []).append(field)
    headings = []
    for delimiter in _DELIMITERS:
        try:
            for number, cells in islice(_rows(text, delimiter), _MOST_TITLE_ROWS):
                fields = [known.get(_word(cell), []) for cell in cells]
                if known["name"] in fields:
                    headings.append(Heading(delimiter, number, cells, fields))
        except BadInput:
            continue
    return max(headings, key=lambda found: (sum(map(bool, found.fields)), len(found.cells)), default=None)


def read_roster(encounter: Encounter, text: str, heading: Heading) -> list[Finding]:
    """Raises `BadInput` with every cell that cannot be read."""
    rules, found = rules_of(encounter), list[Finding](_unused_columns(encounter, heading))
    problems = [
        f'row {heading.row}: The column "{cell}" is repeated.'
        for column, (cell, fields) in enumerate(zip(heading.cells, heading.fields, strict=True))
        if fields and heading.fields[:column].count(fields) >= len(fields)
    ]
    for number, cells in islice(_rows(text, heading.delimiter), heading.row, None):
        # Neither a ruled line nor the heading again, at the top of another page, is a character.
        if any(cell.strip("-:=") for cell in cells) and cells != heading.cells:
            try:
                found.append(_summary(number, cells) or _character(rules, heading, cells))
            except BadInput as error:
                problems += [f"row {number}: {problem}" for problem in error.args]
        if len(problems) >= MOST_PROBLEMS:
            break
    if problems:
        raise BadInput("\n".join(problems))
    return found


def _unused_columns(encounter: Encounter, heading: Heading) -> Iterator[Skipped]:
    titles = [field.title for field in sheet_fields(encounter)]
    for cell, fields in islice(zip(heading.cells, heading.fields, strict=True), MOST_PROBLEMS):
        if cell and not fields:
            yield Skipped(reason=f"row {heading.row}: {unknown('column', cell, titles)} It is left out.")


def _summary(number: int, cells: list[str]) -> Skipped | None:
    """A row of totals is labelled in its first cell, and has only figures after that."""
    first, *others = filter(None, cells)
    if _word(first) in _SUMMARIES and not any(cell.isalpha() for cell in others):
        return Skipped(reason=f'row {number}: "{first}" sums up the others. It is left out.')
    return None


def _character(rules: Ruleset, heading: Heading, cells: list[str]) -> Candidate:
    """Raises `BadInput` with one argument for each problem."""
    facts: dict[str, Fact] = {}
    problems = []
    for column, (title, cell) in enumerate(zip_longest(heading.cells, cells, fillvalue="")):
        # A first column with no heading only numbers the rows.
        if cell and not title and column:
            problems.append(f'"{cell[:60]}" is in column {column + 1}, which has no heading.')
        elif title and (fields := heading.fields[column]):
            try:
                facts |= _cell(rules, fields, cell)
            except BadInput as error:
                problems.append(f"{title}: {error}")
    name = facts.pop("name", None)
    if not (name or problems):
        problems.append("A character needs a name.")
    if problems or not name:
        raise BadInput(*problems)
    return Candidate(name=str(name.value), source="Roster", facts=facts)


def _cell(rules: Ruleset, fields: list[Field], cell: str) -> dict[str, Fact]:
    numeric = bool(re.search(r"\d", cell))
    field = next((field for field in fields if (field.kind == "integer") == numeric), fields[0])
    if not cell or (field.kind != "text" and cell.lower() in _BLANKS):
        return {}
    return {field.id: read(_value(rules, field, cell))}


def _value(rules: Ruleset, field: Field, cell: str) -> Value:
    if field.kind == "text":
        return cell.replace("\xa0", " ")
    cell = unicodedata.normalize("NFKC", cell)
    if field.kind == "integer":
        if (quantity := rules.tables.values.get(field.key)) and quantity.unit:
            cell = cell.removesuffix(".").removesuffix(quantity.unit).strip()
        if re.search(r"\d[.,]\d{3}$", cell):
            raise BadInput(f'"{cell[:60]}" could be thousands or decimals. Write it with digits only.')
        if re.fullmatch(r"[+-]?[0-9]+([.,][0-9]+)?(E[+-][0-9]+)?", cell, re.IGNORECASE):
            cell = f"{float(cell.replace(',', '.')):.15g}"  # as a cell's number format may write it
    elif field.kind == "flag" and cell.lower() in _TICKS:
        return True
    elif field.choices:
        ids = {_word(name): key for key, label in field.choices.items() for name in (label, key)}
        ids |= _ROLES if field.id == "role" else {}
        words = [cell] if _word(cell) in ids else re.split(r"[,;\n]", cell)
        cell = ",".join(ids.get(_word(word), word) for word in words)
    return parse_value(field, cell, rules.tables.round)
