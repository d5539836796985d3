"""Verbs by which keys and belongings change hands."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from core.model.action import Action
from core.model.cells import Cell
from core.model.encounter import Belonging, Character, Encounter
from core.model.errors import Refusal
from core.model.names import listed
from core.model.words import as_id
from core.rules.changes.draft import Draft
from core.rules.checks import ROLL_FIELDS, Check, Outcome
from core.rules.contests import contest_check, standing_figure
from core.rules.equipment.items import (
    KEY,
    as_hidden,
    has_item,
    item_named,
    items_text,
    thing_text,
    things_called,
    without,
)
from core.rules.equipment.keys import Lock, holds_key, is_keeper, keys_held, locks, locks_text
from core.rules.fields import Field
from core.rules.guarding import onlookers
from core.rules.moves import BY, Choice, Move, Plan, Verb
from core.rules.ruleset import rules_of
from core.rules.tables import Contest


def _hand_keys(draft: Draft, keys: Iterable[Lock], to: Character | None) -> None:
    for owner, lock in keys:
        draft.alter(owner.id, replace(lock, key=to.id if to else None, key_lost=to is None))


def _keeping(searcher: Character) -> str:
    return f"{searcher.name}'s keeping"


def _found_by(draft: Draft, searcher: Character, thing: str) -> Belonging:
    """Return what a search took as the list of confiscated gear has it. The searcher has the thing itself."""
    return Belonging(what=thing_text(draft.rules, thing), kept=_keeping(searcher))


def _strike_off(draft: Draft, taken: Belonging) -> None:
    if owner := next((who for who in draft.now.characters.values() if taken in who.confiscated), None):
        draft.change(owner.id, confiscated=tuple(each for each in owner.confiscated if each != taken))


def rename_keeper(draft: Draft, old: Character) -> None:
    """Let the list of confiscated gear follow a change of name of a searcher who keeps some."""
    was, now = _keeping(old), _keeping(draft[old.id])
    for who in [who for who in draft.now.characters.values() if who.confiscated and was != now]:
        taken = (replace(each, kept=now) if each.kept == was else each for each in who.confiscated)
        draft.change(who.id, confiscated=tuple(taken))


def _pass_on(draft: Draft, things: Sequence[str], giver: Character | None, taker: Character | None) -> None:
    """Move things, each hidden or not as it was. What comes from off stage is hidden."""
    carried = [thing for thing in things if giver and thing in draft[giver.id].carries]
    if giver and things:
        draft.change(giver.id, **without(draft[giver.id], things))
        for thing in things:
            _strike_off(draft, _found_by(draft, giver, thing))
    if taker and things:
        has = draft[taker.id]
        hides = tuple(dict.fromkeys((*has.hides, *(thing for thing in things if thing not in carried))))
        draft.change(taker.id, hides=hides, carries=(*has.carries, *carried))


def _take_from(draft: Draft, things: Sequence[str], who: Character, taker: Character | None) -> None:
    """Pass things to whoever has found them. What a captor takes is listed with the confiscated gear."""
    _pass_on(draft, things, who, taker)
    if taker and taker.role == "captor":
        taken = (_found_by(draft, taker, thing) for thing in things)
        draft.change(who.id, confiscated=(*draft[who.id].confiscated, *taken))


def seize(draft: Draft, who: Character, items: Sequence[str], taker: Character | None) -> None:
    """Take whichever of these items a captive still has. With a key go all their keys."""
    keys, things = keys_held(draft.now, who) if KEY in items else [], things_called(draft.rules, who, items)
    if keys or things:
        _take_from(draft, things, who, taker)
        _hand_keys(draft, keys, taker)
        taken = dict.fromkeys([*things, KEY] if keys else things)
        what = "the keys" if len(keys) > 1 else items_text(draft.rules, taken)
        draft.say("The captors take {} from {}.", what, who, kind="custody")


def _keys_carried(encounter: Encounter, who: Character) -> list[Lock]:
    """List the locks that a character's own keys open and, for a captor, those of the shared set."""
    return [lock for lock in locks(encounter) if is_keeper(who, lock.restraint)]


def _require_searcher(move: Move) -> None:
    if move.actor is move.who:
        raise Refusal(f"{move.who.name} cannot search themselves.")
    if move.who.role == "captor":  # a fellow captor is not who would be turning out their pockets
        move.need("by", "who searches them")
    move.require(move.actor, "search")


def _turn_out(draft: Draft, move: Move, does: str, outcome: Outcome) -> None:
    """On a success, pass the target's hidden things, tools and keys to the searcher. Log what was found."""
    who, found = move.who, list[str]()
    if outcome.success:
        is_captor = move.actor is None or move.actor.role == "captor"  # who has the shared set already
        keys = keys_held(draft.now, who) if is_captor else _keys_carried(draft.now, who)
        things = [*who.hides, *(thing for thing in who.carries if item_named(draft.rules, thing))]
        found += (thing_text(draft.rules, thing) for thing in things)
        found += ["a key"] if keys else []
        _take_from(draft, things, who, move.actor)
        _hand_keys(draft, keys, move.actor)
    line, in_view = "{} {} {} and finds {}.", items_text(draft.rules, draft[who.id].carries)
    draft.say(
        f"{line} Carried openly, and can be confiscated: {{}}." if in_view else line,
        *(move.doer, does, who, listed(dict.fromkeys(found)) or "nothing hidden", in_view),
        outcome=outcome,
        weight="notable" if found else "usual",
        public=line if in_view else "",
    )


