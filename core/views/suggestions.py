"""What could finish a name that the GM has begun to type."""

from core.model.encounter import Encounter
from core.model.words import as_id
from core.rules.creatures import creatures, creatures_like
from core.rules.equipment.items import HIDDEN
from core.rules.ruleset import rules_of
from core.rules.spells import spell_book


def creature_names(ruleset_id: str, typed: str) -> list[str]:
    """Return the names of the game's creatures that the typed words could mean."""
    return [creatures(ruleset_id)[key].name for key in creatures_like(ruleset_id, typed)]


def list_items(encounter: Encounter, field_id: str, typed: str) -> list[str]:
    """Return what a list on the sheet could hold that has a word beginning as typed."""
    names: list[str] = []
    if field_id == "spells":
        names = [spell.name for spell in spell_book(encounter.ruleset).values()]
    elif field_id == "belongings":
        names = [name + mark for name in rules_of(encounter).items.values() for mark in ("", HIDDEN)]
    found = (name for name in names if f"-{as_id(typed)}" in f"-{as_id(name)}")
    return sorted(found, key=lambda name: not as_id(name).startswith(as_id(typed)))
