"""Stat blocks and characters of Improved Initiative."""

import re
from typing import Any

from core.importers import fifth_edition
from core.importers.facts import Candidate, creature, read
from core.importers.values import (
    as_mapping,
    as_records,
    as_text,
    read_integer,
    read_size,
    read_speed,
    value_at,
)

_LIBRARY_KEY = re.compile(r"(ImprovedInitiative\.)?(Creatures|PersistentCharacters|PlayerCharacters)\..")
_EXPORT_KEYS = ("ImprovedInitiative.", "SavedEncounters.", "Spells.")


def library(export: dict[str, Any]) -> list[Any] | None:
    """The entries of an export, less its saved encounters, which repeat them. None if it is no export."""
    entries = [entry for key, entry in export.items() if _LIBRARY_KEY.match(key)]
    return entries if entries or any(key.startswith(_EXPORT_KEYS) for key in export) else None


def read_record(record: dict[str, Any]) -> Candidate | None:
    """The character in an Improved Initiative record, or None if this is not one."""
    block = as_mapping(record.get("StatBlock")) or record  # a character wraps its stat block
    if not isinstance(block.get("Abilities"), dict):
        return None
    stats = fifth_edition.stat_block(
        scores={
            ability: read_integer(block["Abilities"].get(ability.title())) for ability in fifth_edition.SCORES
        },
        skills=((skill.get("Name"), skill.get("Modifier")) for skill in as_records(block.get("Skills"))),
        speed=read_speed(block.get("Speed")),
        armour=value_at(block, "AC.Value"),
        challenge=block.get("Challenge"),
    )
    return creature(
        as_text(record.get("Name")) or as_text(block.get("Name")),
        "Improved Initiative",
        stats,
        casts=fifth_edition.has_casting(map(block.get, ("Traits", "Actions"))),
        size=read_size(block.get("Type")),
        player=read(block.get("Player") == "player"),
    )
