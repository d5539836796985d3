"""Foundry VTT actors, and which game each is for."""

from typing import Any

from core.importers.casting import has_casting
from core.importers.facts import Finding, Skipped, creature, read
from core.importers.other_tools import foundry_fifth, foundry_third
from core.importers.values import as_mapping, as_records, as_text, read_size, value_at


def current_documents(log: list[Any]) -> list[Any]:
    """Replay a pack, which appends a line for each change: an id's last line wins, or deletes it."""
    latest = {as_text(value_at(line, "_id")) or number: line for number, line in enumerate(log)}
    return [line for line in latest.values() if not value_at(line, "$$deleted")]


def read_record(actor: dict[str, Any], ruleset_id: str) -> Finding | None:
    """Read the character in a Foundry actor, or None if this is not one."""
    system = foundry_fifth.system_of(actor)
    if not (system and "type" in actor and ("items" in actor or "abilities" in system)):
        return None
    name, skills = as_text(actor.get("name")), as_mapping(system.get("skills"))
    game = as_text(value_at(actor, "_stats.systemId") or value_at(actor, "flags.exportSource.system"))
    how_big = read_size(value_at(system, "traits.actualSize") or value_at(system, "traits.size"))
    items = as_records(actor.get("items"))
    spells = [as_text(item.get("name")) for item in items if item.get("type") == "spell"]
    # Old files name no system, so their skills must tell.
    if game == "D35E" or (not game and ("uro" in skills or "esc" in skills)):
        stats = foundry_third.stats_of(system, how_big)
        casts = bool(spells)
    elif game == "dnd5e" or (not game and {"acr", "ath", "slt"} <= skills.keys()):
        stats = foundry_fifth.stats_of(actor, ruleset_id)
        casts = has_casting([items])  # a spell alone may be a magic item's
    else:
        return Skipped(reason=f"{name} is a Foundry actor for another game{f' ({game})' if game else ''}.")
    if actor["type"] not in ("character", "npc"):
        return Skipped(reason=f"{name} is a Foundry {actor['type']}, not a creature.")
    return creature(
        name,
        "Foundry",
        stats,
        casts=casts,
        spells=tuple(dict.fromkeys(filter(None, spells))),
        size=how_big,
        player=read(actor["type"] == "character"),
    )
