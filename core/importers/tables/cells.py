"""What one cell of a roster says, as people word it."""

import re
import unicodedata

from core.importers import fifth_edition, third_edition
from core.importers.casting import CASTING, in_the_books, spells_in, spells_listed
from core.importers.facts import MISSING, Fact, read, unreadable, worked_out
from core.importers.skills import skills_in_text
from core.importers.stat_blocks.ability_scores import scores_in_line
from core.importers.tables.headings import SOURCES, heading_key, is_score
from core.importers.values import (
    modifier,
    read_armour,
    read_integer,
    read_size,
    read_speed,
    with_plain_signs,
    without_asides,
)
from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.model.names import find_cell
from core.play.verbs.roster import STAT
from core.rules.fields import Field, parse_value
from core.rules.ruleset import rules_of

_BLANKS = ("", "-", "–", "—", "n/a", "na", "null")
_TICKS = ("x", "✓", "✔")
_ROLES = {
    "prisoner": "captive",
    "hostage": "captive",
    **dict.fromkeys(("guard", "jailer", "gaoler"), "captor"),
}
_NO_SPELLS = ("no", "n", "none", "false", "0")
_NO_PLAYER = ("dm", "gm", "npc", "dmpc", "none", "nobody")
_SCORE_AND_MODIFIER = re.compile(r"(\d\d?) ?[ /] ?([+-]\d\d?)")
_THOUSANDS = re.compile(r"\d[.,]\d{3}\b")
_CASTER = {"traits": read(("caster",))}


def read_cell(encounter: Encounter, fields: list[Field], cell: str) -> dict[str, Fact]:
    """Read a cell's facts, by the id of a sheet field. `fields` are those that its heading could mean."""
    field = fields[0]
    if len(fields) > 1:
        numeric = bool(re.search(r"\d", cell))
        field = next((each for each in fields if (each.kind == "integer") == numeric), field)
    is_source = field.kind == "text" and field in SOURCES
    if not cell or ((is_source or field.kind != "text") and cell.lower() in _BLANKS):
        return {}
    if field.kind == "text" and not is_source:
        return {field.id: read(cell.replace("\xa0", " "))}
    cell = unicodedata.normalize("NFKC", cell)
    if field.id == "spells":
        return _casting(cell)
    if is_source:
        return _from_source(encounter, field.id, with_plain_signs(cell))
    try:
        return {field.id: _fact(encounter, field, cell)}
    except BadInput as error:
        return {field.id: _loosely_read(field, cell, str(error).removesuffix("."))}


def _casting(cell: str) -> dict[str, Fact]:
    """Read a column of spells, which may only say whether there are any, or of what class."""
    if heading_key(cell) in _NO_SPELLS:
        return {}
    spells = spells_in(cell.splitlines()) or tuple(spells_listed(cell.replace("\n", ",")))
    return {**_CASTER, "spells": read(spells)} if any(map(in_the_books, spells)) else _CASTER


def _from_source(encounter: Encounter, source: str, cell: str) -> dict[str, Fact]:
    """Work out what follows from a column that is no field of the sheet."""
    match source:
        case "type":
            return {"size": read_size(cell)}
        case "features":
            return _CASTER if CASTING.search(cell) else {}
        case "abilities":
            stats = scores_in_line(cell)
        case "skills" if fifth_edition.TOOLS in rules_of(encounter).stats:
            stats = fifth_edition.listed_skills(skills_in_text(cell))
        case "skills":
            stats = third_edition.listed_skills(skills_in_text(cell))
        case "passive":
            stats = {"perception": fifth_edition.from_passive(read_integer(cell))}
        case "senses":
            stats = {"perception": fifth_edition.perception_in(cell)}
        case _:
            bonus = fifth_edition.proficiency(cell, "level" if source == "level" else "challenge rating")
            stats = {"proficiency": bonus if bonus.value else unreadable(f'"{cell[:40]}" is no {source}')}
    return {STAT + key: fact for key, fact in stats.items()}


def _loosely_read(field: Field, cell: str, problem: str) -> Fact:
    """Make what can be made of a cell that is not in its field's own words."""
    if field.id == "hidden":  # a secret cannot be taken back
        return worked_out(True, f"to be safe, since {problem}")
    if field.id == "player" and cell[0].isalpha():
        return worked_out(heading_key(cell) not in _NO_PLAYER, f"played by {cell[:40]}")
    if field.id == "size" and (found := read_size(cell)).value:
        return found
    if field.id == "traits" and CASTING.search(cell):
        return _CASTER["traits"]
    if field.id == "traits" and re.search(r"\w\.(?: |$)", cell):  # a stat block's traits, which are prose
        return MISSING
    if field.key == "ac" and not _THOUSANDS.search(cell) and (found := read_armour(cell)).value:
        return found
    return unreadable(problem)


def _fact(encounter: Encounter, field: Field, cell: str) -> Fact:
    """Read a cell that is in its field's own words. Raises `BadInput`."""
    tables = rules_of(encounter).tables
    if field.kind == "integer":
        cell = _figure(field, cell)
        unit = quantity.unit if (quantity := tables.values.get(field.key)) else ""
        if field.key == "speed" and unit == "ft":
            return read_speed(cell)
        cell = cell.removesuffix(".").removesuffix(unit).strip() if unit else cell
    elif field.kind == "cell":
        return read(find_cell(encounter, cell).name)
    elif field.kind == "flag" and cell.lower() in _TICKS:
        return read(True)
    elif field.choices:
        cell = _choices(field, cell)
    return read(parse_value(field, cell, tables.round))


def _figure(field: Field, cell: str) -> str:
    """Strip an aside such as `(leather)`, a score's modifier, and what a cell's number format adds."""
    cell = without_asides(with_plain_signs(cell)).strip() or cell
    if _THOUSANDS.search(cell):
        raise BadInput(f'"{cell[:60]}" could be thousands or decimals. Write it with digits only.')
    if is_score(field) and (pair := _SCORE_AND_MODIFIER.fullmatch(cell)):
        return pair[1] if modifier(int(pair[1])) == int(pair[2]) else cell
    if is_score(field) and re.fullmatch(r"[+-] ?\d", cell):
        raise BadInput(f'"{cell}" looks like a modifier. Give the score.')
    if re.fullmatch(r"[+-]? ?[0-9]+([.,][0-9]+)?(E[+-][0-9]+)?", cell, re.IGNORECASE):
        return f"{float(cell.replace(',', '.').replace(' ', '')):.15g}"
    return cell


def _choices(field: Field, cell: str) -> str:
    """Put ids in place of labels."""
    ids = {heading_key(name): key for key, label in field.choices.items() for name in (label, key)}
    ids |= _ROLES if field.id == "role" else {}
    words = [cell] if heading_key(without_asides(cell)) in ids else re.split(r"[,;\n]", cell)
    return ",".join(
        ids.get(heading_key(word)) or ids.get(heading_key(without_asides(word)), word) for word in words
    )
