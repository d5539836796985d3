"""All that is running or about to, soonest first."""

from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from core.model import times
from core.model.encounter import Action, Character, Encounter, Event, Record, Timer, Watch
from core.model.errors import Refusal
from core.model.names import listed
from core.model.words import lowered
from core.play.attempts import effort_move, planned
from core.play.automatic import next_attempt
from core.rules import rota
from core.rules.cast import CONCEALED
from core.rules.checks import percent
from core.rules.moves import Choice, Move, Plan
from core.rules.ruleset import rules_of

TONES = {"effort": "danger", "retry": "info", "custom": "good"}


class Imminent(Record, frozen=True, kw_only=True):
    """An attempt that starts as soon as time passes."""

    takes: int
    title: str
    chance: str


class Due(NamedTuple):
    """The little that is needed to sort and count a timer. `timer_view` describes one on demand."""

    at: int
    key: tuple[str, str, int]  # whose, what kind, and which of that kind
    subject: Timer | Watch | Event | Imminent


class TimerView(Record, frozen=True, kw_only=True):
    who: str = ""
    title: str
    detail: str
    left: str
    progress: float | None = None
    tone: str
    choices: tuple[Choice, ...] = ()


class Agenda:
    """Lists what is due. It remembers each character's part, since an idle captive's is dear to work out."""

    def __init__(self) -> None:
        self._setting: tuple[object, ...] = ()
        self._known: dict[str, tuple[Character, list[Due], Imminent | None]] = {}

    def __call__(self, encounter: Encounter) -> list[Due]:
        cast = encounter.characters
        others = [who for who in cast.values() if who.role != "captive" or not who.restraints]
        setting = (encounter.options, encounter.gear, encounter.on_watch, others)
        known = self._known if setting == self._setting else {}
        self._setting, self._known = setting, {}
        found = [*_scheduled(encounter)]
        for key, who in cast.items():
            part = known.get(key)
            if part is None or part[0] is not who:
                running = [Due(timer.due, (key, timer.kind, n), timer) for n, timer in enumerate(who.timers)]
                part = (who, running, _imminent(encounter, who))
            self._known[key] = part
            found += part[1]
            if imminent := part[2]:
                found.append(
                    Due(encounter.clock + imminent.takes, (key, "effort", len(who.timers)), imminent)
                )
        return sorted(found, key=itemgetter(0))


def _imminent(encounter: Encounter, who: Character) -> Imminent | None:
    if not (attempt := next_attempt(encounter, who)):
        return None
    move, plan = attempt
    return Imminent(
        takes=max(plan.takes, move.round), title=_attempt_title(move, plan), chance=_chance(move, plan)
    )


def _scheduled(encounter: Encounter) -> Iterator[Due]:
    for number, watch in enumerate(encounter.watches):
        if (turn := rota.next_turn([watch], encounter.clock)) is not None:
            yield Due(turn, (watch.who, "watch", number), watch)
    for number, event in enumerate(encounter.events):
        if (firing := rota.coming_firing(encounter, event)) is not None:
            yield Due(firing, ("", "event", number), event)


def when_text(encounter: Encounter, moment: int) -> str:
    same_day = times.day_number(moment, encounter.starts) == times.day_number(
        encounter.clock, encounter.starts
    )
    if same_day:
        return f"at {times.time_of_day(moment, encounter.starts, seconds=False)}"
    return times.moment_text(moment, encounter.starts, seconds=False)


def timer_title(encounter: Encounter, who: Character, timer: Timer) -> str:
    if timer.kind == "effort" and timer.action:
        try:
            move = effort_move(encounter, timer)
            return _attempt_title(move, planned(move))
        except Refusal:
            return f"{who.name} is at work"
    if timer.kind == "retry":
        return f"{who.name} may try again"
    if timer.label or timer.kind == "custom":
        return f"{who.name}: {timer.label or 'timer'}"
    return f"{who.name} {rules_of(encounter).state(timer.kind).ending}"


def _attempt_title(move: Move, plan: Plan) -> str:
    actor, title = move.actor or move.who, plan.title
    return f"{actor.name}: {lowered(title)}" + (f" on {move.who.name}" if actor is not move.who else "")


def _chance(move: Move, plan: Plan) -> str:
    given = plan.check and plan.check.given(move.args)
    if given:
        return "will succeed" if given.success else "will fail"
    return percent(plan.check.odds) if plan.check else ""


def timer_view(encounter: Encounter, due: Due) -> TimerView:
    left, when, subject = due.at - encounter.clock, when_text(encounter, due.at), due.subject
    shown = times.duration_text(left, 2)
    if isinstance(subject, Event):
        title = subject.note or ", ".join(subject.do) or "Prepared event"
        return TimerView(title=title, detail=f"Event · {when}", left=shown, tone="secret")
    who = encounter.characters[due.key[0]]
    if isinstance(subject, Watch):
        ends = subject in encounter.on_watch
        hiding = (
            c.name for c in encounter.characters.values() if CONCEALED in c.states and rota.covers(subject, c)
        )
        noticed = "" if ends or subject.reach != "arm" else listed(hiding, most=2)
        title = f"{who.name}'s watch {'ends' if ends else 'begins'}"
        detail = f"{when} · will notice {noticed}" if noticed else when
        return TimerView(who=who.id, title=title, detail=detail, left=shown, tone="secret")
    if isinstance(subject, Imminent):
        detail = f"{subject.chance} · starts when time passes"
        return TimerView(
            who=who.id, title=subject.title, detail=detail, left=shown, progress=0, tone="danger"
        )
    if subject.kind == "effort":
        move = effort_move(encounter, subject)
        plan = planned(move)
        note = (
            "waiting for the dice"
            if left <= 0
            else "a guard breaks it off"
            if plan.private or subject.unbidden
            else when
        )
        when = f"{_chance(move, plan)} · {note}"
    return TimerView(
        who=who.id,
        title=timer_title(encounter, who, subject),
        detail=when,
        left=shown if left > 0 else "roll",
        progress=1 - left / max(subject.due - subject.began, left, 1),
        tone=TONES.get(subject.kind, "warning"),
        choices=(_ending(who, subject),),
    )


def _ending(who: Character, timer: Timer) -> Choice:
    if timer.kind in who.states:
        return Choice("End it now", Action(verb="clear", targets=(who.id,), args={"state": timer.kind}))
    args = {"timer": timer.kind, **({"label": timer.label} if timer.label else {})}
    return Choice(
        "Break off" if timer.kind == "effort" else "Cancel", Action(verb="stop", targets=(who.id,), args=args)
    )
