"""A thing that could be done about captives, and what it is meant to do to the risk."""

from collections.abc import Iterator
from enum import Enum, auto

from msgspec.structs import replace

from core.model.action import Action
from core.model.encounter import Character, Encounter
from core.model.record import Record
from core.model.restraints import DOOR, Restraint
from core.model.values import Value
from core.model.words import lowered
from core.play.edits import SetRota
from core.play.getaway.ways import ways_at
from core.rules.equipment.gear import details_of, gear_of, has_lock, obstacle_of, profile_of
from core.rules.obstacles import is_knotted
from core.rules.ruleset import rules_of


class Aim(Enum):
    """What a measure is offered for.

    A better lock may save a blunderer from raising the alarm, and so raise the risk. No GM would believe that
    as advice.
    """

    LOWER = auto()
    RAISE = auto()


class Measure(Record, frozen=True, kw_only=True):
    """Something that could be done about a captive, as changes to apply."""

    title: str
    family: str  # of measures that are much alike, only the best is worth showing
    aim: Aim
    changes: tuple[Action | SetRota, ...]
    costs_sleep: bool = False


def do(verb: str, who: Character, /, **args: Value) -> Action:
    """An action on one captive."""
    return Action(verb=verb, targets=(who.id,), args=args)


def aim_of_exchange(encounter: Encounter, who: Character, old: Restraint, new: Restraint) -> Aim:
    """A stronger bond or door is offered only to lower the risk, and a weaker one only to raise it."""
    stronger = _strength(encounter, who, new) >= _strength(encounter, who, old)
    return Aim.LOWER if stronger else Aim.RAISE


def _strength(encounter: Encounter, who: Character, restraint: Restraint) -> tuple[float, ...]:
    """What ranks a bond: that no fellow can just untie it, the wearer's own odds, and then its figures."""
    if cell := encounter.shut_cell(who) if restraint.at == DOOR else None:
        encounter = replace(encounter, cells={**encounter.cells, cell.id: replace(cell, door=restraint)})
    else:
        who = replace(who, restraints=(restraint,))
        encounter = replace(encounter, characters={**encounter.characters, who.id: who})
    obstacle = obstacle_of(encounter, who, restraint)
    profile = profile_of(encounter, obstacle)
    unties = is_knotted(obstacle.gear) and not has_lock(encounter, restraint)
    odds = max((way.odds for way in ways_at(encounter, who, obstacle) if way.is_open), default=0)
    return not unties, -odds, sum(profile.figures.values()), profile.behind


def variants(encounter: Encounter, restraint: Restraint) -> Iterator[tuple[str, str, Restraint]]:
    """Each change to one detail, such as the lock: its key, its words, and the restraint that it leaves."""
    for key in gear_of(encounter, restraint).details:
        field, present = rules_of(encounter).details[key], details_of(encounter, restraint).get(key)
        others: dict[Value, str] = {
            word: f"{field.title} {lowered(text)}" for word, text in field.choices.items() if word != present
        }
        if field.kind == "flag":
            others = {not present: f"no longer {lowered(field.title)}" if present else field.title}
        for value, words in others.items():
            yield key, lowered(words), replace(restraint, details={**restraint.details, key: value})
