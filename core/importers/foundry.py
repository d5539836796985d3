"""Foundry VTT actors: which game one is for, and those of 3.5, which store their totals."""

from typing import Any

from core.importers import foundry_fifth
from core.importers.facts import Fact, Finding, Skipped, creature, read, worked_out
from core.importers.values import at, mapping, number, size, text, whole

_SKILLS = {"escape-artist": "esc", "open-lock": "opl", "use-rope": "uro"}


def read_record(actor: dict[str, Any]) -> Finding | None:
    """The character in a Foundry actor, or None if this is not one."""
    system = foundry_fifth.system_of(actor)
    if not (system and "type" in actor and ("items" in actor or "abilities" in system)):
        return None
    name, skills = text(actor.get("name")), mapping(system.get("skills"))
    game = text(at(actor, "_stats.systemId") or at(actor, "flags.exportSource.system"))
    # Old files name no system, but no other game has these skills together.
    if game == "D35E" or (not game and "uro" in skills):
        stats = _third_edition(system)
    elif game == "dnd5e" or (not game and {"acr", "ath", "slt"} <= skills.keys()):
        stats = foundry_fifth.stats_of(actor)
    else:
        return Skipped(reason=f"{name} is a Foundry actor for another game{f' ({game})' if game else ''}.")
    if actor["type"] not in ("character", "npc"):
        return Skipped(reason=f"{name} is a Foundry {actor['type']}, not a creature.")
    found = size(at(system, "traits.actualSize") or at(system, "traits.size"))
    return creature(name, "Foundry", stats, size=found, player=read(actor["type"] == "character"))


def _third_edition(system: dict[str, Any]) -> dict[str, Fact]:
    return {
        "str": whole(at(system, "abilities.str.total")),
        "dex": whole(at(system, "abilities.dex.total")),
        **{skill: _skill(mapping(at(system, f"skills.{key}"))) for skill, key in _SKILLS.items()},
        "speed": whole(at(system, "attributes.speed.land.total")),
        "ac": whole(at(system, "attributes.ac.normal.total")),
    }


def _skill(skill: dict[str, Any]) -> Fact:
    """Foundry gives a total even for a skill that cannot be used without ranks."""
    if skill.get("rt") and not (number(skill.get("rank")) or number(skill.get("points"))):
        return worked_out(None, "untrained")
    return whole(skill.get("mod"))
