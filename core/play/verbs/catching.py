"""Verbs for what follows when an escape is found out, or might be."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from core.model.encounter import Character, Encounter
from core.model.errors import GaolerError, Refusal
from core.model.restraints import DOOR, PLACES, TETHER
from core.model.words import options_of
from core.play.attempts import perform
from core.play.concealment import reveal
from core.play.noticing import (
    ABOUT_BEING_CAUGHT,
    CATCHES,
    STANDS_OPEN,
    catch,
    find_out,
    make_known,
    show_bonds,
)
from core.play.taking_back import can_be_shut, door_to_shut, to_put_back
from core.play.verbs.belongings import seize
from core.play.verbs.cells import shut
from core.rules.checks import D20, ROLL_FIELDS, Check, Outcome
from core.rules.draft import Draft
from core.rules.fields import Field
from core.rules.game import verb_named
from core.rules.guarding import CAUGHT, is_gone_unseen, is_hiding, onlookers, sentries
from core.rules.keys import holds_key
from core.rules.moves import BY, Move, Plan, Verb
from core.rules.ruleset import rules_of


def _reveal(move: Move) -> Plan:
    who, cell = move.who, move.encounter.cell_of(move.who)
    door = cell if cell and cell.feigned and move.given.text("what") != "bonds" else None
    bonds = is_hiding(who) and move.given.text("what") != DOOR
    if not (bonds or door):
        raise Refusal(f"{who.name} has nothing that is kept from the players.")

    def resolve(draft: Draft, _: Outcome) -> None:
        if bonds:
            reveal(draft, who.id)
        if door:
            draft.change_cell(replace(door, feigned=False))
            draft.say(STANDS_OPEN, door.name, weight="notable")
        if is_gone_unseen(move.encounter, who) and not is_gone_unseen(draft.now, draft[who.id]):
            draft.say("{} is gone.", who, weight="notable")

    return Plan(title="Show the players", resolve=resolve)


def _catcher(move: Move) -> Character | None:
    return next(iter(onlookers(move.encounter, move.who)), move.actor)


def _items_to_take(encounter: Encounter) -> Iterable[Field]:
    return [Field(id="take", kind="choices", choices=rules_of(encounter).items, rare=True)]


def _doors_passed(encounter: Encounter, who: Character) -> dict[str, Character]:
    """The other open cells where a sentry may have caught them at work, by id, each with that sentry."""
    if encounter.shut_cell(who):
        return {}
    return {
        cell.id: sentry
        for cell in encounter.cells.values()
        if cell.id != who.cell and can_be_shut(cell) and not cell.unnoticed
        if encounter.is_loose(who) or holds_key(who, cell.door)
        for inside in encounter.occupants(cell)
        for sentry, _ in sentries(encounter, inside)
    }


def _wear_again(draft: Draft, who: Character) -> None:
    off = to_put_back(draft.now, who)
    for restraint in sorted(off, key=lambda each: PLACES.index(each.at)):
        if not (restraint.at == TETHER and draft[who.id].worn(TETHER)):
            draft.wear(who.id, replace(restraint, damage=0))
    if off:
        draft.change(who.id, came_off=tuple(each for each in who.came_off if each.anchor and each not in off))


def _mend_the_line(draft: Draft, who: Character, captor: Character | None) -> None:
    """Follow their tethers: find out whoever is at an empty end, and tie on whoever lacks only that."""
    for other in draft.now.characters.values():
        theirs = any(each.anchor == who.id for each in other.came_off)
        if not (theirs or any(each.anchor == other.id for each in who.came_off)) or other.absent:
            continue
        if other.unnoticed and other.cell == who.cell:
            find_out(draft, other.id, captor)
        elif theirs and len(other.came_off) == 1 and not other.unnoticed:
            _wear_again(draft, draft[other.id])


def _put_back(move: Move) -> Plan:
    who, retaken = move.who, move.given.flag("retaken")
    cell, off = door_to_shut(move.encounter, who, retaken=retaken), to_put_back(move.encounter, who)

    def resolve(draft: Draft, _: Outcome) -> None:
        passed = _doors_passed(draft.now, who) if CAUGHT in who.states and not retaken else {}
        make_known(draft, who.id, next(iter(passed.values()), _catcher(move)))
        _wear_again(draft, draft[who.id])
        draft.say("{} is bound again as before." if off else "{} is caught, and keeps still.", who)
        seize(draft, draft[who.id], move.given.words("take"), _catcher(move))
        _mend_the_line(draft, draft[who.id], _catcher(move))
        for other in passed:
            shut(draft, draft.now.cells[other])
        if cell:
            shut(draft, draft.now.cells[cell.id])

    return Plan(title="Put back what came off", resolve=resolve)


def _let_it_go(move: Move) -> Plan:
    def resolve(draft: Draft, _: Outcome) -> None:
        if onlookers(draft.now, move.who):  # or else nobody comes to see their door
            make_known(draft, move.who.id, _catcher(move))
        show_bonds(draft, move.who.id)
        draft.change(move.who.id, came_off=())
        draft.clear(move.who.id, CAUGHT)
        draft.say("The captors let it go, and {} may try again.", move.who, secret=True)

    return Plan(title="Let it go", resolve=resolve)


def _notice(move: Move) -> Plan:
    """A sentry's own roll, which must beat the total that the captive made to keep quiet."""
    who, sentry, contest = move.who, move.actor, move.rules.tables.noticing
    if not (sentry and contest):
        raise Refusal("There is no sentry to roll.")
    move.need("against", "what the captive made")
    skill = max(contest.against, key=partial(move.stat, sentry))

    def resolve(draft: Draft, outcome: Outcome) -> None:
        draft.withdraw(who.id, ABOUT_BEING_CAUGHT)
        if outcome.success:
            draft.say(CATCHES, sentry, who, outcome=outcome, weight="notable")
            make_known(draft, who.id, sentry, move.given.text("on"))
            catch(draft, who.id, using=tuple(move.given.words("take")))
        else:
            draft.say("{} notices nothing.", sentry, outcome=outcome, secret=True)
            _go_on_uncaught(draft, move)

    posted = (bonus for watcher, bonus in sentries(move.encounter, who) if watcher is sentry)
    check = Check(
        dice=D20,
        skill=move.rules.stats[skill].title,
        modifier=move.stat(sentry, skill),
        target=move.given.number("against") + 1,
    ).plus(max(posted, default=0), "this watch")
    check = move.rules.hampered(move.encounter, sentry, skill, check)
    return Plan(title=f"{sentry.name} keeps watch", resolve=resolve, check=check)


