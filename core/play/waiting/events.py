"""Firing the events that the GM has prepared."""

from msgspec.structs import replace

from core.commands.grammar import parse_command
from core.commands.routines import is_routine_for, told_of
from core.model.encounter import Event
from core.model.errors import GaolerError, Refusal
from core.model.names import mentioned, sentence
from core.play.actions import run_action
from core.play.alarms import sound_alarms
from core.play.log.repeats import is_background
from core.rules import rota
from core.rules.changes.draft import Draft
from core.rules.guarding import default_captor
from core.rules.journeys import ARRIVAL, arrival_line


def fire_events(draft: Draft) -> None:
    """Fire each event that is set for this second."""
    for number, event in enumerate(draft.now.events):
        if rota.next_firing(event, draft.now.clock - 1) == draft.now.clock:
            _fire_event(draft, number)


def _fire_event(draft: Draft, number: int) -> None:
    event = draft.now.events[number]
    _miss_the_gone(draft, event)
    cast = draft.now.characters.values()
    lapses = is_background(event) and event.do and all(who.absent for who in cast if who.role != "captor")
    if not lapses:  # as a routine does with nobody left to keep
        _announce(draft, event)
    if event.players:
        draft.say("{}", event.players, kind="event")
    for place in range(0 if lapses else len(event.do)):
        command = draft.now.events[number].do[place]  # read afresh, as one may rename someone in the next
        try:
            action = parse_command(draft.now, command)
            if action.verb == "wait":
                raise Refusal("An event cannot pass time.")
            first = len(draft.journal.news)
            skipped = run_action(draft, action)[1]
            _retell(draft, first, command)
            words = ('Partly skipped "{}": {}', command, " ".join(skipped[:6])) if skipped else None
        except GaolerError as error:
            words = ('Skipped "{}": {}', command, str(error))
        if words:
            _report_failure(draft, event, *words)


def _retell(draft: Draft, first: int, command: str) -> None:
    """Give the players a routine's own words for the lines of routine that its command wrote."""
    news = draft.journal.news
    for place, entry in enumerate(news[first:], first):
        if entry.weight == "routine" and entry.public and (told := told_of(draft.now, command)):
            news[place] = replace(entry, public=sentence(told, draft[mentioned(entry.text)[0]]))


def _miss_the_gone(draft: Draft, event: Event) -> None:
    """Let the captor who comes for a daily routine miss any of its captives who have run."""
    now = draft.now
    unmissed = [who for who in now.characters.values() if who.flight and who.flight.unnoticed]
    for who in unmissed if event.do else ():
        if (captor := default_captor(now, who)) and is_routine_for(now, event.do, who):
            draft.raise_alarm(captor, who)
    sound_alarms(draft)


def _announce(draft: Draft, event: Event) -> None:
    words = ("Event: {}", event.caption or "as prepared")
    if event.note == ARRIVAL:
        words = ("{}", arrival_line(draft.now))
    if not event.quiet:
        draft.interrupt(*words, kind="event", secret=True)
        return
    draft.say(*words, secret=True, kind="event", weight="routine" if event.every else "usual")
    if event.every:
        draft.count_last(draft.now.clock - event.every)


def _report_failure(draft: Draft, event: Event, template: str, *parts: str) -> None:
    """Log a failed command and stop the wait. If it failed so last time, a quiet event only counts it."""
    draft.say(template, *parts, secret=True, kind="event", weight="notable")
    if not (is_background(event) and draft.count_last(draft.now.clock - event.every)):
        draft.stop(template, *parts)
