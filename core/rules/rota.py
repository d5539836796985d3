"""When watches turn and prepared events fall."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from core.model import times
from core.model.encounter import Character, Encounter, Event, Watch
from core.model.errors import BadInput
from core.model.names import listed
from core.rules.ruleset import round_length

SHORTEST_PERIOD = times.MINUTE  # keeps a year of repeats within reach of one wait
FURTHEST = 1000 * 365 * times.DAY


def covers(watch: Watch, who: Character) -> bool:
    """Whether the watch is over this character, and they are there to be watched."""
    return not who.absent and is_over(watch, who)


def is_over(watch: Watch, who: Character) -> bool:
    """Whether this character is in the watcher's charge, be they there or gone."""
    if who.id == watch.who:
        return False
    if watch.over or watch.cells:
        return who.id in watch.over or (who.cell in watch.cells and who.role == "captive")
    return who.role == "captive"


def no_longer_over(watches: Iterable[Watch], identifier: str) -> tuple[Watch, ...]:
    """Return the watches with this character out of their charge. One that was over them alone ends."""
    kept = (watch for watch in watches if watch.cells or watch.over != (identifier,))
    return tuple(replace(watch, over=tuple(key for key in watch.over if key != identifier)) for watch in kept)


def left_alone(encounter: Encounter, watch: Watch) -> list[Character]:
    """Return those whom the watch is over, but whom the watcher has been told to leave."""
    return [who for who in encounter.characters.values() if watch.who in who.excused and covers(watch, who)]


def is_called_off(encounter: Encounter, watch: Watch) -> bool:
    """Whether the watcher has been told to leave everyone whom the watch is over."""
    wards = (who for who in encounter.characters.values() if covers(watch, who))
    return {watch.who in who.excused for who in wards} == {True}


def stood(encounter: Encounter) -> tuple[Watch, ...]:
    """Return the watches of those who are there to stand them."""
    return tuple(watch for watch in encounter.watches if not encounter.characters[watch.who].absent)


def shifts(watches: Iterable[Watch]) -> dict[Watch, list[Watch]]:
    """Group the watches that are alike in all but the watcher, each group under its first."""
    alike: dict[Watch, list[Watch]] = {}
    for watch in watches:
        alike.setdefault(replace(watch, who=""), []).append(watch)
    return {together[0]: together for together in alike.values()}


def _next(first: int, every: int, after: int) -> int | None:
    if first > after:
        return first
    return first + ((after - first) // every + 1) * every if every else None


def next_start(watch: Watch, after: int) -> int | None:
    return _next(watch.start, watch.every, after)


def next_end(watch: Watch, after: int) -> int | None:
    return None if watch.length is None else _next(watch.start + watch.length, watch.every, after)


def next_turn(watches: Iterable[Watch], after: int) -> int | None:
    """Return the first second past `after` at which a watch begins or ends."""
    edges = (edge(watch, after) for watch in watches for edge in (next_start, next_end))
    return min((edge for edge in edges if edge is not None), default=None)


def turning(watches: Iterable[Watch], clock: int) -> tuple[tuple[Watch, ...], tuple[Watch, ...]]:
    """Return the watches that end in this second, and those that begin."""
    rota = tuple(watches)
    return (
        tuple(watch for watch in rota if next_end(watch, clock - 1) == clock),
        tuple(watch for watch in rota if next_start(watch, clock - 1) == clock),
    )


def under_way(watches: Iterable[Watch], clock: int) -> tuple[Watch, ...]:
    """Return the watches that are being stood at this moment."""

    def active(watch: Watch) -> bool:
        since = clock - watch.start
        into = since % watch.every if watch.every else since
        return since >= 0 and (watch.length is None or into < watch.length)

    return tuple(filter(active, watches))


def with_rota(encounter: Encounter, watches: tuple[Watch, ...], events: tuple[Event, ...]) -> Encounter:
    return replace(encounter, watches=watches, events=events, on_watch=under_way(watches, encounter.clock))


def first_gap(watches: Sequence[Watch], start: int, end: int) -> int | None:
    """Return the first moment from `start`, and before `end`, at which none of these is under way."""
    while start < end and under_way(watches, start):
        start = next_turn(watches, start) or end
    return start if start < end else None


def next_firing(event: Event, after: int) -> int | None:
    return _next(event.when, event.every, after)


def coming_firing(encounter: Encounter, event: Event) -> int | None:
    """Return when an event next fires. One set for the very start is to come until time has passed."""
    return next_firing(event, encounter.clock if encounter.begun else encounter.clock - 1)


def parse_period(encounter: Encounter, text: str) -> int:
    """Read the seconds between repeats, which are 0 for none."""
    every = times.parse_duration(text, round_length(encounter)) if text.strip() else None
    if every is not None and every < SHORTEST_PERIOD:
        raise BadInput("Nothing can repeat more often than once a minute.")
    return _foreseeable(every or 0)


def parse_moment(encounter: Encounter, text: str, earliest: int = 0) -> int:
    return _foreseeable(times.parse_moment(text, encounter.starts, round_length(encounter), earliest))


def _foreseeable(seconds: int) -> int:
    if seconds > FURTHEST:
        raise BadInput("That is more than 1,000 years.")
    return seconds


def parse_shift(
    encounter: Encounter, start: str = "", to: str = "", length: str = "", every: str = ""
) -> tuple[int, int | None, int]:
    """Return a watch's start, length and period from its `from`, `to`, `for` and `every` as typed."""
    if to and length:
        raise BadInput('A watch takes "to" or "for", not both.')
    first = parse_moment(encounter, start) if start else 0
    period = parse_period(encounter, every)
    lasts = None
    if to:
        lasts = parse_moment(encounter, to, first + 1) - first
    elif length:
        lasts = _foreseeable(times.parse_duration(length, round_length(encounter)))
    if lasts is not None and lasts <= 0:
        raise BadInput("A watch must end after it begins.")
    if period and (lasts is None or lasts > period):
        raise BadInput(
            'A watch that repeats must end before it comes round again. Check "to", "for" and "every".'
        )
    return first, lasts, period


def moment_words(encounter: Encounter, clock: int, since: int = 0) -> str:
    """Return a time of day, with its day unless it is the first such time from `since` on."""
    if clock - since < times.DAY:
        return times.time_of_day(clock, encounter.starts)
    return times.moment_text(clock, encounter.starts)


def period_words(every: int) -> str:
    return {times.DAY: "day", times.HOUR: "hour"}.get(every) or times.duration_text(every)


def shift_words(encounter: Encounter, watch: Watch) -> dict[str, str]:
    """Return the `from`, `to` or `for`, and `every` that `parse_shift` reads back."""
    words = {"from": moment_words(encounter, watch.start)}
    if watch.length is not None and times.HOUR <= watch.length < times.DAY:
        words["to"] = times.time_of_day(watch.start + watch.length, encounter.starts)
    elif watch.length is not None:
        words["for"] = times.duration_text(watch.length)
    if watch.every:
        words["every"] = period_words(watch.every)
    return words


def wards_text(encounter: Encounter, watch: Watch, most: int = 99) -> str:
    """Name the cells and the captives that a watch is over."""
    names = (
        *(encounter.cells[key].name for key in watch.cells),
        *(encounter.characters[key].name for key in watch.over),
    )
    return listed(names, most=most) or "every captive"
