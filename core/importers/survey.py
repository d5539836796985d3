"""Recognising a file by its content, and keeping the characters that suit the encounter."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from msgspec.structs import replace

from core.importers import roster, statblocks
from core.importers.facts import Candidate, Fact, Finding, Skipped
from core.importers.json_files import read_json
from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.model.names import listed
from core.model.progress import Progress, each_stage, stage, unwatched
from core.model.record import Record
from core.play.verbs.roster import STAT, sheet_fields
from core.rules.fields import Field
from core.rules.ruleset import Ruleset, rules_of, ruleset, ruleset_ids
from core.schema.nodes import MOST_BYTES, TOO_LARGE
from core.storage import disk

_UNKNOWN = (
    "This is no kind of file that Gaoler imports. It reads a roster with a Name column, JSON from Open5e, "
    "5e-bits, Foundry and Improved Initiative, and Fantasy Statblocks notes."
)
_PACKED = "This is a workbook or an archive. Save the sheet as CSV, or copy its cells and paste them."
_MOST_REASONS = 20
_FENCED = re.compile(r"\s*```\w*(\n.*)```", re.DOTALL)  # as it is copied from a chat or a note
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


class Survey(Record, frozen=True, kw_only=True):
    """What some files or text hold that could be imported."""

    candidates: tuple[Candidate, ...] = ()
    remarks: tuple[str, ...] = ()  # on parts that were left out
    failures: tuple[str, ...] = ()  # why a file gave nobody at all


def survey_files(encounter: Encounter, paths: Iterable[Path], progress: Progress = unwatched) -> Survey:
    """Read each file. One that cannot be read gives a failure, and does not stop the rest."""
    surveys = [_survey_file(encounter, path, part) for path, part in each_stage(list(paths), progress)]
    return Survey(
        candidates=tuple(candidate for survey in surveys for candidate in survey.candidates),
        remarks=tuple(remark for survey in surveys for remark in survey.remarks),
        failures=tuple(failure for survey in surveys for failure in survey.failures),
    )


def _survey_file(encounter: Encounter, path: Path, progress: Progress) -> Survey:
    try:
        data = disk.read_bytes(path)
        if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
            raise BadInput(_PACKED)
        survey = survey_text(encounter, disk.decode(data), path.stem, progress)
    except BadInput as error:
        survey = Survey(failures=(str(error),))
    return replace(
        survey,
        remarks=tuple(f"{path.name}: {remark}" for remark in survey.remarks),
        failures=tuple(f"{path.name}: {failure}" for failure in survey.failures),
    )


def survey_text(encounter: Encounter, text: str, title: str = "", progress: Progress = unwatched) -> Survey:
    """`title` names a note's creature that has no name of its own."""
    try:
        findings = _findings(encounter, text, title, stage(progress, 0, 0.8))
    except BadInput as error:
        return Survey(failures=tuple(str(error).splitlines()))
    rules, fields = rules_of(encounter), {field.id: field for field in sheet_fields(encounter)}
    vetted = [
        _vetted(rules, fields, each) if isinstance(each, Candidate) else each
        for each, _ in each_stage(findings, stage(progress, 0.8, 1))
    ]
    candidates = tuple(each for each in vetted if isinstance(each, Candidate))
    reasons = [*dict.fromkeys(each.reason for each in vetted if isinstance(each, Skipped))]
    if len(reasons) > _MOST_REASONS:
        reasons[_MOST_REASONS - 1 :] = [f"{len(reasons) - _MOST_REASONS + 1:,} more are left out too."]
    if candidates:
        return Survey(candidates=candidates, remarks=tuple(reasons))
    return Survey(failures=("There are no characters to import.", *reasons))


def _findings(encounter: Encounter, text: str, title: str, progress: Progress) -> list[Finding]:
    if len(text) > MOST_BYTES:
        raise BadInput(TOO_LARGE)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        return []
    if blocks := list(statblocks.blocks(text)):
        found = (statblocks.read_block(*block, title) for block, _ in each_stage(blocks, progress))
        return list(filter(None, found))
    if fenced := _FENCED.fullmatch(text.rstrip()):
        text = fenced[1]
    if re.match(r'\s*(\[\s*)?(\{\s*["}]|\[\s*\]\s*$)', text):
        return read_json(text)
    if heading := roster.find_heading(encounter, text):
        return roster.read_roster(encounter, text, heading)
    raise BadInput(_UNKNOWN)


def _vetted(rules: Ruleset, fields: Mapping[str, Field], candidate: Candidate) -> Finding:
    """Only what this ruleset's sheet can hold, so that the saved encounter opens again."""
    name = " ".join(_UNPRINTABLE.sub(" ", candidate.name).split())
    if not name:
        return Skipped(reason="A creature with no name is left out.")
    if not candidate.needs <= rules.stats.keys():
        suited = listed(_suited(candidate), "or")
        return Skipped(reason=f"These {candidate.source} characters are for {suited}, not {rules.name}.")
    facts = {key: _in_range(fields[key], fact) for key, fact in candidate.facts.items() if key in fields}
    stats = {STAT + key: Fact() for key in rules.stats}
    return replace(candidate, name=name, facts=stats | facts)


def _suited(candidate: Candidate) -> Iterator[str]:
    return (rules.name for rules in map(ruleset, ruleset_ids()) if candidate.needs <= rules.stats.keys())


def _in_range(field: Field, fact: Fact) -> Fact:
    if (
        field.kind == "integer"
        and isinstance(fact.value, int)
        and not field.least <= fact.value <= field.most
    ):
        return Fact(note=f"{fact.value} is not from {field.least} to {field.most}")
    return fact
