"""The consequences that follow from any change, whichever verb made it."""

from msgspec.structs import replace

from core.model.action import Action
from core.model.breaches import Breach
from core.model.encounter import GONE, Character
from core.model.errors import Refusal
from core.model.names import sentence
from core.model.restraints import TETHER
from core.model.timers import Effort, gear_waits
from core.play.absence import settle_absence
from core.play.alarms import ALARM
from core.play.attempts import effort_move, is_secret, planned
from core.play.noticing import look_closely, look_on_coming_round
from core.play.revealing import apparent, keep_up_pretence
from core.play.running import review_runs
from core.rules.ability import can
from core.rules.changes.draft import Draft
from core.rules.equipment.gear import gear_of, noun
from core.rules.equipment.gear_timers import timers_in_step
from core.rules.equipment.tethers import cuffs_of, has_binding, tethered_to
from core.rules.game import game_of, verb_named
from core.rules.guarding import CAUGHT, LYING_LOW, guards, holds_on
from core.rules.keeping import is_left_alone
from core.rules.moves import BUSY, MISFIT, Move

_SIZE = "size"  # the topic of a question about gear that no longer fits


def settle(draft: Draft, *, everyone: bool = False) -> None:
    """Draw consequences until no more follow. `everyone` is for a change that is not to one character."""
    while draft.touched or everyone:
        touched, draft.touched = draft.touched, {}
        for identifier, before in touched.items():
            after = draft.now.characters.get(identifier)
            if after and _condition(before) != _condition(after):
                game_of(draft.now).settle(draft, before, after)
                _settle_bonds(draft, before, draft[identifier])
            if after and before.size != after.size:
                _ask_about_misfits(draft, draft[identifier])
            if after and after.absent:
                settle_absence(draft, before)
            if after:
                _end_the_alarm(draft, before, draft[identifier])
                keep_up_pretence(draft, before)
                _forget_holder(draft, draft[identifier])
                look_on_coming_round(draft, before)
        if any(_wears_otherwise(before, draft.now.find(key)) for key, before in touched.items()):
            _settle_gear_timers(draft, touched)
        # A watcher who wakes or falls changes things for all whom they watch.
        everyone = everyone or any(watch.who in touched for watch in draft.now.on_watch)
        for who in tuple(draft.now.characters.values()):
            if who.timers or who.breaches or who.held_by or who.cell:
                _settle_with_others(draft, who, touched, everyone=everyone)
        everyone = False
    review_runs(draft)


def _condition(who: Character) -> tuple[object, ...]:
    return who.restraints, who.states, who.cell, who.stats, who.guard


def _settle_with_others(
    draft: Draft, who: Character, touched: dict[str, Character], *, everyone: bool
) -> None:
    """Draw what follows for one character from a change to them or to those around them."""
    concerned = everyone or who.id in touched or who.guard in touched or who.held_by in touched
    holder = draft.now.find(who.held_by)
    if holder and concerned and not can(draft.now, holder, "guard"):
        let_go(draft, who.id)
    effort = who.effort
    if effort and (concerned or _involves(effort, touched)):
        _review(draft, who, effort)
    if concerned and LYING_LOW in who.states and (cell := draft.now.cell_of(who)) and cell.unnoticed:
        draft.clear(who.id, LYING_LOW)  # someone has got their door open
    if concerned:
        look_closely(draft, draft[who.id])


def _end_the_alarm(draft: Draft, before: Character, who: Character) -> None:
    """End being caught, lying low and the question together, and forget the flight of one who is back."""
    if any(state in before.states and state not in who.states for state in (CAUGHT, LYING_LOW)):
        draft.clear(who.id, CAUGHT, LYING_LOW)
        if not who.absent:
            draft.withdraw(who.id, ALARM)
    if who.flight and GONE not in who.states:
        draft.change(who.id, breaches=tuple(breach for breach in who.breaches if breach.bond))


def _wears_otherwise(before: Character, after: Character | None) -> bool:
    return after is not None and (before.restraints, before.breaches) != (after.restraints, after.breaches)