def _go_on_uncaught(draft: Draft, move: Move) -> None:
    """Let the attempt that was foiled run its course after all."""
    if not (move.given.has("doing") and CAUGHT in move.who.states):
        return
    draft.clear(move.who.id, CAUGHT)
    args = {key: move.args[key] for key in ("at", "gear") if key in move.args}
    args |= {"by": move.who.id, "quietly": True}
    with suppress(GaolerError):  # things may have changed since
        verb = verb_named(draft.now, move.given.text("doing"))
        perform(draft, Move(draft.now, verb, move.given.text("on"), args), resumed=True)
    draft.withdraw(move.given.text("on"), ABOUT_BEING_CAUGHT)


_FOILED = (Field(id="doing"), Field(id="on", kind="character"), Field(id="at"), Field(id="gear"))

VERBS = (
    Verb(
        id="reveal",
        label="Show the players",
        help="Show the players an escape that nobody saw",
        plan=_reveal,
        logs_as="escape",
        fields=(Field(id="what", kind="choice", choices=options_of("bonds", DOOR), rare=True),),
    ),
    Verb(
        id="put-back",
        label="Put back",
        help="Bind and shut in again",
        plan=_put_back,
        fields=(Field(id="retaken", kind="flag"),),
        more=_items_to_take,
        group="internal",
        logs_as="bonds",
    ),
    Verb(
        id="let-it-go",
        label="Let it go",
        help="Take no notice",
        plan=_let_it_go,
        group="internal",
        logs_as="escape",
    ),
    Verb(
        id="notice",
        label="Notice",
        help="A sentry rolls against the total of a captive who works quietly",
        plan=_notice,
        more=_items_to_take,
        logs_as="escape",
        fields=(
            BY,
            Field(id="against", kind="integer"),
            *ROLL_FIELDS,
            *(replace(f, rare=True) for f in _FOILED),
        ),
    ),
)
