"""All that is running or about to, soonest first."""

from collections.abc import Iterator
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from core.model import times
from core.model.action import Action
from core.model.encounter import Character, Encounter, Event, Watch
from core.model.errors import Refusal
from core.model.record import Record
from core.model.restraints import DOOR
from core.model.timers import Effort, Expiry, GearWait, Pause, RetryWait, StateTimer, Timer, Turn, label_on
from core.model.words import lowered
from core.play.alarms import open_questions
from core.play.attempts import effort_move, planned
from core.play.getaway.intentions import Intentions
from core.play.getaway.policy import Decision
from core.play.getaway.ways import Way
from core.rules import rota
from core.rules.checks import percent
from core.rules.guarding import LYING_LOW
from core.rules.moves import Choice, Plan
from core.rules.ruleset import round_length, rules_of
from core.rules.secrets import has_something_to_hide
from core.views.offers.offer import title_for

TimerKey = tuple[str, str, int]  # whose, what kind, and which of that kind
_TONES = {"effort": "danger", "retry": "info", "gear-wait": "info", "pace": "info", "custom": "good"}


class WatchChange(NamedTuple):
    """A watch that ends, one that begins, or one that takes over from another."""

    ending: Watch | None
    beginning: Watch | None


class ChosenMoment(Record, frozen=True):
    """The moment for which a captive bides their time."""


class Due(Struct, frozen=True):
    """The little that is needed to sort and count a timer. `timer_view` describes one on demand."""

    at: int
    key: TimerKey
    subject: Timer | WatchChange | Event | Way | ChosenMoment


class Caption(NamedTuple):
    """What is about to happen to someone, in words that can stand with their name or without it."""

    what: str
    link: str = " "  # joins the name to those words
    plural: str = ""  # the same words for several, where they differ
    rest: str = ""  # what they leave to the detail

    @property
    def alone(self) -> str:
        """The words for where the character is named already, and no detail is shown."""
        return f"{self.what} {self.rest}".rstrip()

    def about(self, name: str) -> str:
        return f"{name}{self.link}{self.what}"

    def about_several(self, names: str) -> str:
        return f"{names}{self.link}{self.plural or self.what}"


class TimerView(Record, frozen=True, kw_only=True):
    """A row of the timer list."""

    who: tuple[str, ...] = ()
    title: str = ""
    caption: Caption = Caption("")  # the title's words, less the name
    detail: str
    left: str
    progress: float | None = None
    tone: str
    choices: tuple[Choice, ...] = ()


def agenda(encounter: Encounter, intentions: Intentions) -> list[Due]:
    """Return all that is running or about to, soonest first."""
    return agenda_of(encounter, foreseen(encounter, intentions))


def foreseen(encounter: Encounter, intentions: Intentions) -> Decision:
    """Return what the captives mean to do, less those whom an open alarm or run will overtake."""
    decision = intentions.of_everyone(encounter)
    asked = {
        key for each in open_questions(encounter) for _, action in each.choices for key in action.targets
    }
    return Decision(
        {key: way for key, way in decision.starts.items() if key not in asked},
        {key: why for key, why in decision.hesitates.items() if key not in asked},
    )


def agenda_of(encounter: Encounter, decision: Decision) -> list[Due]:
    """Return the agenda, given what the captives mean to do."""
    found = [*_scheduled(encounter)]
    for key, who in encounter.characters.items():
        for number, timer in enumerate(who.timers):
            found.append(Due(timer.due, (key, timer.kind, number), timer))
        if meant := decision.starts.get(key):
            found.append(Due(encounter.clock + meant.takes, (key, "effort", len(who.timers)), meant))
        if who.chosen_moment is not None and not who.absent:
            found.append(Due(max(who.chosen_moment, encounter.clock), (key, "moment", 0), ChosenMoment()))
    return sorted(found, key=attrgetter("at"))


def _take_relieved(ending: dict[int, Watch], new: Watch) -> Watch | None:
    """Take out of the watches that end the one from which this takes over."""
    own = (key for key, old in ending.items() if old.who == new.who)
    alike = (key for key, old in ending.items() if (old.over, old.cells) == (new.over, new.cells))
    return ending.pop(next(chain(own, alike), -1), None)


