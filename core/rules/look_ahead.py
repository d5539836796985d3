"""How far a forecast looks."""

from msgspec.structs import replace

from core.model import times
from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.rules import rota
from core.rules.pace import next_dawn
from core.rules.ruleset import round_length


def until_dawn(encounter: Encounter) -> str:
    """Return the look-ahead of an encounter that has saved none."""
    return f"until {times.time_of_day(next_dawn(encounter, 0), encounter.starts)}"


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
    """Return the saved look-ahead. Once play has gone past that, it is until dawn again."""
    try:
        seconds_ahead(encounter, encounter.look_ahead)
    except BadInput:
        return until_dawn(encounter)
    return encounter.look_ahead


def horizon_of(encounter: Encounter) -> int:
    """Return the encounter's own look-ahead, in seconds from now."""
    return seconds_ahead(encounter, look_ahead_of(encounter))
