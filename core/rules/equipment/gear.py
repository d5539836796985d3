"""Gear as data: packs of it, and what a worn piece amounts to."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

import resources
from core.model import names
from core.model.cells import USUAL_DOOR
from core.model.encounter import Character, Encounter
from core.model.errors import BadInput, unknown
from core.model.looks import DOOR_LOOKS, LOOKS
from core.model.record import Record
from core.model.restraints import DOOR, PLACES, TETHER, Effect, Gear, Grade, Restraint
from core.model.timers import action_of
from core.model.values import Value, Values
from core.model.words import as_id, lowered
from core.rules.fields import Field, parse_value
from core.rules.obstacles import Obstacle, Profile
from core.rules.reading import read_gear
from core.rules.ruleset import Ruleset, rules_of
from core.rules.tables import Bonus, Pose
from core.schema.nodes import parse
from core.schema.reader import listed, read_document, record

MOST_NEEDED = 20
Conditional = TypeVar("Conditional", Effect, Pose, Grade, Bonus)


class Pack(Record, frozen=True, kw_only=True):
    """A file of gear for one ruleset."""

    ruleset: str
    gear: tuple[Gear, ...] = ()


def read_pack(text: str) -> Pack:
    found: Pack = read_document(parse(text), record(Pack, gear=listed(read_gear)))
    return found


def shipped_gear(ruleset_id: str) -> tuple[Gear, ...]:
    return read_pack(resources.text(f"gear/{ruleset_id}.yaml")).gear


def is_door(gear: Gear) -> bool:
    return DOOR in gear.places


def usual_door(encounter: Encounter) -> str:
    """Return the id of the door that a cell has unless another is named. It is empty if there is no door."""
    doors = [key for key, gear in catalog(encounter).items() if is_door(gear)]
    return USUAL_DOOR if USUAL_DOOR in doors or not encounter.game else next(iter(doors), "")


def faults(rules: Ruleset, gear: Gear, *, is_the_games: bool = False) -> list[str]:
    """Return what is wrong with homebrew gear, or with a game's own, beyond the types of its values."""
    kinds = {piece.kind for piece in rules.gear.values()} | {""}
    figured: list[Gear | Grade] = [gear, *gear.grades]
    words = [
        ("look", [gear.look], DOOR_LOOKS if is_door(gear) else LOOKS),
        ("kind", [gear.kind], kinds),
        ("place", gear.places, (DOOR,) if is_door(gear) else PLACES),
        ("target", [key for each in figured for key in each.targets], rules.figures),
        ("escape", [*gear.divides, *(key for each in figured for key in each.needs)], rules.tables.escapes),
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
    if gear.id in rules.gear and not (is_the_games or gear.id in rules.tables.newer_gear):
        found.append(f'"{gear.id}" is already gear of {rules.name}. Give it another id.')
    if not gear.places:
        found.append(f"{gear.name} needs at least one place.")
    if not all(1 <= count <= MOST_NEEDED for each in figured for count in each.needs.values()):
        found.append(f'"needs" is from 1 to {MOST_NEEDED}.')
    if any(divisor < 1 or not rules.tables.roll.under for divisor in gear.divides.values()):
        found.append('A target like /2 divides the stat, in a game that rolls "under" it.')
    if any(each.targets.get("hp", 1) < 1 for each in figured):
        found.append(f"{gear.name} needs at least 1 hit point.")
    if any(sum(map(bool, (e.modifier, e.cap, e.forbid, e.grant, e.note))) != 1 for e in gear.effects):
        found.append("Each effect needs exactly one of modifier, cap, forbid, grant and note.")
    for key in gear.defaults.keys() & rules.details.keys():
        try:
            parse_value(rules.details[key], gear.defaults[key], rules.tables.round)
        except BadInput as error:
            found.append(str(error))
    return [*found, *_faults_of_time(rules, gear)]


def _faults_of_time(rules: Ruleset, gear: Gear) -> Iterator[str]:
    if gear.lasts and is_door(gear):
        yield "A door cannot end by itself. Open it with a prepared event."
    for key, typed in (("retry-wait", gear.retry_wait), ("lasts", gear.lasts)):
        try:
            if typed and not parse_value(Field(id=key, kind="duration"), typed, rules.tables.round):
                yield f'"{key}" needs at least a second. Leave it out for none.'
        except BadInput as error:
            yield f"{key}: {error}"


def catalog(encounter: Encounter) -> Mapping[str, Gear]:
    shipped = rules_of(encounter).gear
    return {**shipped, **encounter.gear} if encounter.gear else shipped


def homebrew_in_use(encounter: Encounter) -> set[str]:
    """Return the ids of the encounter's own gear that is worn, is a door, or is named in what is to come."""

    def named() -> Iterator[object]:
        for who in encounter.characters.values():
            yield from (restraint.gear for restraint in (*who.restraints, *who.came_off))
            yield from (action.args.get("gear") for action in map(action_of, who.timers) if action)
        yield from (cell.door.gear for cell in encounter.cells.values())
        for prompt in encounter.prompts:
            yield from (action.args.get("gear") for _, action in prompt.choices)

    used = set(named())
    commands = " ".join(as_id(command) for event in encounter.events for command in event.do)
    return {key for key in encounter.gear if key in used or key in commands}


def gear_of(encounter: Encounter, restraint: Restraint) -> Gear:
    return encounter.gear.get(restraint.gear) or rules_of(encounter).gear[restraint.gear]


def make_restraint(gear: Gear, at: str = "", details: Mapping[str, Value] | None = None) -> Restraint:
    """Return a restraint of this gear. Gear that fits one place, or names a usual one, needs no `at`."""
    places = [place for place in gear.places if place != TETHER] or [TETHER]
    if not at and gear.defaults.get("at") in places:
        at = gear.defaults["at"]
    if not at and len(places) > 1:
        raise BadInput(f"Say where to put the {noun(gear)} with at: {' or '.join(places)}.")
    if foreign := [key for key in details or () if key not in gear.details]:
        takes = f" Choose from: {', '.join(gear.details)}." if gear.details else ""
        raise BadInput(f'"{foreign[0]}" does not apply to the {noun(gear)}.{takes}')
    return Restraint(gear=gear.id, at=at or places[0], details=dict(details or {}))


def details_of(encounter: Encounter, restraint: Restraint) -> Values:
    """Return a restraint's details, as given or by default."""
    rules, gear = rules_of(encounter), gear_of(encounter, restraint)
    defaults = {key: rules.detail_defaults[key] for key in gear.details if key in rules.detail_defaults}
    for key, typed in gear.defaults.items():
        if key in gear.details:
            defaults[key] = parse_value(rules.details[key], typed, rules.tables.round)
    return Values(restraint.details, defaults)


def obstacle_of(encounter: Encounter, wearer: Character, restraint: Restraint) -> Obstacle:
    """Return the obstacle that a character's restraint is, or the door of their cell."""
    gear, details = gear_of(encounter, restraint), details_of(encounter, restraint)
    for grade in met_by(encounter, restraint, gear.grades) if gear.grades else ():
        targets, needs = {**gear.targets, **grade.targets}, {**gear.needs, **grade.needs}
        gear = replace(
            gear, targets=targets, needs=needs, price=gear.price if grade.price is None else grade.price
        )
    if restraint.at == DOOR:
        gear = replace(gear, targets={**gear.targets, **encounter.cells[restraint.id].figures})
    return Obstacle(wearer=wearer, restraint=restraint, gear=gear, details=details)


def profile_of(encounter: Encounter, obstacle: Obstacle) -> Profile:
    return rules_of(encounter).profile(encounter, obstacle)


def met_by(
    encounter: Encounter, restraint: Restraint, entries: Iterable[Conditional]
) -> Iterator[Conditional]:
    """Yield the entries whose conditions this restraint meets."""
    gear, details = gear_of(encounter, restraint), details_of(encounter, restraint)
    facts = {key: details.text(key).lower() for key in gear.details}
    facts["at"] = restraint.at
    for entry in entries:
        for key, accepted in entry.when.items():
            if facts.get(key) not in accepted:
                break
        else:
            yield entry


def gear_effects(encounter: Encounter, restraint: Restraint) -> Iterator[Effect]:
    """Yield the effects, of its gear and of the ruleset, whose conditions this restraint meets."""
    effects = (*gear_of(encounter, restraint).effects, *rules_of(encounter).tables.effects)
    return met_by(encounter, restraint, effects)


def pose_name(encounter: Encounter, restraint: Restraint) -> str:
    """Return the game's word for binding someone so, if it has one."""
    return next((pose.name for pose in met_by(encounter, restraint, rules_of(encounter).tables.poses)), "")


def price(encounter: Encounter, who: Character, restraint: Restraint) -> float | None:
    """Return a restraint's price, with any surcharge for its details. None where the game gives none."""
    obstacle = obstacle_of(encounter, who, restraint)
    factor = profile_of(encounter, obstacle).price_factor
    if obstacle.gear.price is None or factor is None:
        return None
    surcharges = rules_of(encounter).tables.surcharges.items()
    extras = (prices.get(obstacle.details.text(key).lower(), 0) for key, prices in surcharges)
    return obstacle.gear.price * factor + sum(extras)


def noun(gear: Gear) -> str:
    """Return the gear's name as a sentence has it."""
    return lowered(gear.name)


def nouns(encounter: Encounter, restraints: Iterable[Restraint]) -> str:
    """Return the gear of some restraints as a sentence has it, like "rope and gag"."""
    return names.listed(dict.fromkeys(noun(gear_of(encounter, restraint)) for restraint in restraints))


def has_lock(encounter: Encounter, restraint: Restraint) -> bool:
    """Whether a restraint has a lock, be it built in or added to gear such as a chain."""
    if gear_of(encounter, restraint).keyed:
        return True
    return any(details_of(encounter, restraint).flag(key) for key in rules_of(encounter).lock_details)
