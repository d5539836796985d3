"""The consequences that follow from any change, whichever verb made it."""

from core.model.encounter import TETHER, Character, Timer
from core.model.errors import Refusal
from core.play.attempts import BUSY, effort_move, is_secret, planned
from core.play.automatic import is_at_liberty
from core.play.concealment import keep_up_pretence, reveal
from core.play.holds import let_go
from core.rules.ability import can
from core.rules.cast import CONCEALED, default_holder, guards, holds_on, onlookers
from core.rules.draft import Draft
from core.rules.tethers import has_binding, tethered_to


def settle(draft: Draft, *, everyone: bool = False) -> None:
    """Run until nothing more follows. `everyone` is for a change that is not to one character."""
    while draft.touched or everyone:
        touched, draft.touched = draft.touched, {}
        for identifier, before in touched.items():
            after = draft.now.characters.get(identifier)
            if after and (before.restraints, before.states) != (after.restraints, after.states):
                draft.rules.settle(draft, before, after)
                _settle_bonds(draft, before, draft[identifier])
            if after:
                keep_up_pretence(draft, before)
                _note_holder(draft, draft[identifier])
        # A watcher who wakes or falls changes the lot of all whom they watch.
        everyone = everyone or any(watch.who in touched for watch in draft.now.on_watch)
        for who in tuple(draft.now.characters.values()):
            if who.timers or who.unnoticed or who.held_by or CONCEALED in who.states:
                _settle_with_others(draft, who, touched, everyone=everyone)
        everyone = False


def _settle_with_others(
    draft: Draft, who: Character, touched: dict[str, Character], *, everyone: bool
) -> None:
    """What follows for one character from a change to them or to those around them."""
    concerned = everyone or who.id in touched or who.guard in touched
    holder = draft.now.characters.get(who.held_by or "")
    if holder and (concerned or holder.id in touched) and not can(draft.now, holder, "guard"):
        let_go(draft, who.id)
    effort = who.timer("effort")
    if effort and (concerned or _involves(effort, touched)):
        _review(draft, who, effort)
    if concerned:
        _notice(draft, who.id)


def _note_holder(draft: Draft, who: Character) -> None:
    """A hold has a holder, however it was put on, and nobody holds one who is in no hold."""
    held = bool(holds_on(draft.now, who))
    if held and who.held_by is None:
        draft.change(who.id, held_by=default_holder(draft.now, who))
    elif not held and who.held_by is not None:
        draft.change(who.id, held_by=None)


def _involves(effort: Timer, touched: dict[str, Character]) -> bool:
    return bool(effort.action and (effort.action.targets[0] in touched or "help" in effort.action.args))


def _settle_bonds(draft: Draft, before: Character, who: Character) -> None:
    concealed = CONCEALED in who.states
    if CONCEALED in before.states and not concealed:
        reveal(draft, who.id)
    if has_binding(before) and not has_binding(who) and not draft.rules.tether_stands_alone:
        draft.shed(who.id, who.worn(TETHER), secretly=concealed)
        for wearer, tether in tuple(tethered_to(draft.now, who)):
            draft.shed(wearer.id, [tether], secretly=concealed)
    who = draft[who.id]
    if who.run and before.restraints != who.restraints:
        draft.change(who.id, run=None)
    if before.bound and not who.bound:
        seen = not concealed and onlookers(draft.now, who)
        draft.change(who.id, unnoticed=not seen)
    elif who.bound and who.unnoticed:
        draft.change(who.id, unnoticed=False)


def _review(draft: Draft, who: Character, effort: Timer) -> None:
    """Break off an effort that could no longer be begun. It costs no roll and no penalty."""
    move = effort_move(draft.now, effort)
    try:
        plan = planned(move)
    except Refusal:
        draft.cancel(who.id, "effort")
        return
    if effort.due <= draft.now.clock:
        return  # the work is done, and only the table's dice are missing
    barred = any(bar.code != BUSY and bar.code not in effort.overruled for bar in move.objections)
    if barred or (effort.unbidden and not is_at_liberty(draft.now, who)):
        draft.cancel(who.id, "effort")
        # Under an hourly watch, a line for each unbidden try cut short would bury the log.
        if not (effort.unbidden and draft.now.on_watch):
            draft.say("{} breaks off the attempt.", who, secret=effort.unbidden or is_secret(move, plan))


def _notice(draft: Draft, identifier: str) -> None:
    who = draft[identifier]
    if CONCEALED in who.states:
        if near := guards(draft.now, who):
            reveal(draft, identifier, near[0])
    elif who.unnoticed and (near := onlookers(draft.now, who)):
        draft.change(identifier, unnoticed=False)
        draft.interrupt("{} finds {} loose.", near[0], who)