def _search(move: Move) -> Plan:
    _require_searcher(move)
    return Plan(
        title="Full search",
        resolve=lambda draft, outcome: _turn_out(draft, move, "searches", outcome),
        hands_on=True,
    )


def _contest(move: Move, contest: Contest | None) -> Check | None:
    """Return the actor's roll against the target. In a game with no such roll, the GM says how it goes."""
    if contest is None:
        move.need("result", "how it goes")
        return None
    figure = standing_figure(move.encounter, contest, move.who)
    return contest_check(move.encounter, contest, move.actor, figure)


def _frisk(move: Move) -> Plan:
    _require_searcher(move)
    return Plan(
        title="Quick search",
        resolve=lambda draft, outcome: _turn_out(draft, move, "quickly searches", outcome),
        check=_contest(move, move.rules.tables.frisking),
        hands_on=True,
    )


def _require_nearness(move: Move, thief: Character, mark: Character) -> None:
    """Object where the scene puts the mark out of reach. Where it does not say, the GM is trusted."""
    encounter = move.encounter
    if mark in onlookers(encounter, thief) or thief in onlookers(encounter, mark):
        return
    cell, their_cell = encounter.shut_cell(thief), encounter.shut_cell(mark)
    if their_cell and their_cell is not cell:
        move.add_objection("out-of-reach", f"{mark.name} is shut in {their_cell.name}.")
    elif cell and not their_cell:
        # Only of a jailer with a rota is it known that they are elsewhere.
        if any(watch.who == mark.id for watch in encounter.watches):
            near = Choice(
                f"{mark.name} comes near", Action(verb="guard", targets=(thief.id,), args={"by": mark.id})
            )
            move.add_objection("out-of-reach", f"{mark.name} is not on watch at {cell.name} now.", near)
        else:
            move.notes.append(f"if {mark.name} comes near")


def _steal(move: Move) -> Plan:
    mark, item = move.who, move.need("item", "what to steal")
    thief = move.character(move.need("by", "who steals it"))
    if thief is mark:
        raise Refusal(f"{mark.name} cannot steal from themselves.")
    keys = _keys_carried(move.encounter, mark) if item == KEY else []
    items = things_called(move.rules, mark, [item])[:1]
    what = "the keys" if len(keys) > 1 else _thing_text(move, item, items)
    if not (keys or items):
        raise Refusal(f"{mark.name} does not have {what}.")
    if own := [lock for lock in keys if lock.restraint.key_holder]:
        move.notes.append(f"{mark.name}'s own, for {locks_text(own)}")
    if shared := [lock for lock in keys if not lock.restraint.key_holder]:
        move.notes.append(f"the captors' one shared set, for {locks_text(shared)}")
    which = " · ".join(move.notes)
    move.require(thief, "handle")
    secret = mark.player or not thief.player
    _require_nearness(move, thief, mark)

    def resolve(draft: Draft, outcome: Outcome) -> None:
        if outcome.success:
            _pass_on(draft, items, mark, thief)
            _hand_keys(draft, keys, thief)
            words = ("{} lifts {} from {}.", thief, what, mark)
            draft.say(*words, outcome=outcome, detail=which, secret=secret, weight="notable")
        else:
            draft.say("{} catches {} stealing.", mark, thief, outcome=outcome, weight="notable")
            draft.raise_alarm(mark, thief, at_work=True)

    return Plan(title=f"Steal {what}", resolve=resolve, check=_contest(move, move.rules.tables.stealing))


def _give(move: Move) -> Plan:
    item = move.need("item", "what to hand over")
    if move.actor is move.who:
        raise Refusal(f"{move.who.name} cannot give anything to themselves.")
    if move.given.has("by"):
        move.require(move.actor, "move")
    if move.given.has("for") and item != KEY:
        raise Refusal("Only keys are for someone's locks, so leave out for.")
    if item == KEY and not (move.actor and has_item(move.actor, KEY)):
        return _give_keys(move)
    return _give_item(move, item)


def _announce_gift(draft: Draft, giver: Character | None, taker: Character, what: str) -> None:
    line = "{0} gives {2} to {1}." if giver else "{1} gets {2}."
    draft.say(line, giver or "", taker, what, secret=True)


def _thing_text(move: Move, item: str, things: Sequence[str]) -> str:
    """Name what is asked for in its owner's words, if it has an owner."""
    return thing_text(move.rules, things[0] if things else _as_named(move, item))


def _as_named(move: Move, item: str) -> str:
    """Return the thing that the value of `item` stands for."""
    (field,) = _items(move.encounter)
    return as_hidden(move.rules, field.choices.get(item, item))


