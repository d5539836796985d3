"""The consequences that follow from any change, whichever verb made it."""

from core.model.encounter import Character
from core.model.errors import Refusal
from core.model.restraints import TETHER
from core.model.timers import Effort
from core.play.attempts import effort_move, is_secret, planned
from core.play.automatic import is_left_alone
from core.play.concealment import keep_up_pretence, reveal
from core.play.holds import let_go
from core.rules.ability import can
from core.rules.draft import Draft
from core.rules.game import game_of
from core.rules.guarding import CONCEALED, guards, holds_on, onlookers
from core.rules.moves import BUSY
from core.rules.tethers import has_binding, tethered_to


def settle(draft: Draft, *, everyone: bool = False) -> None:
    """Run until nothing more follows. `everyone` is for a change that is not to one character."""
    while draft.touched or everyone:
        touched, draft.touched = draft.touched, {}
        for identifier, before in touched.items():
            after = draft.now.characters.get(identifier)
            if after and (before.restraints, before.states) != (after.restraints, after.states):
                game_of(draft.now).settle(draft, before, after)
                _settle_bonds(draft, before, draft[identifier])
            if after:
                keep_up_pretence(draft, before)
                _forget_holder(draft, draft[identifier])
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
    concerned = everyone or who.id in touched or who.guard in touched or who.held_by in touched
    holder = draft.now.find(who.held_by)
    if holder and concerned and not can(draft.now, holder, "guard"):
        let_go(draft, who.id)
    effort = who.effort
    if effort and (concerned or _involves(effort, touched)):
        _review(draft, who, effort)
    if concerned:
        _notice(draft, who.id)


def _forget_holder(draft: Draft, who: Character) -> None:
    if who.held_by and not holds_on(draft.now, who):
        draft.change(who.id, held_by=None)


def _involves(effort: Effort, touched: dict[str, Character]) -> bool:
    return effort.action.targets[0] in touched or "help" in effort.action.args


def _settle_bonds(draft: Draft, before: Character, who: Character) -> None:
    """What follows in every game when someone's restraints or states have changed."""
    concealed = CONCEALED in who.states
    if CONCEALED in before.states and not concealed:
        reveal(draft, who.id)
    if has_binding(before) and not has_binding(who) and not draft.rules.tables.tether_stands_alone:
        draft.shed(who.id, who.worn(TETHER), secretly=concealed)
        for wearer, tether in tuple(tethered_to(draft.now, who)):
            draft.shed(wearer.id, [tether], secretly=concealed)
    who = draft[who.id]
    if who.streak and before.restraints != who.restraints:
        draft.change(who.id, streak=None)
    if before.bound and not who.bound:
        seen = not concealed and onlookers(draft.now, who)
        draft.change(who.id, unnoticed=not seen)
    elif who.bound and who.unnoticed:
        draft.change(who.id, unnoticed=False)


def _review(draft: Draft, who: Character, effort: Effort) -> None:
    """Break off an effort that could no longer be begun. It costs no roll and no penalty."""
    move = effort_move(draft.now, effort)
    try:
        plan = planned(move)
    except Refusal:
        draft.end_effort(who.id)
        return
    if effort.due <= draft.now.clock:
        return  # the work is done, and only the table's dice are missing
    ruled_out = any(
        objection.code != BUSY and objection.code not in effort.overruled for objection in move.objections
    )
    if ruled_out or (effort.automatic and not is_left_alone(draft.now, who)):
        draft.end_effort(who.id)
        # Under an hourly watch, a line for each automatic try cut short would bury the log.
        if not (effort.automatic and draft.now.on_watch):
            draft.say("{} breaks off the attempt.", who, secret=effort.automatic or is_secret(move, plan))


def _notice(draft: Draft, identifier: str) -> None:
    """Let a guard or a sentry find out an escape."""
    who = draft[identifier]
    if CONCEALED in who.states:
        if near := guards(draft.now, who):
            reveal(draft, identifier, near[0])
    elif who.unnoticed and (near := onlookers(draft.now, who)):
        draft.change(identifier, unnoticed=False)
        draft.interrupt("{} finds {} loose.", near[0], who)
