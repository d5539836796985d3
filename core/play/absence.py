"""What ends when someone dies or is gone."""

from core.model.encounter import DEAD, GONE, Character
from core.model.timers import Expiry, StateTimer, is_of_attempts
from core.rules.draft import Draft
from core.rules.guarding import CAUGHT, has_a_secret, holds_on, is_absent_unseen, is_hiding, is_secret_state
from core.rules.tethers import tethers_at


def _absent_for_good(who: Character) -> bool:
    return any(state in who.states and who.timer_of(state) is None for state in (DEAD, GONE))


def count_as_missed(draft: Draft, cell: str) -> None:
    """Its door is being opened in secret. Whoever is gone from it already did not leave that way."""
    for who in draft.now.characters.values():
        if who.cell == cell and who.unnoticed and GONE in who.states:
            draft.change(who.id, unnoticed=False)


def settle_absence(draft: Draft, before: Character) -> None:
    """Draw the consequences of a change that left this character dead or gone."""
    who = draft[before.id]
    if GONE in who.states and GONE not in before.states:
        if has_a_secret(draft.now, who):
            draft.change(who.id, unnoticed=True)
        for wearer, tether in tethers_at(draft.now, who.id):
            if not is_hiding(who):
                draft.take_off(wearer, [tether])
            elif tether in draft[wearer].restraints:
                draft.shed(wearer, [tether], secretly=True)
    if not before.absent:
        draft.clear(who.id, CAUGHT, *holds_on(draft.now, who))
        lasting = tuple(timer for timer in draft[who.id].timers if not is_of_attempts(timer))
        draft.change(who.id, timers=lasting, streak=None)
        draft.set(prompts=tuple(prompt for prompt in draft.now.prompts if prompt.who != who.id))
    if _absent_for_good(who) and not _absent_for_good(before):
        _end_timers(draft, draft[who.id])


def _end_timers(draft: Draft, who: Character) -> None:
    """Gear still runs out. So do the states that the players see on one whom they have not missed."""
    timed = [timer for timer in who.timers if isinstance(timer, StateTimer)]
    unseen = is_absent_unseen(draft.now, who)
    shown = [timer for timer in timed if unseen and not is_secret_state(draft.now, who, timer.state)]
    draft.clear(who.id, *(timer.state for timer in timed if timer not in shown))
    draft.change(who.id, timers=tuple(t for t in who.timers if isinstance(t, Expiry) or t in shown))
