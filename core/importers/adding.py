"""Turning the chosen candidates into one change of the encounter."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from core.importers.explaining import origin_lines, unreadable_lines
from core.importers.facts import Candidate
from core.importers.preview import preview_files
from core.model.encounter import Character, Encounter
from core.model.errors import BadInput
from core.model.names import cell_named
from core.model.values import Value
from core.play.edits import AddCharacters
from core.play.verbs.roster import STAT, sheet_fields
from core.rules.fields import Field
from core.rules.ruleset import rules_of


def import_files(
    encounter: Encounter, paths: Iterable[Path], overrides: Mapping[str, Value] | None = None
) -> tuple[AddCharacters, list[str]]:
    """Return the change that adds everyone, and remarks on what was not simply read. Raises `BadInput`."""
    preview, fields = preview_files(encounter, paths), sheet_fields(encounter)
    if preview.failures:
        raise BadInput("\n".join(preview.failures))
    origins = (f"{who.name}: {line}" for who in preview.candidates for line in origin_lines(who, fields))
    remarks = [*origins, *preview.remarks, *unreadable_lines(preview.candidates, fields)]  # the gravest last
    return adding(encounter, preview.candidates, overrides), remarks


def adding(
    encounter: Encounter, chosen: Sequence[Candidate], overrides: Mapping[str, Value] | None = None
) -> AddCharacters:
    """Make the change that adds the chosen. `overrides` are sheet values for them all, like a role."""
    cast = (_character(encounter, str(number), who, overrides or {}) for number, who in enumerate(chosen))
    return AddCharacters(
        source=Encounter(
            ruleset=encounter.ruleset,
            game=encounter.game,
            cells=encounter.cells,
            characters={who.id: who for who in cast},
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
    who = Character(id=identifier, name=candidate.name, stats=stats, **{**known, **overrides})
    rules = rules_of(encounter)

    def is_derived(stat: Field) -> bool:
        """Tell whether the ruleset works out a skill alike. Left to it, the skill follows a changed score."""
        is_worked_out = not stat.default and candidate.facts[STAT + stat.id].origin == "worked out"
        return is_worked_out and stats[stat.id] == rules.default_stat(encounter, who, stat)

    return replace(who, stats={key: stats[key] for key in stats if not is_derived(rules.stats[key])})
