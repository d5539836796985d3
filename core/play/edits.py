"""Changes that carry whole records, which a typed command cannot."""

from collections.abc import Mapping

from msgspec.structs import replace

from core.model.encounter import (
    LARGEST_CAST,
    Action,
    Character,
    Encounter,
    Event,
    Gear,
    Record,
    Restraint,
    Timer,
    Watch,
    new_id,
)
from core.model.errors import Refusal
from core.model.names import Namer, named
from core.rules import rota
from core.rules.cast import holds_on
from core.rules.draft import Draft
from core.rules.gear import faults
from core.rules.ruleset import ruleset


class SetRota(Record, frozen=True, kw_only=True):
    watches: tuple[Watch, ...]
    events: tuple[Event, ...]
    label: str = "Change the rota"


class AddCharacters(Record, frozen=True, kw_only=True):
    """Bring in characters from an import or another encounter, with the time left on their timers."""

    source: Encounter
    only: tuple[str, ...] = ()  # ids in the source; empty is all
    label: str = "Add characters"


class SetGear(Record, frozen=True, kw_only=True):
    """Make homebrew gear available, or take up a new version of it."""

    gear: Gear


class Restore(Record, frozen=True, kw_only=True):
    encounter: Encounter
    label: str


Edit = SetRota | AddCharacters | SetGear | Restore


def make_edit(draft: Draft, edit: Edit) -> str:
    match edit:
        case SetRota():
            if any(w.who not in draft.now.characters for w in edit.watches):
                raise Refusal("A watch needs someone to stand it.")
            standing = {watch.who for watch in draft.now.on_watch if watch in edit.watches}
            draft.now = rota.with_rota(draft.now, edit.watches, edit.events)
            for who in tuple(draft.now.characters.values()):
                if who.excused:
                    draft.change(who.id, excused=tuple(e for e in who.excused if e in standing))
        case AddCharacters():
            _enlist(draft, edit.source, edit.only or tuple(edit.source.characters))
        case SetGear():
            _stock(draft, edit.gear)
            return f"SetGear {edit.gear.name}"
        case Restore():
            draft.now = edit.encounter
            draft.rules = ruleset(edit.encounter.ruleset)
    return edit.label


def _stock(draft: Draft, gear: Gear) -> None:
    def refitted(restraint: Restraint) -> Restraint:
        kept = {key: value for key, value in restraint.details.items() if key in gear.details}
        return replace(restraint, details=kept) if restraint.gear == gear.id else restraint

    if problems := faults(draft.rules, gear):
        raise Refusal(" ".join(problems))
    draft.set(gear={**draft.now.gear, gear.id: gear})
    for who in tuple(draft.now.characters.values()):
        if any(restraint.gear == gear.id for restraint in (*who.restraints, *who.feigned)):
            worn, feigned = (tuple(map(refitted, each)) for each in (who.restraints, who.feigned))
            draft.change(who.id, restraints=worn, feigned=feigned)


def make_room(encounter: Encounter, count: int) -> None:
    if len(encounter.characters) + count > LARGEST_CAST:
        raise Refusal(f"An encounter holds a cast of at most {LARGEST_CAST:,}.")


def _enlist(draft: Draft, source: Encounter, chosen: tuple[str, ...]) -> None:
    now = draft.now
    if source.ruleset != now.ruleset:
        raise Refusal(f"Those characters are for {ruleset(source.ruleset).name}, not {draft.rules.name}.")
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
    arrivals = [_moved(source, source.characters[old], name, ids, now.clock) for old, name in names.items()]
    used = {restraint.gear for who in arrivals for restraint in (*who.restraints, *who.feigned)}
    draft.set(
        characters={**now.characters, **{who.id: who for who in arrivals}},
        gear={**{key: gear for key, gear in source.gear.items() if key in used}, **now.gear},
    )


def _moved(source: Encounter, who: Character, name: str, ids: Mapping[str, str], clock: int) -> Character:
    def restraints(worn: tuple[Restraint, ...]) -> tuple[Restraint, ...]:
        rules = ruleset(source.ruleset)
        return tuple(
            replace(r, by=ids.get(r.by, ""), key=r.key and ids.get(r.key), anchor=ids.get(r.anchor, ""))
            for r in (rules.without_binder(source, r) if r.by and r.by not in ids else r for r in worn)
            if not r.anchor or r.anchor in ids
        )

    def action(old: Action) -> Action:
        args = {key: value for key, value in old.args.items() if key != "help"}
        if "by" in args:
            args["by"] = ids.get(str(args["by"]), "")
        return replace(old, targets=tuple(ids[target] for target in old.targets), args=args)

    def timer(old: Timer) -> Timer:
        shift = clock - source.clock
        moved = replace(old, began=max(old.began + shift, 0), due=old.due + shift)
        return replace(moved, action=action(old.action)) if old.action else moved

    # A hold ends if its holder stays behind.
    dropped = holds_on(source, who) if who.held_by and who.held_by not in ids else []
    who = replace(who, timers=tuple(timer for timer in who.timers if timer.kind not in dropped))
    return replace(
        who,
        id=ids[who.id],
        states=tuple(state for state in who.states if state not in dropped),
        held_by=who.held_by and ids.get(who.held_by),
        name=name,
        guard=ids.get(who.guard, ""),
        restraints=restraints(who.restraints),
        feigned=restraints(who.feigned),
        timers=tuple(timer(t) for t in who.timers if not t.action or set(t.action.targets) <= ids.keys()),
        excused=(),
        draws={},
        run=None,
    )