def _watch_changes(encounter: Encounter) -> Iterator[Due]:
    """Yield the next turn of each watch. A relief, where one ends as another begins, is one turn."""
    ends: dict[int, dict[int, Watch]] = {}  # by the moment, and then by the watch's number
    later_ends: dict[int | None, dict[int, Watch]] = {}  # the same, of those that are yet to begin
    starts = []
    for number, watch in enumerate(rota.shifts(rota.stood(encounter))):
        if (at := rota.next_turn([watch], encounter.clock)) is not None:
            if watch in encounter.on_watch:
                ends.setdefault(at, {})[number] = watch
            else:
                starts.append((at, number, watch))
                later_ends.setdefault(rota.next_end(watch, at), {})[number] = watch
    # Someone who stays on is matched with their own watch before anyone can relieve them.
    starts.sort(key=lambda start: all(old.who != start[2].who for old in ends.get(start[0], {}).values()))
    for at, number, new in starts:
        old = _take_relieved(ends.get(at, {}), new) or _take_relieved(later_ends.get(at, {}), new)
        yield Due(at, (new.who, "watch", number), WatchChange(old, new))
    for at, ending in ends.items():
        yield from (
            Due(at, (old.who, "watch", number), WatchChange(old, None)) for number, old in ending.items()
        )


def _scheduled(encounter: Encounter) -> Iterator[Due]:
    yield from _watch_changes(encounter)
    for number, event in enumerate(encounter.events):
        if (firing := rota.coming_firing(encounter, event)) is not None:
            yield Due(firing, ("", "event", number), event)


def round_number(encounter: Encounter) -> int | None:
    """Return which round it is, unless so many have passed that nobody is counting."""
    number = (encounter.clock - encounter.first_round) // round_length(encounter) + 1
    return number if number < 1000 else None


def _is_today(encounter: Encounter, moment: int) -> bool:
    return times.day_number(moment, encounter.starts) == times.day_number(encounter.clock, encounter.starts)


def time_text(encounter: Encounter, moment: int) -> str:
    """Give a moment as a time of day, with its day unless that is today."""
    worded = times.time_of_day if _is_today(encounter, moment) else times.moment_text
    return worded(moment, encounter.starts, seconds=False)


def when_text(encounter: Encounter, moment: int) -> str:
    """Give a moment as words to follow a verb, like "at 06:00" or "day 2 06:00"."""
    return (
        f"at {time_text(encounter, moment)}" if _is_today(encounter, moment) else time_text(encounter, moment)
    )


def timer_title(encounter: Encounter, who: Character, timer: Timer) -> str:
    """Say what happens when the timer falls due."""
    return _caption(encounter, who, timer).about(who.name)


def left_text(encounter: Encounter, timer: Timer) -> str:
    """Say how long a timer has to run. One that is due and has not ended waits for real dice."""
    left = timer.due - encounter.clock
    return times.duration_text(left, 2) if left > 0 else "roll"


def tone_of(timer: Timer) -> str:
    return _TONES.get(timer.kind, "warning")


def _caption(
    encounter: Encounter, who: Character, subject: Timer | WatchChange | Way | ChosenMoment
) -> Caption:
    """Say what is about to happen to a character."""
    match subject:
        case WatchChange():
            return _watch_caption(encounter, subject)
        case Way():
            return _attempt_caption(encounter, who, subject.action, subject)
        case ChosenMoment():
            return Caption("makes their move", plural="make their move")
        case RetryWait():
            return Caption("may try again")
        case GearWait():
            wearer = encounter.find(subject.wearer)
            return Caption(f"may try the {subject.label}{f' on {wearer.name}' if wearer else ''} again")
        case Expiry():
            return Caption(f"free of the {subject.label}", " is ")
        case Pause():
            return Caption("tries again", plural="try again")
        case Turn():
            return Caption("has a new turn")
        case Effort(label=""):
            return _effort_caption(encounter, who, subject)
        case StateTimer(label=""):
            state = rules_of(encounter).state(subject.state)
            return Caption(state.ends) if state.ends else Caption(f"no longer {state.label.lower()}", " is ")
        case _:
            return Caption(subject.label or "timer", ": ")


