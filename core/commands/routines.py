"""What prepared events most often do, to be picked from a list in place of typing the commands."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from core.commands.grammar import parse_command
from core.model.encounter import Character, Encounter
from core.model.quoting import quoted
from core.model.values import Values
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
    told: str = ""  # all that the players read of each captive's being unbound

    def commands(self, whom: str, lasts: str) -> tuple[str, ...]:
        return tuple(command.format(whom=whom, lasts=lasts) for command in self.do)


def routines(encounter: Encounter) -> dict[str, Routine]:
    """Return what an event can do in this encounter's game, the daily routines first."""
    unbind = "unbind {{whom}} at={} for={{lasts}}".format
    march, labour = (unbind("feet,body,tether"),), (unbind("hands,body"),)
    meal = (unbind("hands,body,mouth"), *game_of(encounter).at_meals)
    return {
        "march": Routine("March", "feet unbound", march, "08:00", "day", "10 h", "{} is marched on."),
        "labour": Routine("Labour", "hands unbound", labour, "08:00", "day", "10 h", "{} is put to work."),
        "meal": Routine("Meal", "hands and mouth unbound", meal, "07:00", "12 h", "30 min", "{} is fed."),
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
    """Tell whether these are the commands of a daily routine for this captive, who need not be there."""
    names = (who.name, cell.name) if (cell := encounter.cell_of(who)) else (who.name,)
    daily = (routine for routine in routines(encounter).values() if routine.every)
    words = (EVERY_CAPTIVE, *map(quoted, names))
    lasts = _length_in(commands)
    return any(each.commands(whom, lasts) == tuple(commands) for each in daily for whom in words)


def told_of(encounter: Encounter, command: str) -> str:
    """Return what the players read of a routine's command, where the routine has its own words."""
    for routine in routines(encounter).values():
        before, _, after = routine.commands("\n", _length_in([command]))[0].partition("\n")
        if command.startswith(before) and command.endswith(after):
            return routine.told
    return ""


def casters_freed(encounter: Encounter, commands: Sequence[str]) -> list[Character]:
    """List the casters whose hands or mouth these commands would unbind for a while."""
    freed: dict[str, Character] = {}
    for action in (parse_command(encounter, command) for command in commands):
        places = Values(action.args).words("at") if action.verb == "unbind" else ()
        for who in (encounter.characters[key] for key in action.targets):
            if any(who.worn(place) for place in ("hands", "mouth") if place in places):
                freed[who.id] = who
    return [who for who in freed.values() if who.spells or "caster" in who.traits]


def _length_in(commands: Sequence[str]) -> str:
    return commands[0].partition(" for=")[2] if commands else ""
