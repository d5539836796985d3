"""Chances and times, as every part of the forecast words them."""

import re

from core.model import times
from core.model.encounter import Encounter
from core.model.words import lowered
from core.rules import rota

_ROUNDING = 1e-9


def chance_words(chance: float) -> str:
    """A whole percent, which is 0% or 100% only where the chance is."""
    if _ROUNDING < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - _ROUNDING else f"{int(100 * chance + 0.5 + _ROUNDING)}%"


def moment(encounter: Encounter, clock: int, since: int | None = None) -> str:
    """A time of day, with its day unless it is the first such time after `since`, or after now."""
    return rota.moment_words(encounter, clock, encounter.clock if since is None else since)


def repeat_words(every: int) -> str:
    """How often something repeats, to follow its time."""
    known = {0: "", times.DAY: ", daily", times.HOUR: ", hourly"}
    return known.get(every, f", every {times.duration_text(every)}")


def without_article(label: str) -> str:
    """An item's name as it reads after its owner's, like "improvised lockpick"."""
    return re.sub(r"^an? ", "", lowered(label))
