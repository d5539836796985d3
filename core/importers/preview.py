"""Recognising a file by its content, and keeping the characters that suit the encounter."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from core.importers.facts import MISSING, Candidate, Column, Fact, Finding, Meanings, Skipped, unreadable
from core.importers.other_tools import fantasy_statblocks, unread_formats
from core.importers.other_tools.json_files import read_json
from core.importers.stat_blocks.creatures import read_stat_blocks
from core.importers.tables import delimited
from core.importers.tables.headings import Headings
from core.importers.tables.layout import Sureness
from core.importers.tables.roster import read_roster
from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.model.names import listed
from core.model.progress import Progress, each_stage, stage, unwatched
from core.model.record import Record
from core.play.verbs.roster import STAT, sheet_fields
from core.rules.fields import Field
from core.rules.ruleset import SHIPPED, rules_of, ruleset
from core.schema.nodes import MOST_BYTES, TOO_LARGE
from core.storage import disk

_UNKNOWN = (
    "This is no kind of file that Gaoler imports. It reads a stat block of fifth edition or 3.5, in English "
    "and with its six ability scores, a table with a column of names, JSON from Open5e, 5e-bits, Foundry "
    "and Improved Initiative, and Fantasy Statblocks notes."
)
_PDF = f"Gaoler does not read PDF files. {unread_formats.PASTE_INSTEAD}"
_WORKBOOK_STARTS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_MOST_REASONS = 20
_FENCED = re.compile(r"\s*```\w*(\n.*)```", re.DOTALL)  # as it is copied from a chat or a note
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


class Preview(Record, frozen=True, kw_only=True):
    """What some files or text hold that could be imported."""

    candidates: tuple[Candidate, ...] = ()
    columns: tuple[Column, ...] = ()  # of the rosters, even of one that gave nobody
    remarks: tuple[str, ...] = ()  # on parts that were left out
    failures: tuple[str, ...] = ()  # why a file gave nobody at all


def preview_files(
    encounter: Encounter,
    paths: Iterable[Path],
    meanings: Meanings | None = None,
    progress: Progress = unwatched,
) -> Preview:
    """Read each file. One that cannot be read gives a failure, and does not stop the rest."""
    previews = [
        _preview(encounter, partial(_file_findings, encounter, path, meanings or {}), part, f"{path.name}: ")
        for path, part in each_stage(list(paths), progress)
    ]
    return Preview(
        candidates=tuple(candidate for preview in previews for candidate in preview.candidates),
        columns=tuple(column for preview in previews for column in preview.columns),
        remarks=tuple(remark for preview in previews for remark in preview.remarks),
        failures=tuple(failure for preview in previews for failure in preview.failures),
    )


def preview_text(
    encounter: Encounter, text: str, meanings: Meanings | None = None, progress: Progress = unwatched
) -> Preview:
    """Read pasted text."""
    return _preview(encounter, partial(_findings, encounter, text, "", meanings or {}), progress)


def _preview(
    encounter: Encounter, find: Callable[[Progress], list[Finding]], progress: Progress, prefix: str = ""
) -> Preview:
    """Run one source's reader, and sort what it finds. `prefix` starts each remark, to name a file."""
    try:
        findings = find(stage(progress, 0, 0.9))
    except BadInput as error:
        return Preview(failures=tuple(prefix + line for line in str(error).splitlines()))
    fitted = list(_fitted(encounter, findings, stage(progress, 0.9, 1)))
    candidates = tuple(each for each in fitted if isinstance(each, Candidate))
    columns = tuple(each for each in fitted if isinstance(each, Column))
    reasons = [*dict.fromkeys(prefix + each.reason for each in fitted if isinstance(each, Skipped))]
    if len(reasons) > _MOST_REASONS:
        told = reasons[: _MOST_REASONS - 1]
        reasons = [*told, f"{prefix}{len(reasons) - len(told):,} more are left out too."]
    if candidates:
        return Preview(candidates=candidates, columns=columns, remarks=tuple(reasons))
    return Preview(columns=columns, failures=(f"{prefix}There are no characters to import.", *reasons))