def _settle_gear_timers(draft: Draft, touched: dict[str, Character]) -> None:
    for who in tuple(draft.now.characters.values()):
        concerned = who.id in touched or gear_waits(who.timers)
        if concerned and (timers := timers_in_step(draft.now, who)) != who.timers:
            draft.change(who.id, timers=timers)


def _forget_holder(draft: Draft, who: Character) -> None:
    if who.held_by and not holds_on(draft.now, who):
        draft.change(who.id, held_by=None)


def _involves(effort: Effort, touched: dict[str, Character]) -> bool:
    return effort.action.targets[0] in touched or "help" in effort.action.args


def _settle_bonds(draft: Draft, before: Character, who: Character) -> None:
    """Draw what follows in every game when someone's restraints or states have changed."""
    if has_binding(before) and not has_binding(who) and not draft.rules.tables.tether_stands_alone:
        escape = who.breach_since(before)
        if has_binding(apparent(who)) and not (escape and escape.secret):
            escape = Breach()  # they still seem bound, so their tethers must seem to hold
        draft.take_off(who.id, who.worn(TETHER), escape)
        for wearer, tether in tuple(tethered_to(draft.now, who)):
            draft.take_off(wearer.id, [tether], escape and replace(escape, by_another=True))
    elif who.worn(TETHER):  # cuffs that were locked to something hold only while they are on
        shed = cuffs_of(draft.now, before).keys() - cuffs_of(draft.now, who).keys()
        if locks := [tether for tether in who.worn(TETHER) if tether.gear in shed]:
            draft.take_off(who.id, locks, who.breach_since(before))
    if who.streak and before.restraints != who.restraints:
        draft.change(who.id, streak=None)


def _review(draft: Draft, who: Character, effort: Effort) -> None:
    """Break off an effort that could no longer be begun. It costs no roll and no penalty."""
    move = effort_move(draft.now, effort)
    try:
        plan = planned(move)
    except Refusal:
        draft.end_effort(who.id)
        return
    if move.who.absent and (effort.automatic or GONE in move.who.states):  # there is nobody left to free
        draft.end_effort(who.id)
        return
    if effort.due <= draft.now.clock:
        return  # the work is done, and only the table's dice are missing
    ruled_out = any(
        objection.code != BUSY and objection.code not in effort.overruled for objection in move.objections
    )
    if ruled_out or (effort.automatic and (not is_left_alone(draft.now, who) or guards(draft.now, move.who))):
        draft.end_effort(who.id)
        # Under an hourly watch, a line for each automatic try cut short would bury the log.
        if not (effort.automatic and draft.now.on_watch):
            secret = effort.automatic or is_secret(move, plan)
            draft.say("{} breaks off the attempt.", who, secret=secret, kind="escape")


def let_go(draft: Draft, identifier: str) -> None:
    """End every hold on this character, and say so."""
    who = draft[identifier]
    holder = draft.now.find(who.held_by)
    for state in holds_on(draft.now, who):
        draft.clear(identifier, state)
        ending = draft.rules.state(state).ending
        with draft.involving([holder] if holder else []):
            draft.say("{} {}.", who, ending, secret=state in who.secret_states, kind="state")


def _ask_about_misfits(draft: Draft, who: Character) -> None:
    """Ask about each restraint that could not be put on this character now."""
    draft.withdraw(who.id, _SIZE)
    for restraint in who.restraints:
        which = {"gear": restraint.gear, "at": restraint.at}
        move = Move(draft.now, verb_named(draft.now, "wear"), who.id, which)
        move.verb.plan(move)
        if any(objection.code == MISFIT for objection in move.objections):
            what = noun(gear_of(draft.now, restraint))
            text = "{} is now {}: the wrong size for the {} on their {}."
            choices = [
                ("Let it come off", Action(verb="come-off", targets=(who.id,), args=which)),
                ("Keep it on", Action(verb="answer")),
            ]
            draft.ask(who, sentence(text, who, who.size.capitalize(), what, restraint.at), choices, _SIZE)
