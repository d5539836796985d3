"""Characters from other tools' files.

`preview` recognises a file and has its reader make candidates, whose every value says how it was come
by. `adding` turns the chosen ones into one change.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from core.importers.facts import Candidate, Fact
from core.importers.preview import Preview, preview_files, preview_text
from core.model.encounter import Character, Encounter
from core.model.errors import BadInput
from core.model.names import cell_named
from core.model.values import Value
from core.model.words import raised
from core.play.edits import AddCharacters
from core.play.verbs.roster import STAT, sheet_fields
from core.rules.fields import Field, value_text
from core.rules.ruleset import rules_of

__all__ = [
    "Candidate",
    "Fact",
    "Preview",
    "adding",
    "fact_text",
    "import_files",
    "origin_lines",
    "preview_files",
    "preview_text",
    "unreadable_lines",
]
_LEADS = {
    "worked out": "Worked out",
    "unlisted": "Not among their skills, so left at the default",
    "missing": "Missing, so left at the default",
}


def import_files(
    encounter: Encounter, paths: Iterable[Path], overrides: Mapping[str, Value] | None = None
) -> tuple[AddCharacters, list[str]]:
    """Everyone in the files, and remarks on all that was not simply read. Raises `BadInput`."""
    preview, fields = preview_files(encounter, paths), sheet_fields(encounter)
    if preview.failures:
        raise BadInput("\n".join(preview.failures))
    accounts = (f"{who.name}: {line}" for who in preview.candidates for line in origin_lines(who, fields))
    remarks = [*accounts, *preview.remarks, *unreadable_lines(preview.candidates, fields)]  # the gravest last
    return adding(encounter, preview.candidates, overrides), remarks


def adding(
    encounter: Encounter, chosen: Sequence[Candidate], overrides: Mapping[str, Value] | None = None
) -> AddCharacters:
    """`overrides` are sheet values for them all, such as a role."""
    cast = (_character(encounter, str(number), who, overrides or {}) for number, who in enumerate(chosen))
    return AddCharacters(
        source=Encounter(
            ruleset=encounter.ruleset, cells=encounter.cells, characters={who.id: who for who in cast}
        ),
        label=f"Import {chosen[0].name if len(chosen) == 1 else f'{len(chosen):,} characters'}",
    )


def _character(
    encounter: Encounter, identifier: str, candidate: Candidate, overrides: Mapping[str, Value]
) -> Character:
    known: dict[str, Any] = {
        key: fact.value for key, fact in candidate.facts.items() if fact.value is not None
    }
    if cell := cell_named(encounter, known.pop("cell", "")):
        known["cell"] = cell.id
    stats = {key.removeprefix(STAT): known.pop(key) for key in tuple(known) if key.startswith(STAT)}
    who, rules = (
        Character(id=identifier, name=candidate.name, stats=stats, **{**known, **overrides}),
        rules_of(encounter),
    )

    def follows(stat: Field) -> bool:
        """A skill that the ruleset works out alike is left to it, so it keeps up with a changed score."""
        derived = not stat.default and candidate.facts[STAT + stat.id].origin == "worked out"
        return derived and stats[stat.id] == rules.default_stat(encounter, who, stat)

    return replace(who, stats={key: value for key, value in stats.items() if not follows(rules.stats[key])})


def fact_text(field: Field, fact: Fact) -> str:
    """A value as the preview shows it."""
    if fact.value is None:
        return {"worked out": "none", "unlisted": "default"}.get(fact.origin, fact.origin)
    if isinstance(fact.value, bool):
        return "yes" if fact.value else "no"
    words = fact.value if isinstance(fact.value, tuple) else (value_text(field, fact.value),)
    return ", ".join(field.choices.get(word, word) for word in words)


def origin_lines(candidate: Candidate, fields: Iterable[Field]) -> Iterator[str]:
    """A line each for what was worked out, what is not listed and what is missing, where there is any."""
    facts = [(field, candidate.facts[field.id]) for field in fields if field.id in candidate.facts]
    for origin, lead in _LEADS.items():
        by_note: dict[str, list[str]] = {}
        for field, fact in facts:
            if fact.origin == origin:
                value = f" {fact_text(field, fact)}" if origin == "worked out" else ""
                by_note.setdefault(fact.note, []).append(field.title + value)
        parts = [", ".join(titles) + (f" ({note})" if note else "") for note, titles in by_note.items()]
        if parts:
            yield f"{lead}: {'; '.join(parts)}."


def unreadable_lines(candidates: Iterable[Candidate], fields: Iterable[Field]) -> Iterator[str]:
    """A line for each value that is in the file and cannot be read, and for names not understood."""
    titles = {field.id: field.title for field in fields}
    for who in candidates:
        place = f" ({who.place})" if who.place else ""
        for doubt in dict.fromkeys(fact.note for fact in who.facts.values() if fact.doubtful):
            yield f"{who.name}{place}: {raised(doubt)}."
        for key, fact in who.facts.items():
            if fact.origin == "unreadable":
                why = fact.note if fact.note.endswith("?") else f"{fact.note}."
                yield f"{who.name}{place}: {titles[key]} is left at the default: {why}"
