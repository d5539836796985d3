"""The consequences that follow from any change, whichever verb made it."""

from core.attempts import BUSY, effort_move, is_secret, planned
from core.cast import CONCEALED, guards, has_binding, onlookers, tethered_to
from core.concealment import keep_up_pretence, reveal
from core.draft import Draft
from core.encounter import TETHER, Character, Timer
from core.errors import Refusal
from core.unbidden import is_at_liberty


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
        # A watcher who wakes or falls changes the lot of all whom they watch.
        everyone = everyone or any(watch.who in touched for watch in draft.now.on_watch)
        for who in tuple(draft.now.characters.values()):
            if not (who.timers or who.unnoticed or CONCEALED in who.states):
                continue
            concerned = everyone or who.id in touched or who.guard in touched
            effort = who.timer("effort")
            if effort and (concerned or _involves(effort, touched)):
                _review(draft, who, effort)
            if concerned:
                _notice(draft, who.id)
        everyone = False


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
    barred = any(bar.code != BUSY and bar.code not in effort.overruled for bar in move.bars)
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
