"""Changes that carry whole records, which a typed command cannot."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from core.model.encounter import LARGEST_CAST, Character, Encounter, Event, Watch, with_each_restraint
from core.model.errors import Refusal
from core.model.marks import own_mark
from core.model.names import Namer, cell_named, named
from core.model.record import Record
from core.model.restraints import DOOR, Gear, Restraint
from core.model.timers import Effort, action_of
from core.model.words import new_id
from core.play.waiting.watches import forget_watchers
from core.rules import rota
from core.rules.changes.draft import Draft
from core.rules.equipment.gear import catalog, faults, gear_of, homebrew_in_use, is_door
from core.rules.equipment.gear_timers import with_timers_in_step
from core.rules.game import game_of
from core.rules.references import remapped
from core.rules.ruleset import rules_of

T = TypeVar("T")


class SetRota(Record, frozen=True, kw_only=True):
    """Replace all the watches and events."""

    watches: tuple[Watch, ...]
    events: tuple[Event, ...]
    look_ahead: str = ""  # a new one, if any
    label: str = "Change the rota"


def rota_with(encounter: Encounter, old: Watch | Event | None, new: Watch | Event | None) -> SetRota:
    """Return the edit to one watch or event. With no `old` it is added, and with no `new` removed.

    A watch changes for all who stand it together.
    """
    verb = "Change" if old and new else "Remove" if old else "Add"
    watches = _replaced(encounter.watches, old, new, Watch)
    for other in rota.shifts(encounter.watches).get(old, [])[1:] if isinstance(old, Watch) else ():
        watches = _replaced(
            watches, other, replace(new, who=other.who) if isinstance(new, Watch) else None, Watch
        )
    return SetRota(
        watches=watches,
        events=_replaced(encounter.events, old, new, Event),
        label=f"{verb} {'a watch' if isinstance(old or new, Watch) else 'an event'}",
    )


def _replaced(items: tuple[T, ...], old: object, new: object, kind: type[T]) -> tuple[T, ...]:
    """Put `new`, if it is of this kind, in place of `old`. Of equal items, `old` itself goes."""
    same = [n for n, item in enumerate(items) if item == old]
    place = next((n for n in same if items[n] is old), same[0] if same else len(items))
    return (*items[:place], *([new] if isinstance(new, kind) else []), *items[place + 1 :])


class AddCharacters(Record, frozen=True, kw_only=True):
    """Bring in characters from an import or another encounter, with the time left on their timers."""

    source: Encounter
    only: tuple[str, ...] = ()  # ids in the source; empty is all
    label: str = "Add characters"


class SetGear(Record, frozen=True, kw_only=True):
    """Make homebrew gear available, or take up a new version of it."""

    gear: Gear


class DropGear(Record, frozen=True, kw_only=True):
    """Take homebrew gear that is not in use out of the encounter."""

    gear: Gear


class Restore(Record, frozen=True, kw_only=True):
    """Replace the whole encounter, as when its file is reloaded."""

    encounter: Encounter
    label: str


Edit = SetRota | AddCharacters | SetGear | DropGear | Restore


def make_edit(draft: Draft, edit: Edit) -> str:
    """Make the edit, and return its name for the Undo menu."""
    match edit:
        case SetRota():
            if any(w.who not in draft.now.characters for w in edit.watches):
                raise Refusal("A watch needs someone to stand it.")
            if any(cell not in draft.now.cells for watch in edit.watches for cell in watch.cells):
                raise Refusal("That cell is no longer in the encounter.")
            still_on_watch = {watch.who for watch in draft.now.on_watch if watch in edit.watches}
            draft.now = rota.with_rota(draft.now, edit.watches, edit.events)
            draft.set(look_ahead=edit.look_ahead or draft.now.look_ahead)
            for who in tuple(draft.now.characters.values()):
                forget_watchers(draft, who, {*who.excused, *who.got_past} - still_on_watch)
        case AddCharacters():
            _add_characters(draft, edit.source, edit.only or tuple(edit.source.characters))
        case SetGear():
            _set_gear(draft, edit.gear)
            return f"Save {edit.gear.name}"
        case DropGear():
            _drop_gear(draft, edit.gear)
            return f"Delete {edit.gear.name}"
        case Restore():
            draft.now = edit.encounter
            draft.rules = rules_of(edit.encounter)
    return edit.label


def _set_gear(draft: Draft, gear: Gear) -> None:
    def refitted(restraint: Restraint) -> Restraint:
        kept = {key: value for key, value in restraint.details.items() if key in gear.details}
        return replace(restraint, details=kept) if restraint.gear == gear.id else restraint

    if problems := faults(draft.rules, gear):
        raise Refusal(" ".join(problems))
    if (old := draft.now.gear.get(gear.id)) and is_door(old) != is_door(gear):
        raise Refusal("A door and a restraint cannot share an id. Give it another name.")
    draft.set(gear={**draft.now.gear, gear.id: gear})
    for cell in tuple(draft.now.cells.values()):
        draft.change_cell(replace(cell, door=refitted(cell.door)))
    for who in tuple(draft.now.characters.values()):
        if (new := with_each_restraint(who, refitted)) != who:
            draft.change(who.id, restraints=new.restraints, breaches=new.breaches)
    draft.now = with_timers_in_step(draft.now)


def _drop_gear(draft: Draft, gear: Gear) -> None:
    if gear.id in homebrew_in_use(draft.now):
        raise Refusal(f"{gear.name} is in use in this encounter.")
    draft.set(gear={key: other for key, other in draft.now.gear.items() if key != gear.id})


def make_room(encounter: Encounter, count: int) -> None:
    """Refuse if so many more would take the cast past its limit."""
    if len(encounter.characters) + count > LARGEST_CAST:
        raise Refusal(f"An encounter holds a cast of at most {LARGEST_CAST:,}.")


def _add_characters(draft: Draft, source: Encounter, chosen: tuple[str, ...]) -> None:
    now = draft.now
    if source.ruleset != now.ruleset:
        raise Refusal(f"Those characters are for {rules_of(source).name}, not {draft.rules.name}.")
    for who in (source.characters[key] for key in chosen if source.game != now.game):
        if word := next(_unknown_here(source, now, who), ""):
            other = f"another version of {draft.rules.name}"
            raise Refusal(f'{who.name} is from {other}, which differs in "{word}".')
    make_room(now, len(chosen))
    namer = Namer(now)
    taken_ids = {*now.characters, *now.departed}
    # Someone left behind, such as the captor with the key, is whoever has that name here.
    left = (who for who in source.characters.values() if who.id not in chosen)
    ids = {who.id: namesake.id for who in left if (namesake := named(now, who.name))}
    names = {identifier: namer.free(source.characters[identifier].name) for identifier in chosen}
    for identifier, name in names.items():
        ids[identifier] = new_id(name, taken_ids)
        taken_ids.add(ids[identifier])
    aliases, arrivals = Namer(now, aliases=True), list[Character]()
    for old, name in names.items():
        who = carried_over(source, now, source.characters[old], ids)
        alias = aliases.free(who.alias) if who.alias and name != who.name else who.alias
        arrivals.append(draft.rules.admitted(replace(who, name=name, alias=alias)))
    used = {restraint.gear for who in arrivals for restraint in (*who.restraints, *who.came_off)}
    draft.set(
        characters={**now.characters, **{who.id: who for who in arrivals}},
        gear={**{key: gear for key, gear in source.gear.items() if key in used}, **now.gear},
    )
    draft.now = with_timers_in_step(draft.now)


def _unknown_here(source: Encounter, here: Encounter, who: Character) -> Iterator[str]:
    """Yield each word of a character's that this encounter's version of a GM's own game lacks or changes."""
    rules, gear = game_of(here), {**source.gear, **catalog(here)}
    yield from (k for k, n in who.stats.items() if k not in rules.stats or not rules.stats[k].allows(n))
    yield from (trait for trait in who.traits if trait not in rules.traits)
    yield from (item for item in who.used if item not in rules.items)
    yield from (state for state in who.states if state not in rules.markable and not own_mark(state))
    for bond in (*who.restraints, *who.came_off):
        if bond.gear not in gear or gear[bond.gear].details != gear_of(source, bond).details:
            yield bond.gear
        yield from (key for key in bond.details if rules.details.get(key) != rules_of(source).details[key])
        yield from (key for key in bond.work if key not in rules.tables.escapes)
    yield from (each.verb for each in map(action_of, who.timers) if each and each.verb not in rules.verbs)


def carried_over(source: Encounter, here: Encounter, who: Character, ids: Mapping[str, str]) -> Character:
    """Return a character as they arrive from another encounter, with the time left on their timers.

    `ids` gives the id here of each who is here. They go into the cell that has the name of their old one.
    """
    who, shift = remapped(source, who, ids.get), here.clock - source.clock
    cell = cell_named(here, source.cells[who.cell].name) if who.cell else None
    timers = tuple(
        replace(timer, began=max(timer.began + shift, 0), due=timer.due + shift)
        for timer in who.timers
        if cell or not (isinstance(timer, Effort) and timer.action.args.get("at") == DOOR)
    )
    tries = who.tries if who.chosen_moment is None else max(who.chosen_moment + shift, 0)
    return replace(
        who,
        id=ids[who.id],
        cell=cell.id if cell else None,
        timers=timers,
        tries=tries,
        excused=(),
        got_past=(),
        draws={},
        streak=None,
    )
