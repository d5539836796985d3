"""Verbs of keeping watch over a captive, and of what changes hands."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from core.model.encounter import Character, Encounter
from core.model.errors import Refusal
from core.model.names import listed
from core.model.restraints import Restraint
from core.rules.checks import Outcome
from core.rules.draft import Draft
from core.rules.fields import Field
from core.rules.gear import has_lock
from core.rules.guarding import guards, holds_on
from core.rules.moves import BY, Move, Plan, Verb
from core.rules.rota import covers
from core.rules.ruleset import rules_of

KEY = "key"


def _guard(move: Move) -> Plan:
    who, guard = move.who, move.actor
    if guard is None:
        raise Refusal("There is no captor to stand guard. Add one first.")
    if guard is who:
        raise Refusal(f"{who.name} cannot be their own guard.")
    move.require(guard, "guard")
    effort = who.effort
    if effort and effort.automatic:
        move.notes.append("breaks off the escape under way")

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.change(who.id, guard=guard.id, excused=tuple(e for e in who.excused if e != guard.id))
        draft.say("{} guards {}.", guard, who)

    return Plan(title="Guard", resolve=resolve)


def _leave(move: Move) -> Plan:
    who = move.who
    watchers = [watch.who for watch in move.encounter.on_watch if watch.reach == "arm" and covers(watch, who)]
    holds = holds_on(move.encounter, who)
    if holds:
        move.notes.append(f"{who.name} is no longer {move.rules.state(holds[0]).label.lower()}")

    def resolve(draft: Draft, _: Outcome) -> None:
        near = guards(draft.now, who)
        draft.change(who.id, guard=None, excused=tuple(dict.fromkeys((*who.excused, *watchers))))
        draft.clear(who.id, *holds)
        if holds or near:
            draft.say("{} is left alone.", who, secret=bool(near) and all(one.hidden for one in near))

    return Plan(title="Leave", resolve=resolve)


def locks(encounter: Encounter) -> Iterator[tuple[Character, Restraint]]:
    """Each restraint in the encounter that has a lock, with its wearer."""
    for wearer in encounter.characters.values():
        for restraint in wearer.restraints:
            if has_lock(encounter, restraint):
                yield wearer, restraint


def keys_held(encounter: Encounter, who: Character) -> list[tuple[Character, Restraint]]:
    """The locks to which they have the key, and who wears each."""
    cast = encounter.characters.values()
    theirs = ((wearer, r) for wearer in cast for r in wearer.restraints if who.id == r.key or who.id == r.by)
    return [(wearer, r) for wearer, r in theirs if r.key_holder == who.id and has_lock(encounter, r)]


def holds_key(who: Character, restraint: Restraint) -> bool:
    """Whether they can unlock it: with its own key, or with a hidden one, which fits any lock."""
    if KEY in who.hides:
        return True
    if restraint.key_holder or restraint.key_lost:
        return restraint.key_holder == who.id
    return who.role == "captor"


def _hand_key(draft: Draft, wearer: Character, lock: Restraint, to: Character | None) -> None:
    draft.alter(wearer.id, replace(lock, key=to.id if to else None, key_lost=to is None))


def _search(move: Move) -> Plan:
    who, searcher = move.who, move.actor
    if searcher is who:
        raise Refusal(f"{who.name} cannot search themselves.")
    if who.role == "captor":  # a fellow captor is not who would be turning out their pockets
        move.need("by", "who searches them")
    move.require(searcher, "search")

    def resolve(draft: Draft, _: Outcome) -> None:
        keys = keys_held(draft.now, who)
        found = [move.rules.items[item].lower() for item in who.hides]
        if keys:
            found.append("a key")
        draft.change(who.id, hides=())
        if searcher and who.hides:
            draft.change(searcher.id, hides=tuple(dict.fromkeys((*searcher.hides, *who.hides))))
        for wearer, lock in keys:
            _hand_key(draft, wearer, lock, searcher)
        draft.say("A search of {} finds {}.", who, listed(dict.fromkeys(found)) or "nothing")

    return Plan(title="Search", resolve=resolve, hands_on=True)


def _give(move: Move) -> Plan:
    item = move.need("item", "what to hand over")
    if move.actor is move.who:
        raise Refusal(f"{move.who.name} cannot give to themselves.")
    if move.given.text("by"):
        move.require(move.actor, "move")
    if item == KEY and not (move.actor and KEY in move.actor.hides):
        return _give_keys(move)
    return _give_item(move, item)


def _give_item(move: Move, item: str) -> Plan:
    who, giver, what = move.who, move.actor, move.rules.items[item].lower()
    held = giver is not None and item in giver.hides
    if giver and move.given.text("by") and not held:  # with no giver named, it comes from off stage
        move.add_objection("lacks", f"{giver.name} does not have {what}.")

    def resolve(draft: Draft, _: Outcome) -> None:
        if giver and held:
            draft.change(giver.id, hides=tuple(other for other in giver.hides if other != item))
        draft.change(who.id, hides=tuple(dict.fromkeys((*who.hides, item))))
        draft.say("{} gets {}.", who, what, secret=True)

    return Plan(title=f"Give {what}", resolve=resolve)


def _give_keys(move: Move) -> Plan:
    who, giver = move.who, move.actor
    every = [
        (wearer, lock) for wearer, lock in locks(move.encounter) if move.given.text("for") in ("", wearer.id)
    ]
    if not every:
        raise Refusal("There is no lock to have a key for.")
    keys = [(wearer, lock) for wearer, lock in every if giver and holds_key(giver, lock)]
    if giver and move.given.text("by") and not keys:
        move.add_objection("lacks", f"{giver.name} has no key.")

    def resolve(draft: Draft, _: Outcome) -> None:
        for wearer, lock in keys or every:
            _hand_key(draft, wearer, lock, who)
        draft.say("{} gets {}.", who, "a key" if len(keys or every) == 1 else "the keys", secret=True)

    return Plan(title="Give a key", resolve=resolve)


def _items(encounter: Encounter) -> Iterable[Field]:
    return [Field(id="item", kind="choice", choices=rules_of(encounter).items, required=True)]


VERBS = (
    Verb(id="guard", label="Guard", help="Stay within arm's reach", plan=_guard, fields=(BY,)),
    Verb(id="leave", label="Leave", help="Stop attending, and let go of any hold", plan=_leave),
    Verb(
        id="search", label="Search", help="Take away hidden items", plan=_search, fields=(BY,), group="captor"
    ),
    Verb(
        id="give",
        label="Give",
        help="Hand over a lockpick, tools or keys",
        plan=_give,
        more=_items,
        fields=(BY, Field(id="for", label="Only the keys to", kind="character", rare=True)),
        group="captor",
    ),
)
