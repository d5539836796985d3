"""Passing game time. The steps of one second are separate functions, which the forecast shares."""

from collections.abc import Container, Iterator
from itertools import chain, takewhile

from msgspec.structs import replace

from core.model.action import Action
from core.model.breaches import Breach
from core.model.encounter import ALWAYS, Character, Encounter, Entry
from core.model.errors import Refusal
from core.model.names import is_public, mentioned, sentence
from core.model.timers import Effort, Expiry, GearWait, Reminder, RetryWait, StateTimer, Timer, action_of
from core.model.times import MINUTE
from core.play.actions import run_action, take_first_choices
from core.play.alarms import RUNNING, lie_low, open_questions, sound_alarms
from core.play.attempts import awaits_dice, resolve_effort
from core.play.getaway.intentions import Intentions, start_attempts
from core.play.getaway.policy import HEAD_START
from core.play.log.repeats import count_repeats, rhythms
from core.play.running import GETS_AWAY, ready_to_run
from core.play.settling import settle
from core.play.waiting.events import fire_events
from core.play.waiting.skipping_retries import RetrySkipper
from core.play.waiting.watches import change_watch
from core.rules import rota
from core.rules.changes.draft import Draft
from core.rules.game import game_of
from core.rules.guarding import CAUGHT, LYING_LOW
from core.rules.pace import next_head_count
from core.rules.secrets import is_absent_unseen, is_secret_state


def run_timers(draft: Draft) -> None:
    """Resolve the efforts, then end the other timers, that are due."""
    clock = draft.now.clock
    due = [(who.id, t) for who in draft.now.characters.values() for t in who.timers if t.due <= clock]
    for identifier, timer in sorted(due, key=lambda pair: not isinstance(pair[1], Effort)):
        if timer not in draft[identifier].timers:
            continue
        if isinstance(timer, Effort):
            resolve_effort(draft, identifier)
        else:
            _end_timer(draft, draft[identifier], timer)
    settle(draft)


def _end_timer(draft: Draft, who: Character, timer: Timer) -> None:
    draft.remove_timer(who.id, timer)
    match timer:
        case StateTimer() if timer.state in who.states:
            secret = is_secret_state(draft.now, who, timer.state)
            draft.clear(who.id, timer.state)
            draft.say("{} {}.", who, draft.rules.state(timer.state).ending, secret=secret, kind="state")
        case Reminder(action=None):
            line = "Time is up for {}." if timer.label in ("", "Timer") else "Time is up for {}: {}."
            draft.interrupt(line, who, timer.label, kind="event", secret=True)
        case RetryWait() if not who.will_try:
            draft.say("{} may try again.", who, secret=True, kind="escape")
        case GearWait() if not who.will_try:
            draft.say("{} may try the {} again.", who, timer.label, secret=True, kind="escape")
        case Expiry():
            _expire(draft, who, timer)
    if action := action_of(timer):
        _run_or_announce(draft, action)


def _expire(draft: Draft, who: Character, timer: Expiry) -> None:
    spent = [each for each in who.seen_restraints if each.id == timer.restraint]
    draft.take_off(who.id, spent, Breach(known_to="all"))  # nobody let them go, so they have cause to run
    if not who.absent or is_absent_unseen(draft.now, who):
        draft.interrupt("Time is up for the {} on {}.", timer.label, who, kind="bonds")


def _run_or_announce(draft: Draft, action: Action) -> None:
    try:
        run_action(draft, action)
    except Refusal as refusal:
        draft.say("Skipped: {}", str(refusal), secret=True, kind="event", weight="notable")


def _scheduled(encounter: Encounter) -> Iterator[int | None]:
    yield rota.next_turn(encounter.watches, encounter.clock)
    for event in encounter.events:
        yield rota.next_firing(event, encounter.clock)
    for who in encounter.characters.values():
        yield who.chosen_moment


def next_scheduled(encounter: Encounter, latest: int) -> int:
    """Return when the rota next turns, an event fires or a captive's moment comes, or else `latest`."""
    return min((latest, *(moment for moment in _scheduled(encounter) if moment and moment > encounter.clock)))


def _next_stop(encounter: Encounter, latest: int) -> int:
    """Return what `next_scheduled` does, or the sentries' count at dawn if that is sooner."""
    return next_scheduled(encounter, min(latest, next_head_count(encounter, encounter.clock) or latest))


def next_listed(encounter: Encounter, latest: int) -> int:
    """Return what `next_scheduled` does, less the watches of the dead and the gone, which are not listed."""
    return next_scheduled(replace(encounter, watches=rota.stood(encounter)), latest)


def next_due(encounter: Encounter, latest: int) -> int:
    """Return when the next timer falls due, or else `latest`."""
    return min((latest, *(t.due for who in encounter.characters.values() for t in who.timers)))


def seize_moments(draft: Draft) -> None:
    """Make desperate each captive whose chosen moment has come, with any pause or alarm forgotten."""
    for who in tuple(draft.now.characters.values()):
        if who.chosen_moment is not None and who.chosen_moment <= draft.now.clock:
            draft.remove_timer(who.id, who.pause)
            draft.clear(who.id, CAUGHT, LYING_LOW)
            draft.change(who.id, tries=ALWAYS)
    settle(draft)


