"""What prepared events most often do, to be picked from a list in place of typing the commands."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from core.model.encounter import Character, Encounter
from core.model.quoting import quoted
from core.rules.game import game_of

EVERY_CAPTIVE = "captives"


class Routine(NamedTuple):
    """Something that an event can do. Its commands have places for `{whom}` and `{lasts}`."""

    name: str
    does: str  # to follow the name
    do: tuple[str, ...]
    at: str = ""  # the usual time of day, for one that comes round
    every: str = ""
    lasts: str = ""

    def commands(self, whom: str, lasts: str) -> tuple[str, ...]:
        return tuple(command.format(whom=whom, lasts=lasts) for command in self.do)


def routines(encounter: Encounter) -> dict[str, Routine]:
    """Return what an event can do in this encounter's game, the daily routines first."""
    unbind = "unbind {{whom}} at={} for={{lasts}}".format
    meal = (unbind("hands,body,mouth"), *game_of(encounter).at_meals)
    return {
        "march": Routine("March", "feet unbound", (unbind("feet,body,tether"),), "08:00", "day", "10 h"),
        "labour": Routine("Labour", "hands unbound", (unbind("hands,body"),), "08:00", "day", "10 h"),
        "meal": Routine("Meal", "hands and mouth unbound", meal, "07:00", "12 h", "30 min"),
        "knots": Routine("Fresh knots", "every bond is gone over", ("rebind {whom}",), "21:00", "day"),
        "search": Routine("Search", "for what they hide", ("search {whom}",), "21:00", "day"),
        "distraction": Routine("Distraction", "the watch is drawn away", ("leave {whom}",)),
        "rescue": Routine("Rescue", "every bond comes off", ("release {whom} by=nobody force",)),
    }


def subjects(encounter: Encounter) -> Mapping[str, str]:
    """Return whom a routine can be for, by the word that a command has for them."""
    captives = (who.name for who in encounter.characters.values() if who.role == "captive" and not who.absent)
    names = (*(cell.name for cell in encounter.cells.values()), *captives)
    return {EVERY_CAPTIVE: "Every captive", **{quoted(name): name for name in names}}


def recognised(encounter: Encounter, commands: Sequence[str]) -> tuple[str, str, str] | None:
    """Return the routine, whom and how long that give just these commands, if any do."""
    lasts = _length_in(commands)
    for key, routine in routines(encounter).items():
        for whom in subjects(encounter):
            if routine.commands(whom, lasts) == tuple(commands):
                return key, whom, lasts
    return None


def is_routine_for(encounter: Encounter, commands: Sequence[str], who: Character) -> bool:
    """Whether these are the commands of a daily routine that takes in this captive, there or not."""
    names = (who.name, cell.name) if (cell := encounter.cell_of(who)) else (who.name,)
    daily = (routine for routine in routines(encounter).values() if routine.every)
    words = (EVERY_CAPTIVE, *map(quoted, names))
    return any(
        each.commands(whom, _length_in(commands)) == tuple(commands) for each in daily for whom in words
    )


def _length_in(commands: Sequence[str]) -> str:
    return commands[0].partition(" for=")[2] if commands else ""
