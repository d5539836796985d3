"""Foundry's 3.5 actors, which store their totals."""

from typing import Any

from core.importers import third_edition
from core.importers.facts import Fact, worked_out
from core.importers.values import as_mapping, as_number, read_integer, value_at
from core.model.encounter import SIZES

_SKILLS = {
    "escape-artist": "esc",
    "open-lock": "opl",
    "use-rope": "uro",
    "move-silently": "mos",
    "listen": "lis",
    "spot": "spt",
    "search": "src",
}
# Early actors have the skills of Pathfinder, from whose system D35E grew.
_PATHFINDER_SKILLS = {
    "open-lock": ("dev", "Disable Device"),
    "move-silently": ("ste", "Stealth"),
    "listen": ("per", "Perception"),
    "spot": ("per", "Perception"),
}
_HIDING_PER_SIZE = 4


def stats_of(system: dict[str, Any], size: Fact) -> dict[str, Fact]:
    """Read an actor's stats."""
    skills = as_mapping(system.get("skills"))
    stats = {
        **{key: read_integer(value_at(system, f"abilities.{key}.total")) for key in third_edition.SCORES},
        **{skill: _skill(as_mapping(skills.get(key))) for skill, key in _SKILLS.items()},
        "sleight-of-hand": read_integer(value_at(skills, "slt.mod")),  # hiding an object needs no ranks
        "speed": read_integer(value_at(system, "attributes.speed.land.total")),
        "ac": read_integer(value_at(system, "attributes.ac.normal.total")),
    }
    for skill, (key, name) in _PATHFINDER_SKILLS.items():
        if _SKILLS[skill] not in skills and key in skills:
            stats[skill] = _from_pathfinder(_skill(as_mapping(skills[key])), name, size)
    return stats


def _skill(skill: dict[str, Any]) -> Fact:
    """Foundry gives a total even for a skill that cannot be used without ranks."""
    if skill.get("rt") and not (as_number(skill.get("rank")) or as_number(skill.get("points"))):
        return worked_out(None, "untrained")
    return read_integer(skill.get("mod"))


def _from_pathfinder(total: Fact, name: str, size: Fact) -> Fact:
    if not isinstance(total.value, int):
        return total
    if name == "Stealth" and (steps := SIZES.index(str(size.value or "medium")) - SIZES.index("medium")):
        return worked_out(total.value + steps * _HIDING_PER_SIZE, "from Stealth, without its size modifier")
    return worked_out(total.value, f"from {name}")