def begin_wait(draft: Draft) -> None:
    """Deal with all that was waiting for time to pass."""
    take_first_choices(draft)
    draft.stopped.clear()
    for who in tuple(draft.now.characters.values()):
        if awaits_dice(draft.now, who):
            resolve_effort(draft, who.id)
        if CAUGHT in who.states and LYING_LOW not in who.states:  # as the GM may have marked them
            lie_low(draft, who.id)
    settle(draft, everyone=True)
    sound_alarms(draft)
    if not draft.now.begun:
        draft.set(begun=True)
        fire_events(draft)
    seize_moments(draft)


def play_second(draft: Draft, *, on_schedule: bool) -> None:
    """End the timers that are due. In a second that is `on_schedule`, the rota and the events then follow."""
    run_timers(draft)
    watches, clock = draft.now.watches, draft.now.clock
    ended, begun = rota.turning(watches, clock) if on_schedule else ((), ())
    dawn = on_schedule and next_head_count(draft.now, clock - 1) == clock
    if ended or begun or dawn:
        change_watch(draft, ended, begun, rota.under_way(watches, clock), dawn=dawn)
    sound_alarms(draft)
    if on_schedule:
        fire_events(draft)
        seize_moments(draft)


def pass_time(draft: Draft, until: int, intentions: Intentions, *, to_next_timer: bool = False) -> None:
    """Run timers, watches and events in order up to `until`, or to the first thing that needs the GM."""
    began, periods = draft.now.clock, rhythms(draft.now)
    ready = {who.id for who in ready_to_run(draft.now)} if draft.overnight else set()
    begin_wait(draft)
    start_attempts(draft, intentions)
    if to_next_timer:
        until = next_due(draft.now, next_listed(draft.now, until))
    skipper, scheduled = RetrySkipper(), _next_stop(draft.now, until)
    foreseen = _ends_of_players_attempts(draft.now)
    while not draft.stopped and draft.now.clock < until:
        draft.report_progress((draft.now.clock - began) / (until - began))
        game_of(draft.now).as_time_passes(draft)
        skipper.skip(draft, scheduled - HEAD_START - MINUTE)  # a helper may leave off in order to run
        draft.set(clock=next_due(draft.now, scheduled))
        on_schedule = draft.now.clock == scheduled
        play_second(draft, on_schedule=on_schedule)
        if ready:
            _let_the_rest_follow(draft, ready)
        start_attempts(draft, intentions)
        if periods:
            count_repeats(draft, periods)
        if on_schedule:
            skipper, scheduled = RetrySkipper(), _next_stop(draft.now, until)
    _note_the_stop(draft, began, until, to_next_timer, foreseen)


def _ends_of_players_attempts(encounter: Encounter) -> set[int]:
    """Return when the attempts that players have called for fall due. Those times are no secret."""
    efforts = (who.effort for who in encounter.characters.values() if who.player and not who.hidden)
    return {effort.due for effort in efforts if effort and not effort.automatic}


def _let_the_rest_follow(draft: Draft, named: Container[str]) -> None:
    """Let those run who are on the heels of one whom the GM has just let go, if that question named them."""
    runs = [prompt for prompt in open_questions(draft.now) if prompt.topic == RUNNING]
    if runs and len(runs) == len(draft.stopped) and all(prompt.who in named for prompt in runs):
        lines = chain(reversed(draft.journal.news), reversed(draft.now.log))
        lately = {
            entry.text for entry in takewhile(lambda entry: entry.at >= draft.now.clock - MINUTE, lines)
        }
        if any(who.flight and sentence(GETS_AWAY, who) in lately for who in draft.now.characters.values()):
            take_first_choices(draft)
            draft.stopped.clear()


def _is_felt_by_a_player(encounter: Encounter, entry: Entry) -> bool:
    """Whether a line tells of a player's character being freed, which shows even if the rescuer is hidden."""
    named = [encounter.find(key) for key in mentioned(entry.public)] if entry.kind == "escape" else []
    return bool(named) and all(who and who.player and not who.hidden for who in named)


def _note_the_stop(draft: Draft, began: int, until: int, to_next_timer: bool, foreseen: set[int]) -> None:
    """Record where the wait was going, and whether it stopped for something that the players cannot see.

    If it did, their clock stays at the wait's start, since the time of the stop would give the secret away.
    """
    now = draft.now
    early = now.clock < until
    latest = (entry for entry in draft.journal.news if entry.at == now.clock)
    public = any(is_public(now, entry) or _is_felt_by_a_player(now, entry) for entry in latest)
    called = any(who.player and awaits_dice(now, who) for who in now.characters.values())
    turned = any(not now.characters[w.who].hidden for ws in rota.turning(now.watches, now.clock) for w in ws)
    openly = now.clock in foreseen or any(stop.openly for stop in draft.stopped)
    secret = (early or (to_next_timer and not turned)) and not (public or called or openly)
    since = began if now.secret_since is None else now.secret_since
    draft.now = replace(now, wait_until=until if early else None, secret_since=since if secret else None)
