"""How far a forecast looks."""

from msgspec.structs import replace

from core.model import times
from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.rules import rota
from core.rules.pace import next_dawn
from core.rules.ruleset import round_length


def until_dawn(encounter: Encounter) -> str:
    """Return the look-ahead to the next dawn."""
    return f"until {times.time_of_day(next_dawn(encounter, 0), encounter.starts)}"


def _by_default(encounter: Encounter) -> str:
    """Look to the dawn after the last one-off event, since the scene was prepared as far as that."""
    now = encounter.clock
    # What an event sets off at the stroke of dawn belongs to the day after.
    moments = (event.when + bool(event.do) for event in encounter.events if not event.every)
    dawns = (next_dawn(encounter, max(moment, now + 1)) for moment in (now, *moments))
    last = max(dawn for dawn in dawns if dawn - now <= times.LONGEST_WAIT)
    return f"until {rota.moment_words(encounter, last, now + 1)}"


def _read(encounter: Encounter, text: str) -> int:
    typed = text.strip().lower()
    if typed.startswith(("until", "day ")) or ":" in typed:
        moment = rota.parse_moment(encounter, typed.removeprefix("until"), encounter.clock + 1)
        if moment <= encounter.clock:
            raise BadInput("Look ahead to a time that is still to come.")
        return moment - encounter.clock
    return times.parse_duration(typed, round_length(encounter))


def well_worded(encounter: Encounter, text: str) -> str:
    """Return the text, if it is empty or could be a look-ahead at some time. Raises `BadInput`."""
    if text.strip():
        _read(replace(encounter, starts=0, clock=0), text)
    return text


def seconds_ahead(encounter: Encounter, text: str) -> int:
    """Read a duration like `3 days`, or a moment like `until day 3 06:00`. Raises `BadInput`."""
    return times.within_limit(_read(encounter, text), "forecast")


def look_ahead_of(encounter: Encounter) -> str:
    """Return the saved look-ahead. With none, or once play has gone past it, it is the default."""
    try:
        seconds_ahead(encounter, encounter.look_ahead)
    except BadInput:
        return _by_default(encounter)
    return encounter.look_ahead


def horizon_of(encounter: Encounter) -> int:
    """Return the encounter's own look-ahead, in seconds from now."""
    return seconds_ahead(encounter, look_ahead_of(encounter))