def _give_item(move: Move, item: str) -> Plan:
    who, giver = move.who, move.actor
    things = things_called(move.rules, giver, [item])[:1] if giver else []
    what = _thing_text(move, item, things)
    if giver and move.given.has("by") and not things:  # with no giver named, it comes from off stage
        move.add_objection("lacks", f"{giver.name} does not have {what}.")

    def resolve(draft: Draft, _: Outcome) -> None:
        owner = giver if things else None
        _pass_on(draft, things or [_as_named(move, item)], owner, who)
        _announce_gift(draft, owner, who, what)

    return Plan(title=f"Give {what}", resolve=resolve)


def _give_keys(move: Move) -> Plan:
    who, giver, wearer = move.who, move.actor, move.encounter.find(move.given.text("for") or None)

    def is_wanted(lock: Lock) -> bool:
        if wearer is None:
            return not move.given.has("for")
        return lock.owner.id == (wearer.cell if isinstance(lock.owner, Cell) else wearer.id)

    if not (every := list(filter(is_wanted, locks(move.encounter)))):
        raise Refusal("Nothing here has a lock, so there is no key.")
    keys = [lock for lock in every if giver and holds_key(giver, lock.restraint)]
    if giver and move.given.has("by") and not keys:
        move.add_objection("lacks", f"{giver.name} has no key.")

    def resolve(draft: Draft, _: Outcome) -> None:
        _hand_keys(draft, keys or every, who)
        _announce_gift(
            draft, giver if keys else None, who, "a key" if len(keys or every) == 1 else "the keys"
        )

    return Plan(title="Give a key", resolve=resolve)


def _confiscate(move: Move) -> Plan:
    who, kept = move.who, move.given.text("to")
    if not who.carries:
        raise Refusal(f"{who.name} carries nothing.")
    move.require_access()

    def resolve(draft: Draft, _: Outcome) -> None:
        taken = (Belonging(what=what, kept=kept) for what in who.carries)
        draft.change(who.id, carries=(), confiscated=(*who.confiscated, *taken))
        detail = listed(who.carries) + (f", to {kept}" if kept else "")
        draft.say("{}'s belongings are taken.", who, detail=detail)

    return Plan(title="Confiscate", resolve=resolve)


def _restore(move: Move) -> Plan:
    """Give back what the target carried. What a search found comes back only once it is all that is left."""
    who = move.who
    if not who.confiscated:
        raise Refusal(f"Nothing was taken from {who.name}.")

    def resolve(draft: Draft, _: Outcome) -> None:
        cast = draft.now.characters.values()
        found = {
            _found_by(draft, each, thing): (each.id, thing)
            for each in cast
            for thing in (*each.hides, *each.carries)
        }
        back = [each for each in who.confiscated if each not in found] or list(who.confiscated)
        for keeper, thing in (found[each] for each in back if each in found):
            draft.change(keeper, **without(draft[keeper], [thing]))
        things, left = [each.what for each in back], (each for each in who.confiscated if each not in back)
        draft.change(who.id, carries=(*who.carries, *things), confiscated=tuple(left))
        draft.say("{} gets their belongings back.", who, detail=listed(things))

    return Plan(title="Give back belongings", resolve=resolve)


def _items(encounter: Encounter) -> Iterable[Field]:
    rules, cast = rules_of(encounter), encounter.characters.values()
    things = (thing for who in cast for thing in (*who.hides, *who.carries))
    others = {as_id(thing): thing for thing in things if as_hidden(rules, thing) not in rules.items}
    return [
        Field(
            id="item",
            kind="choice",
            choices={**rules.items, **others},
            open=True,
            required=True,
            help="Choose, or type anything",
        )
    ]


VERBS = (
    Verb(
        id="search",
        label="Full search",
        help="Take all that is hidden, and any tools or keys",
        plan=_search,
        logs_as="custody",
        fields=(BY,),
        group="captor",
    ),
    Verb(
        id="frisk",
        label="Quick search",
        help="Take all hidden items, on a roll",
        plan=_frisk,
        logs_as="custody",
        fields=(BY, *ROLL_FIELDS),
        group="captor",
    ),
    Verb(
        id="give",
        label="Give",
        help="Hand over keys, tools or anything else",
        plan=_give,
        logs_as="custody",
        more=_items,
        fields=(BY, Field(id="for", label="Only the keys to", kind="character", rare=True)),
        group="captor",
    ),
    Verb(
        id="steal",
        label="Steal",
        help="Lift keys or a belonging",
        plan=_steal,
        logs_as="custody",
        more=_items,
        fields=(replace(BY, label="Thief", required=True), *ROLL_FIELDS),
    ),
    Verb(
        id="confiscate",
        label="Confiscate",
        help="Take what they carry",
        plan=_confiscate,
        logs_as="custody",
        fields=(Field(id="to", label="Kept in", prose=True, help="Like: the guardroom chest"),),
    ),
    Verb(id="restore", label="Give back", help="Give back what was taken", plan=_restore, logs_as="custody"),
)
