"""Stat blocks and characters of Improved Initiative."""

import re
from typing import Any

from core.importers import fifth_edition
from core.importers.casting import has_casting, spells_of
from core.importers.facts import Candidate, creature, read
from core.importers.values import as_mapping, as_records, as_text, read_integer, read_size, value_at

_LIBRARY_KEY = re.compile(r"(ImprovedInitiative\.)?(Creatures|PersistentCharacters|PlayerCharacters)\..")
_EXPORT_KEYS = ("ImprovedInitiative.", "SavedEncounters.", "Spells.")


def library(export: dict[str, Any]) -> list[Any] | None:
    """List the entries of an export, less the saved encounters that repeat them. None means no export."""
    entries = [entry for key, entry in export.items() if _LIBRARY_KEY.match(key)]
    return entries if entries or any(key.startswith(_EXPORT_KEYS) for key in export) else None


def read_record(record: dict[str, Any]) -> Candidate | None:
    """Read the character in an Improved Initiative record, or None if this is not one."""
    block = as_mapping(record.get("StatBlock")) or record  # a character wraps its stat block
    if not isinstance(scores := block.get("Abilities"), dict):
        return None
    stats = fifth_edition.stats(
        scores={ability: read_integer(scores.get(ability.title())) for ability in fifth_edition.SCORES},
        skills=((skill.get("Name"), skill.get("Modifier")) for skill in as_records(block.get("Skills"))),
        speed=block.get("Speed"),
        senses=block.get("Senses"),
        armour=value_at(block, "AC.Value"),
        challenge=block.get("Challenge"),
    )
    return creature(
        as_text(record.get("Name")) or as_text(block.get("Name")),
        "Improved Initiative",
        stats,
        casts=has_casting(map(block.get, ("Traits", "Actions"))),
        spells=spells_of(block, ("Traits", "Actions", "BonusActions")),
        size=read_size(block.get("Type")),
        player=read(block.get("Player") == "player"),
    )
