"""Gear as data: packs of it, and what a worn piece amounts to."""

from collections.abc import Iterator, Mapping
from typing import Any

import resources
from core import schema
from core.model.encounter import PLACES, TETHER, Character, Effect, Encounter, Gear, Record, Restraint, Value
from core.model.errors import BadInput, unknown
from core.model.looks import LOOKS
from core.model.words import as_id, lowered
from core.rules.fields import parse_value
from core.rules.ruleset import Ruleset, rules_of

TARGETS = {
    "slip": "Slip",
    "burst": "Burst",
    "pick": "Pick",
    "apply": "Apply",
    "hardness": "Hardness",
    "hp": "Hit points",
    "hit": "Damage that destroys it",
}


class Pack(Record, frozen=True, kw_only=True):
    ruleset: str
    gear: tuple[Gear, ...] = ()


def read_pack(text: str) -> Pack:
    return schema.read(text, Pack)


def shipped_gear(ruleset_id: str) -> tuple[Gear, ...]:
    return read_pack(resources.text(f"gear/{ruleset_id}.yaml")).gear


def faults(rules: Ruleset, gear: Gear) -> list[str]:
    """What is wrong with a piece of homebrew gear, beyond the types of its values."""
    kinds = {piece.kind for piece in rules.gear.values()} | {""}
    words = [
        ("look", [gear.look], LOOKS),
        ("kind", [gear.kind], kinds),
        ("place", gear.places, PLACES),
        ("target", gear.targets, TARGETS),
        ("detail", gear.details, rules.details),
        ("detail", gear.defaults, ("at", *gear.details)),
        ("condition", [key for effect in gear.effects for key in effect.when], ("at", *gear.details)),
        ("place", [place for effect in gear.effects for place in effect.when.get("at", ())], PLACES),
    ]
    found = [
        str(unknown(what, word, valid)) for what, used, valid in words for word in used if word not in valid
    ]
    if not gear.id or gear.id != as_id(gear.id):
        found.append(f'Write the id in lower case with hyphens, like "{as_id(gear.id or gear.name)}".')
    if gear.id in rules.gear:
        found.append(f'"{gear.id}" is already gear of {rules.name}. Give it another id.')
    if not gear.places:
        found.append(f"{gear.name} needs at least one place.")
    if gear.targets.get("hp", 1) < 1:
        found.append(f"{gear.name} needs at least 1 hit point.")
    if any(sum(map(bool, (e.modifier, e.cap, e.forbid, e.grant, e.note))) != 1 for e in gear.effects):
        found.append("Each effect needs exactly one of modifier, cap, forbid, grant and note.")
    for key in gear.defaults.keys() & rules.details.keys():
        try:
            parse_value(rules.details[key], gear.defaults[key], rules.tables.round)
        except BadInput as error:
            found.append(str(error))
    return found


def catalog(encounter: Encounter) -> Mapping[str, Gear]:
    shipped = rules_of(encounter).gear
    return {**shipped, **encounter.gear} if encounter.gear else shipped


def gear_of(encounter: Encounter, restraint: Restraint) -> Gear:
    return encounter.gear.get(restraint.gear) or rules_of(encounter).gear[restraint.gear]


def make_restraint(
    gear: Gear, at: str = "", details: Mapping[str, Value] | None = None, **facts: Any
) -> Restraint:
    """A restraint of this gear. Gear that fits one place, or names a usual one, needs no `at`."""
    places = [place for place in gear.places if place != TETHER] or [TETHER]
    if not at and gear.defaults.get("at") in places:
        at = gear.defaults["at"]
    if not at and len(places) > 1:
        raise BadInput(f"Say where the {noun(gear)} goes with at: {' or '.join(places)}.")
    if foreign := [key for key in details or () if key not in gear.details]:
        takes = f" It takes {', '.join(gear.details)}." if gear.details else ""
        raise BadInput(f'"{foreign[0]}" does not apply to the {noun(gear)}.{takes}')
    return Restraint(gear=gear.id, at=at or places[0], details=dict(details or {}), **facts)


def detail(encounter: Encounter, restraint: Restraint, key: str) -> Any:
    """A detail as given or by default, typed as its field says. None where there is none."""
    if key in restraint.details:
        return restraint.details[key]
    rules, gear = rules_of(encounter), gear_of(encounter, restraint)
    if key not in gear.details:
        return None
    default = gear.defaults.get(key, rules.details[key].default)
    return parse_value(rules.details[key], default, rules.tables.round) if default else None


def gear_effects(encounter: Encounter, restraint: Restraint) -> Iterator[Effect]:
    rules, gear = rules_of(encounter), gear_of(encounter, restraint)
    facts = {key: str(detail(encounter, restraint, key)).lower() for key in gear.details}
    facts["at"] = restraint.at
    for effect in (*gear.effects, *rules.tables.effects):
        for key, accepted in effect.when.items():
            if facts.get(key) not in accepted:
                break
        else:
            yield rules.soften(restraint, effect)


def price(encounter: Encounter, who: Character, restraint: Restraint) -> float | None:
    rules, gear = rules_of(encounter), gear_of(encounter, restraint)
    factor = rules.price_factor(who, gear)
    if gear.price is None or factor is None:
        return None
    extras = (
        prices.get(str(detail(encounter, restraint, key)).lower(), 0)
        for key, prices in rules.tables.surcharges.items()
    )
    return gear.price * factor + sum(extras)


def noun(gear: Gear) -> str:
    """Its name inside a sentence."""
    return lowered(gear.name)


def has_lock(encounter: Encounter, restraint: Restraint) -> bool:
    """Built in, or added to gear such as a chain."""
    return gear_of(encounter, restraint).keyed or detail(encounter, restraint, "lock") is True


def key_holder(restraint: Restraint) -> str | None:
    """An id, "" for a key that nobody has, or None where the captors at large have it."""
    return (restraint.by or None) if restraint.key is None else restraint.key