def _file_findings(encounter: Encounter, path: Path, meanings: Meanings, progress: Progress) -> list[Finding]:
    data = disk.read_bytes(path)
    if data.startswith(_WORKBOOK_STARTS):
        from core.importers.tables.workbooks import read_workbook  # only a workbook needs its library

        return read_workbook(encounter, data, meanings, progress)
    if data.startswith(b"%PDF"):
        raise BadInput(_PDF)
    if not data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        data = data.replace(b"\f", b" ")  # text saved from a PDF has one between its pages
    return _findings(encounter, disk.decode(data), path.stem, meanings, progress)


def _findings(
    encounter: Encounter, text: str, title: str, meanings: Meanings, progress: Progress
) -> list[Finding]:
    """Recognise the text, and read it. `title` names a creature that has no name of its own."""
    if len(text) > MOST_BYTES:
        raise BadInput(TOO_LARGE)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        return []
    if blocks := list(fantasy_statblocks.blocks(text)):
        found = (fantasy_statblocks.read_block(*block, title) for block, _ in each_stage(blocks, progress))
        return list(filter(None, found))
    if fenced := _FENCED.fullmatch(text.rstrip()):
        text = fenced[1]
    if re.match(r'\s*(\[\s*)?(\{\s*["}]|\[\s*\]\s*$)', text):
        return read_json(text, encounter.ruleset)
    if unread := unread_formats.reason_for_text(text):
        return [unread]
    headings = Headings(encounter)
    delimiter, layout = delimited.find_delimiter(headings, text)
    # A page of stat blocks may also hold a table of names, though hardly one of names and stats, or any CSV.
    is_csv = layout and not layout.number and delimiter in ",;"
    is_roster = layout and layout.has_stats and (layout.sureness == Sureness.NAMED or is_csv)
    if not is_roster and (creatures := read_stat_blocks(text, title, progress)):
        return creatures
    if layout is None:
        raise BadInput(_UNKNOWN)
    return read_roster(headings, list(delimited.split_rows(text, delimiter)), layout, meanings, progress)


def clean_name(name: str) -> str:
    """Put a name on one line, without the characters that a saved file cannot hold."""
    return " ".join(_UNPRINTABLE.sub(" ", name).split())


def _fitted(encounter: Encounter, findings: list[Finding], progress: Progress) -> Iterator[Finding]:
    """Keep only what this ruleset's sheet can hold, so that the saved encounter opens again."""
    rules, fields = rules_of(encounter), {field.id: field for field in sheet_fields(encounter)}
    blank = {key: MISSING for key in fields if key == "size" or key.startswith(STAT)}
    for number, found in enumerate(findings):
        progress(number / len(findings))
        if not isinstance(found, Candidate):
            yield found
        elif not (name := clean_name(found.name)):
            yield Skipped(reason="A creature with no name is left out.")
        elif not found.needs <= rules.stats.keys():
            suited = listed(_games_for(found), "or")
            yield Skipped(reason=f"These characters ({found.source}) are for {suited}, not {rules.name}.")
        else:
            yield replace(found, name=name, facts=blank | _in_range(fields, found.facts))


def _games_for(candidate: Candidate) -> Iterator[str]:
    return (rules.name for rules in map(ruleset, SHIPPED) if candidate.needs <= rules.stats.keys())


def _in_range(fields: Mapping[str, Field], facts: Mapping[str, Fact]) -> dict[str, Fact]:
    kept = {key: fact for key, fact in facts.items() if key in fields}
    for key, fact in kept.items():
        field, value = fields[key], fact.value
        if field.kind == "integer" and isinstance(value, int) and not field.least <= value <= field.most:
            kept[key] = unreadable(f"{value} is not from {field.least} to {field.most}")
        elif field.kind == "list" and isinstance(value, tuple):
            kept[key] = replace(fact, value=tuple(filter(None, map(clean_name, value))))
    return kept
