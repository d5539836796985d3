"""What ends when someone dies or is gone."""

from core.model.breaches import Breach
from core.model.encounter import DEAD, GONE, Character, Prompt
from core.model.timers import Effort, Expiry, Pause, RetryWait, StateTimer
from core.rules.changes.draft import Draft
from core.rules.equipment.tethers import tethers_at
from core.rules.guarding import CAUGHT, LYING_LOW, holds_on
from core.rules.secrets import has_a_secret, is_absent_unseen, is_secret_state


def _absent_for_good(who: Character) -> bool:
    return any(state in who.states and who.timer_of(state) is None for state in (DEAD, GONE))


def settle_absence(draft: Draft, before: Character) -> None:
    """Draw the consequences of a change that left this character dead or gone."""
    who = draft[before.id]
    if GONE in who.states and GONE not in before.states and has_a_secret(draft.now, who) and not who.flight:
        draft.change(who.id, breaches=(*who.breaches, Breach()))  # so the players do not miss them yet
    if GONE in who.states:
        _drop_tethers(draft, draft[who.id])
    if not is_absent_unseen(draft.now, draft[who.id]):
        draft.clear(who.id, *holds_on(draft.now, who))
    if not before.absent:
        draft.clear(who.id, CAUGHT, LYING_LOW)
        lasting = tuple(t for t in draft[who.id].timers if not isinstance(t, Effort | RetryWait | Pause))
        draft.change(who.id, timers=lasting, streak=None)
        draft.withdraw_each(lambda prompt: prompt.who == who.id and not _concerns_others(prompt))
    if _absent_for_good(who) and not _absent_for_good(before):
        _end_timers(draft, draft[who.id])


def _drop_tethers(draft: Draft, who: Character) -> None:
    """Take off each tether at one who is gone. The players see it on until they know that they are gone."""
    unseen = is_secret_state(draft.now, who, GONE)
    for wearer, tether in tethers_at(draft.now, who.id):
        if not unseen:
            draft.take_off(wearer, [tether])
        elif tether in draft[wearer].restraints:
            draft.take_off(wearer, [tether], Breach(by_another=wearer != who.id))


def _end_timers(draft: Draft, who: Character) -> None:
    """End an absent character's timers, but for gear, and for states that the players still see."""
    timed = [timer for timer in who.timers if isinstance(timer, StateTimer)]
    unseen = is_absent_unseen(draft.now, who)
    shown = [timer for timer in timed if unseen and not is_secret_state(draft.now, who, timer.state)]
    draft.clear(who.id, *(timer.state for timer in timed if timer not in shown))
    draft.change(who.id, timers=tuple(t for t in who.timers if isinstance(t, Expiry) or t in shown))


def _concerns_others(prompt: Prompt) -> bool:
    return any(len(action.targets) > 1 for _, action in prompt.choices)