def _effort_caption(encounter: Encounter, who: Character, effort: Effort) -> Caption:
    try:
        return _attempt_caption(encounter, who, effort.action, planned(effort_move(encounter, effort)))
    except Refusal:
        return Caption("at work", " is ")


def _attempt_caption(encounter: Encounter, who: Character, action: Action, plan: Plan | Way) -> Caption:
    wearer = encounter.characters[action.targets[0]]
    on_another = wearer.id != who.id and action.args.get("at") != DOOR
    return Caption(lowered(title_for(wearer, plan) if on_another else plan.title), ": ")


def _watch_caption(encounter: Encounter, change: WatchChange) -> Caption:
    old, new = change
    if new is None:
        return Caption("watch ends", "'s ")
    if old is None:
        return Caption("watch begins", "'s ")
    if old.who != new.who:
        return Caption(f"relieves {encounter.characters[old.who].name}")
    if old.reach == new.reach:
        return Caption("goes on to another watch")
    return Caption("comes within reach" if new.reach == "arm" else "steps back, in sight")


def _finds(encounter: Encounter, watch: Watch | None) -> str:
    """Say whose escape a watch will find as it begins, if any."""
    if watch is None or watch.reach != "arm":
        return ""
    cast = encounter.characters.values()
    hiding = [who.name for who in cast if has_something_to_hide(encounter, who) and rota.is_over(watch, who)]
    if len(hiding) > 1:
        return f"will find {len(hiding):,} escapes"
    return f"will find {hiding[0]}'s escape" if hiding else ""


def _chance(encounter: Encounter, effort: Effort) -> str:
    move = effort_move(encounter, effort)
    if not (check := planned(move).check):
        return "No roll"
    if given := check.given(move.args):
        return "will succeed" if given.success else "will fail"
    return percent(check.odds)


def _timer_detail(encounter: Encounter, timer: Timer) -> str:
    when = when_text(encounter, timer.due)
    if isinstance(timer, Effort):
        return (
            f"{_chance(encounter, timer)} · {when if timer.due > encounter.clock else 'waiting for the dice'}"
        )
    if isinstance(timer, StateTimer) and timer.state == LYING_LOW:
        return f"Lying low until {time_text(encounter, timer.due)}"
    return when


def timer_view(encounter: Encounter, due: Due) -> TimerView:
    """Describe one thing that is due."""
    left, when, subject = due.at - encounter.clock, when_text(encounter, due.at), due.subject
    shown = times.duration_text(left, 2)
    if isinstance(subject, Event):
        title = subject.caption or "Prepared event"
        return TimerView(title=title, detail=f"Event · {when}", left=shown, tone="secret")
    who = encounter.characters[due.key[0]]
    caption = _caption(encounter, who, subject)
    view = TimerView(
        who=(who.id,), title=caption.about(who.name), caption=caption, detail=when, left=shown, tone="info"
    )
    match subject:
        case ChosenMoment():
            return view
        case WatchChange():
            finds = _finds(encounter, subject.beginning)
            return replace(view, detail=f"{finds} · {when}" if finds else when, tone="secret")
        case Way():
            odds = f"{percent(subject.odds)} · starts" if subject.check else "Starts"
            detail = f"{odds} when time passes"
            return replace(view, detail=detail, progress=0, tone="danger")
    return replace(
        view,
        detail=_timer_detail(encounter, subject),
        left=left_text(encounter, subject),
        progress=1 - left / max(subject.due - subject.began, left, 1),
        tone=tone_of(subject),
        choices=(_ending(who, subject),),
    )


def _ending(who: Character, timer: Timer) -> Choice:
    """Return the action that ends a timer early."""
    if isinstance(timer, StateTimer):
        return Choice("End it now", Action(verb="clear", targets=(who.id,), args={"state": timer.state}))
    if isinstance(timer, Expiry):
        worn = next(each for each in (*who.restraints, *who.feigned) if each.id == timer.restraint)
        which = {"at": worn.at, "gear": worn.gear, "by": ""}
        return Choice("End it now", Action(verb="release", targets=(who.id,), args=which))
    args = {"timer": timer.kind}
    if label_on(timer):
        args["label"] = label_on(timer)
    label = "Break off" if isinstance(timer, Effort) else "Cancel"
    return Choice(label, Action(verb="stop", targets=(who.id,), args=args))
