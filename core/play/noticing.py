"""Being noticed: the contest with a sentry, and what a watcher finds. What follows is in `alarms`."""

from typing import NamedTuple

from msgspec.structs import replace

from core.model.encounter import Character, Encounter, Watch
from core.rules import rota
from core.rules.changes.draft import Draft
from core.rules.checks import Check, Outcome, declared
from core.rules.contests import contest_check, noticing_contest, standing_figure
from core.rules.guarding import can_be_sentry, guards, onlookers, sentries
from core.rules.moves import Move
from core.rules.secrets import has_something_to_hide

_STEALTH_DICE = "stealth"  # the name under which a captive's rolls to keep quiet are counted


class Lookout(NamedTuple):
    """The sentry who is hardest to get past, and the captive's roll against them."""

    sentry: Character
    check: Check


def lookout_for(
    encounter: Encounter, worker: Character, *others: Character, afresh: bool = False
) -> Lookout | None:
    """Return the contest for a worker at work on these others. Unless `afresh`, a sentry is got past once.

    None where no sentry is left to get past, the game has no contest, or a guard is too near to fool.
    """
    if not encounter.on_watch or (contest := noticing_contest(encounter)) is None:
        return None
    posted = (each for who in (worker, *others) for each in sentries(encounter, who))
    figures = [
        (standing_figure(encounter, contest, sentry) + bonus, sentry)
        for sentry, bonus in posted
        if afresh or sentry.id not in worker.got_past
    ]
    if not figures or any(guards(encounter, who) for who in (worker, *others)):
        return None
    figure, sentry = max(figures, key=lambda each: each[0])
    return Lookout(sentry, contest_check(encounter, contest, worker, figure))


def lookout_of(move: Move) -> Lookout | None:
    """Return the contest that a move calls for. A called total always has one, and a ruled success none."""
    called = move.given.has("stealth")
    is_ruled_unseen = ("result" in move.args or "margin" in move.args) and declared(move.args).success
    if not (move.actor and move.given.flag("quietly")) or (is_ruled_unseen and not called):
        return None
    return lookout_for(move.encounter, move.actor, move.who, afresh=called)


def witness_of(move: Move) -> Character | None:
    """Return the watcher from whom this move cannot be kept at all."""
    encounter, involved = move.encounter, (move.actor or move.who, move.who)
    can_be_fooled = move.given.flag("quietly") and noticing_contest(encounter)
    watchers = guards if can_be_fooled else onlookers
    return next((watcher for who in involved for watcher in watchers(encounter, who)), None)


def roll_stealth(
    draft: Draft, worker: Character, lookout: Lookout, *others: Character, called: int | None = None
) -> Outcome:
    """Roll against the sentry, unless the player has called a total. A success lasts for the watch."""
    given = None if called is None else lookout.check.given({"total": called})
    outcome = given or draft.roll(worker.id, _STEALTH_DICE, lookout.check)
    if outcome.success:
        passed = (sentry.id for who in (worker, *others) for sentry, _ in sentries(draft.now, who))
        got_past = tuple(dict.fromkeys((*draft[worker.id].got_past, *passed)))
        draft.change(worker.id, got_past=got_past, stealth_total=lookout.check.score(outcome.total or 0))
    return replace(outcome, detail=f"Keeping quiet, {outcome.detail}")


def look_closely(draft: Draft, who: Character) -> None:
    """Let a guard within reach find all that this captive has to hide."""
    if who.absent and who.flight and who.flight.unnoticed:
        who = replace(who, states=())  # so the guard is whoever would have had them in reach
    if has_something_to_hide(draft.now, who) and (near := guards(draft.now, who)):
        draft.raise_alarm(near[0], who)


def look_from_afar(draft: Draft, watch: Watch) -> None:
    """Let a sentry who comes on watch, or comes round, look at each captive who has something to hide.

    Anyone who is gone is missed. The rest roll the contest or, with none, are seen unless they conceal it.
    """
    sentry = draft[watch.who]
    if watch.reach != "sight" or not can_be_sentry(draft.now, sentry):
        return
    for who in sorted(draft.now.characters.values(), key=lambda who: not who.absent):
        in_sight = rota.is_over(watch, who) and sentry.id not in (*who.excused, *who.got_past)
        if in_sight and has_something_to_hide(draft.now, who) and _is_seen(draft, watch, who):
            draft.raise_alarm(sentry, who)
            return  # the alarm finds out all the rest


def count_heads(draft: Draft, watch: Watch) -> None:
    """Let a sentry miss anyone who is gone, even one who got past them."""
    sentry = draft[watch.who]
    if watch.reach != "sight" or not can_be_sentry(draft.now, sentry):
        return
    for who in draft.now.characters.values():
        if who.flight and who.flight.unnoticed and rota.is_over(watch, who) and sentry.id not in who.excused:
            draft.raise_alarm(sentry, who)


def _is_seen(draft: Draft, watch: Watch, who: Character) -> bool:
    if who.absent:
        return bool(who.flight and who.flight.unnoticed)
    if (lookout := lookout_for(draft.now, who)) is None:
        cell = draft.now.cell_of(who)
        return bool(cell and cell.unnoticed) or any(
            each.unnoticed and not each.concealed for each in who.breaches
        )
    outcome = roll_stealth(draft, who, lookout)
    if lookout.check.odds < 1 or draft.now.clock == watch.start:  # a foregone one is told only once
        line = "{} takes a look at {}, and notices nothing." if outcome.success else "{} takes a look at {}."
        draft.say(line, lookout.sentry, who, outcome=outcome, secret=True, kind="watch")
    return not outcome.success


def look_on_coming_round(draft: Draft, before: Character) -> None:
    """Let a sentry who wakes, or is let go, look about as if their watch were beginning."""
    watches = [watch for watch in draft.now.on_watch if watch.who == before.id]
    if watches and not can_be_sentry(draft.now, before):
        for watch in watches:
            look_from_afar(draft, watch)
