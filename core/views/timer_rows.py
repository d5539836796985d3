"""The timer list: what captives are waiting for, and then what is due, with a row for all who wait alike."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from core.model import times
from core.model.encounter import Character, Encounter
from core.model.names import listed
from core.model.timers import Delay, Pause, Reminder, StateTimer
from core.play.getaway.intentions import Intentions
from core.play.getaway.policy import Decision, Hesitation
from core.rules import rota
from core.rules.checks import percent
from core.rules.guarding import LYING_LOW, sentries
from core.views.timers import Caption, ChosenMoment, Due, TimerKey, TimerView, agenda_of, foreseen, timer_view

_MOST_LETTERS = 16  # of the names in a shared row, past which they are counted


class Hesitating(NamedTuple):
    """A captive who starts nothing under a sentry."""

    key: TimerKey
    why: Hesitation


TimerRow = Sequence[Due | Hesitating]


def timer_rows(encounter: Encounter, intentions: Intentions) -> list[TimerRow]:
    """Return the rows of the list, each with all that it stands for."""
    decision = foreseen(encounter, intentions)
    rows: dict[Hashable, list[Due | Hesitating]] = {}
    for each in _hesitating(encounter, decision, intentions):
        rows.setdefault(_hesitation_view(encounter, each), []).append(each)
    for due in agenda_of(encounter, decision):
        rows.setdefault(_likeness(due), []).append(due)
    return list(rows.values())


def _hesitating(encounter: Encounter, decision: Decision, intentions: Intentions) -> Iterator[Hesitating]:
    """Yield those whom only the sentry holds back."""
    for key, why in decision.hesitates.items():
        who = encounter.characters[key]
        prospects = intentions.prospects.of(encounter, who)
        if not who.pause and ((prospects.is_free and who.runs) or prospects.route(quiet=False).steps):
            yield Hesitating((key, "hesitation", 0), why)


def _likeness(due: Due) -> Hashable:
    """Return a value that is equal for timers that share a row."""
    if isinstance(due.subject, Delay | Reminder) and due.subject.action and due.subject.label:
        return due.subject.label, due.at
    lies_low = isinstance(due.subject, StateTimer) and due.subject.state == LYING_LOW
    return (due.key[1], due.at) if lies_low or isinstance(due.subject, Pause | ChosenMoment) else due.key


def row_view(encounter: Encounter, row: TimerRow) -> TimerView:
    """Describe a row."""
    first, ids = row[0], tuple(each.key[0] for each in row)
    view = timer_view(encounter, first) if isinstance(first, Due) else _hesitation_view(encounter, first)
    if len(row) == 1 and isinstance(first, Due):
        return view
    names = listed(encounter.characters[key].name for key in ids)
    if len(row) == 1:
        return replace(view, who=ids, title=view.caption.about(names))
    title = view.caption.about_several(names if len(names) <= _MOST_LETTERS else f"{len(ids):,} captives")
    choices = tuple(replace(each, action=replace(each.action, targets=ids)) for each in view.choices)
    return replace(view, who=ids, title=title, choices=choices)


def _hesitation_view(encounter: Encounter, hesitating: Hesitating) -> TimerView:
    """Describe a hesitation with no title, so that it is equal for all who wait alike."""
    who, why = encounter.characters[hesitating.key[0]], hesitating.why
    if why.until is None:
        detail = f"Chance to get away from {listed(sentry.name for sentry, _ in sentries(encounter, who))}"
        caption = Caption("does not dare", plural="do not dare")
        return TimerView(caption=caption, detail=detail, left=percent(why.chance), tone="info")
    awaited = f"for {_better_moment(encounter, who, why.until)}"
    return TimerView(
        caption=Caption("waits", plural="wait", rest=awaited),
        detail=f"{awaited}, {times.time_of_day(why.until, encounter.starts, seconds=False)}",
        left=times.duration_text(why.until - encounter.clock, 2),
        tone="info",
    )


def _better_moment(encounter: Encounter, who: Character, moment: int) -> str:
    watches = (watch for watch in rota.under_way(rota.stood(encounter), moment) if rota.covers(watch, who))
    watcher = next((encounter.characters[watch.who] for watch in watches), None)
    return f"{watcher.name}'s watch" if watcher else "the watch to end"
