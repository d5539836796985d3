"""What one cell of a roster says, as people word it."""

import re
import unicodedata

from core.importers import fifth_edition
from core.importers.facts import UNLISTED, Fact, read, unreadable, worked_out
from core.importers.skills import read_skills, skills_in_text
from core.importers.tables import headings
from core.importers.tables.headings import heading_key, is_score
from core.importers.values import (
    ABILITIES,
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
_NO_PLAYER = ("dm", "gm", "npc", "dmpc", "none", "nobody")
_PASSIVE_BASE = 10
_OTHER_SKILLS_OF_THIRD = frozenset(
    {
        *("appraise", "balance", "bluff", "climb", "concentration", "craft", "decipherscript", "diplomacy"),
        *("disabledevice", "disguise", "forgery", "gatherinformation", "handleanimal", "heal", "hide"),
        *("intimidate", "jump", "knowledge", "perform", "profession", "ride", "sensemotive", "spellcraft"),
        *("speaklanguage", "survival", "swim", "tumble", "usemagicdevice"),
    }
)


def read_cell(encounter: Encounter, fields: list[Field], cell: str) -> dict[str, Fact]:
    """What it gives, by the id of a sheet field. `fields` are those that its heading could mean."""
    field = fields[0]
    if len(fields) > 1:
        numeric = bool(re.search(r"\d", cell))
        field = next((each for each in fields if (each.kind == "integer") == numeric), field)
    is_source = field.kind == "text" and field in headings.SOURCES
    if not cell or ((is_source or field.kind != "text") and cell.lower() in _BLANKS):
        return {}
    if is_source:
        return {STAT + key: fact for key, fact in _from_source(encounter, field, cell).items()}
    if field.kind == "text":
        return {field.id: read(cell.replace("\xa0", " "))}
    try:
        return {field.id: _fact(encounter, field, unicodedata.normalize("NFKC", cell))}
    except BadInput as error:
        return {field.id: _loosely_read(field, cell, str(error).removesuffix("."))}


def _from_source(encounter: Encounter, source: Field, cell: str) -> dict[str, Fact]:
    if source is headings.SKILLS:
        stats = rules_of(encounter).stats
        skills = [key for key, stat in stats.items() if not stat.default and key not in ABILITIES]
        others = fifth_edition.OTHER_SKILLS if fifth_edition.TOOLS in stats else _OTHER_SKILLS_OF_THIRD
        given = read_skills(skills_in_text(unicodedata.normalize("NFKC", cell)), skills, others)
        return dict.fromkeys(skills, UNLISTED) | given
    if source is headings.PASSIVE:
        passive = read_integer(cell)
        if isinstance(passive.value, int):
            passive = worked_out(passive.value - _PASSIVE_BASE, f"from passive Perception {passive.value}")
        return {"perception": passive}
    bonus = (
        fifth_edition.proficiency(cell, "level")
        if source is headings.LEVEL
        else fifth_edition.proficiency(cell)
    )
    return {"proficiency": bonus if bonus.value else unreadable(f'"{cell[:40]}" is no {source.id}')}


def _loosely_read(field: Field, cell: str, problem: str) -> Fact:
    """What is made of a cell that is not in its field's own words."""
    if field.id == "hidden":  # a secret cannot be taken back
        return worked_out(True, f"to be safe, since {problem}")
    if field.id == "player" and cell[0].isalpha():
        return worked_out(heading_key(cell) not in _NO_PLAYER, f"played by {cell[:40]}")
    if field.id == "size" and (found := read_size(cell)).value:
        return found
    return unreadable(problem)


def _fact(encounter: Encounter, field: Field, cell: str) -> Fact:
    """Raises `BadInput`."""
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
    """Without an aside such as `(leather)`, or what a cell's number format adds."""
    cell = without_asides(with_plain_signs(cell)).strip() or cell
    if re.search(r"\d[.,]\d{3}\b", cell):
        raise BadInput(f'"{cell[:60]}" could be thousands or decimals. Write it with digits only.')
    if is_score(field) and re.fullmatch(r"[+-] ?\d", cell):
        raise BadInput(f'"{cell}" looks like a modifier. Give the score.')
    if re.fullmatch(r"[+-]? ?[0-9]+([.,][0-9]+)?(E[+-][0-9]+)?", cell, re.IGNORECASE):
        return f"{float(cell.replace(',', '.').replace(' ', '')):.15g}"
    return cell


def _choices(field: Field, cell: str) -> str:
    """With ids in place of labels."""
    ids = {heading_key(name): key for key, label in field.choices.items() for name in (label, key)}
    ids |= _ROLES if field.id == "role" else {}
    words = [cell] if heading_key(without_asides(cell)) in ids else re.split(r"[,;\n]", cell)
    return ",".join(
        ids.get(heading_key(word)) or ids.get(heading_key(without_asides(word)), word) for word in words
    )
