"""Creatures of Open5e, in both versions of its API, and of 5e-bits."""

from typing import Any

from core.importers import fifth_edition
from core.importers.casting import has_casting, spells_of
from core.importers.facts import Candidate, creature
from core.importers.skills import Skills, skills_in_text
from core.importers.values import (
    ABILITIES,
    as_mapping,
    as_records,
    as_text,
    read_integer,
    read_size,
    value_at,
)

_OF_A_STAT_BLOCK = ("armor_class", "challenge_rating", "challenge_rating_decimal", "cr", "hit_dice")
_FEATURES = ("special_abilities", "traits", "actions", "bonus_actions", "reactions")


def read_record(record: dict[str, Any]) -> Candidate | None:
    """Read the creature in an Open5e or 5e-bits record, or None if this is not one."""
    scores = as_mapping(record.get("ability_scores")) or record
    if not ("strength" in scores or "dexterity" in scores) or record.keys().isdisjoint(_OF_A_STAT_BLOCK):
        return None
    armour = record.get("armor_class")
    if forms := as_records(armour):  # the first is its usual one; the rest need a spell or another shape
        armour = forms[0].get("value")
    stats = fifth_edition.stats(
        scores={ability: read_integer(scores.get(ABILITIES[ability])) for ability in fifth_edition.SCORES},
        skills=_skills(record),
        speed=record.get("speed"),
        senses=(record.get("senses"), {"passive_perception": record.get("passive_perception")}),
        armour=armour,
        challenge=record.get("challenge_rating", record.get("challenge_rating_decimal", record.get("cr"))),
        bonus=record.get("proficiency_bonus"),
    )
    return creature(
        as_text(record.get("name")),
        "5e-bits" if "index" in record else "Open5e",
        stats,
        casts=bool(record.get("spell_list")) or has_casting(map(record.get, _FEATURES)),
        spells=spells_of(record, _FEATURES),
        size=read_size(value_at(record, "size.name") or record.get("size")),
    )


def _skills(record: dict[str, Any]) -> Skills:
    for listing in (record.get("skills"), record.get("skill_bonuses")):
        yield from skills_in_text(listing) if isinstance(listing, str) else as_mapping(listing).items()
    for entry in as_records(record.get("proficiencies")):
        name = as_text(value_at(entry, "proficiency.name") or entry.get("name"))
        if not (as_text(value_at(entry, "proficiency.index")) or name).lower().startswith("saving"):
            yield name, entry.get("value")
    yield "perception", record.get("perception") or None  # some of Open5e's first version have it only here
