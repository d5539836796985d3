"""The one place that knows which fields hold a character's id: to list, check and change them."""

from collections.abc import Callable, Iterable, Iterator
from typing import get_args

from msgspec.structs import replace

from core.model.action import Action
from core.model.cells import Cell
from core.model.encounter import Character, Encounter, Watch, with_each_restraint
from core.model.names import named
from core.model.record import CharacterId, Record
from core.model.restraints import Restraint, Work
from core.model.timers import GearWait, StateTimer, Timer, action_of
from core.model.values import EMPTY, Values
from core.rules.equipment.gear import catalog
from core.rules.fields import Field
from core.rules.game import verb_named
from core.rules.guarding import holds_on
from core.rules.ruleset import rules_of

Remap = Callable[[str], str | None]  # the id to use in place of one, or None for someone who is gone


def reference_fields(*kinds: type[Record]) -> list[str]:
    """Return the names of these records' own fields that hold characters' ids."""

    def holds_ids(annotation: object) -> bool:
        return annotation == CharacterId or any(map(holds_ids, get_args(annotation)))

    return [name for kind in kinds for name, hint in kind.__annotations__.items() if holds_ids(hint)]


def _party_fields(encounter: Encounter, action: Action) -> Iterator[Field]:
    fields = verb_named(encounter, action.verb).fields
    return (
        field for field in fields if field.id in action.args and (field.holds_characters or field.may_name)
    )


def parties(encounter: Encounter, action: Action) -> Iterator[str]:
    """Yield the ids of those whom an action's arguments name."""
    given = Values(action.args)
    for field in _party_fields(encounter, action):
        if field.kind == "characters":
            yield from given.words(field.id)
        elif field.kind == "character" and given.has(field.id):
            yield given.text(field.id)
        elif field.may_name and (who := named(encounter, given.text(field.id))):
            yield who.id


def _standing_references(who: Character) -> list[str | None]:
    """Return the ids in a character's record that must be in the cast. An action may name the removed."""
    found = [who.guard, who.held_by, *who.excused, *who.got_past]
    for restraint in (*who.restraints, *who.came_off):
        found += (restraint.by, restraint.key, restraint.anchor)
        found += (other for work in restraint.work.values() for other in work.others)
    return found + [timer.wearer for timer in who.timers if isinstance(timer, GearWait)]


def references(encounter: Encounter, who: Character) -> list[str]:
    """Return the ids of all whom a character's record refers to."""
    found = _standing_references(who)
    for action in filter(None, map(action_of, who.timers)):
        found += (*action.targets, *parties(encounter, action))
    return [identifier for identifier in dict.fromkeys(found) if identifier]


def dangling(encounter: Encounter) -> Iterator[str]:
    """Name each part of the encounter that refers to a character, a cell or gear that is not there."""
    cast, cells, gear = {None, "", *encounter.characters}, {None, *encounter.cells}, catalog(encounter)
    for who in encounter.characters.values():
        has_its_gear = all(each.gear in gear for each in (*who.restraints, *who.came_off))
        if not (has_its_gear and who.cell in cells and cast.issuperset(_standing_references(who))):
            yield who.name
    for cell in encounter.cells.values():
        if cell.door.gear not in gear or cell.door.key not in cast:
            yield cell.name
    for watch in (*encounter.watches, *encounter.on_watch):
        if not (cast.issuperset((watch.who, *watch.over)) and cells.issuperset(watch.cells)):
            yield "a watch"
    yield from ("a prompt" for prompt in encounter.prompts if prompt.who not in cast)


def _each(identifiers: Iterable[str], remap: Remap) -> tuple[str, ...]:
    return tuple(filter(None, map(remap, identifiers)))


def remapped_action(encounter: Encounter, action: Action, remap: Remap) -> Action | None:
    """Return the action with its ids changed, or None if all its targets are gone."""
    given, args = Values(action.args), dict(action.args)
    for field in _party_fields(encounter, action):
        if field.kind == "characters":
            args[field.id] = _each(given.words(field.id), remap)
        elif field.kind == "character" and given.has(field.id):
            args[field.id] = remap(given.text(field.id)) or EMPTY
    targets = _each(action.targets, remap)
    return replace(action, targets=targets, args=args) if targets or not action.targets else None


def remapped_watch(watch: Watch, remap: Remap) -> Watch | None:
    """Return the watch with its ids changed, or None if its keeper is gone, or all whom it was over."""
    keeper, over = remap(watch.who), _each(watch.over, remap)
    return (
        replace(watch, who=keeper, over=over) if keeper and (over or watch.cells or not watch.over) else None
    )


def remapped_cell(cell: Cell, remap: Remap) -> Cell:
    """Return the cell with its ids changed. If whoever had its key is gone, the captors have one again."""
    door = cell.door
    if not (door.key or door.work):
        return cell
    return replace(
        cell, door=replace(door, key=door.key and remap(door.key), work=_remapped_work(door, remap))
    )


def _remapped_work(restraint: Restraint, remap: Remap) -> dict[str, Work]:
    return {
        escape: replace(work, others=tuple(sorted(_each(work.others, remap))))
        for escape, work in restraint.work.items()
    }


def _remapped_timer(encounter: Encounter, timer: Timer, remap: Remap) -> Timer | None:
    if isinstance(timer, GearWait) and timer.wearer:
        return replace(timer, wearer=wearer) if (wearer := remap(timer.wearer)) else None
    if action := action_of(timer):
        return replace(timer, action=new) if (new := remapped_action(encounter, action, remap)) else None
    return timer


def remapped(encounter: Encounter, who: Character, remap: Remap) -> Character:
    """Return a character of this encounter with every reference changed. Their own id is left to the caller.

    What rested on someone who is gone ends: a hold that they kept up, a tether to them, a timer for them.
    """

    def one(identifier: str | None) -> str | None:
        return remap(identifier) if identifier else None

    def restraint(worn: Restraint) -> Restraint | None:
        if worn.by and not remap(worn.by):
            worn = rules_of(encounter).without_binder(encounter, worn)
        if worn.anchor and not remap(worn.anchor):
            return None
        work = _remapped_work(worn, remap)
        return replace(worn, by=one(worn.by), key=one(worn.key), anchor=one(worn.anchor), work=work)

    ended = holds_on(encounter, who) if who.held_by and not remap(who.held_by) else []
    running = (t for t in who.timers if not (isinstance(t, StateTimer) and t.state in ended))
    return replace(
        with_each_restraint(who, restraint),
        states=tuple(state for state in who.states if state not in ended),
        secret_states=tuple(state for state in who.secret_states if state not in ended),
        guard=one(who.guard),
        held_by=one(who.held_by),
        excused=_each(who.excused, remap),
        got_past=_each(who.got_past, remap),
        timers=tuple(filter(None, (_remapped_timer(encounter, timer, remap) for timer in running))),
    )
