"""Whether and when captives try to escape by themselves, in the words of the control that sets it."""

from collections.abc import Iterable
from typing import NamedTuple

from core.model import times
from core.model.encounter import ALWAYS, Character, Encounter
from core.play.verbs.roster import tries_text
from core.rules import rota
from core.rules.pace import next_dawn
from core.views.timers import time_text

_MOST_WATCHES = 6
_SUMMARIES = {
    "true": "Tries at a good moment",
    ALWAYS: "Tries whatever the odds",
    "false": "Tries when told to",
}


class Moment(NamedTuple):
    """A moment for which a captive might wait."""

    label: str
    time: str
    typed: str


def tries_word(encounter: Encounter, who: Character) -> str:
    """Return a character's `tries` as it would be typed, with the default made plain."""
    return tries_text(encounter, who.will_try if who.tries is None else who.tries)


def tries_summary(encounter: Encounter, cast: Iterable[Character]) -> str:
    """Say in a few words when these captives try."""
    (word, who), *others = {tries_word(encounter, who): who for who in cast}.items()
    if others:
        return "When they try differs"
    moment = who.chosen_moment
    return _SUMMARIES[word] if moment is None else f"Tries from {time_text(encounter, moment)}"


def coming_moments(encounter: Encounter, who: Character) -> list[Moment]:
    """List the next watches over a captive, and dawn, soonest first."""
    watches = (watch for watch in rota.stood(encounter) if rota.covers(watch, who))
    starts = ((rota.next_start(watch, encounter.clock), watch.who) for watch in watches)
    coming = sorted((at, f"{encounter.characters[key].name}'s watch") for at, key in starts if at is not None)
    return [
        Moment(label, time_text(encounter, at), times.moment_text(at, encounter.starts))
        for at, label in sorted(
            (*coming[:_MOST_WATCHES], (next_dawn(encounter, encounter.clock + 1), "Dawn"))
        )
    ]
