"""What the drawing of a door shows."""

import re
from typing import Literal

from core.model.record import Record

Surround = Literal["stone", "timber", "cage", "wagon", "pit"]

_NOUNS: dict[Surround, str] = {
    "stone": "cell cellar dungeon gaol jail prison room tower vault",
    "timber": "barn brig cabin crate hold hut shack shed stable stockade",
    "cage": "cage coop gibbet kennel pen",
    "wagon": "caravan carriage cart coach truck van wagon waggon",
    "pit": "hole oubliette pit well",
}
_SURROUNDS = {noun: surround for surround, nouns in _NOUNS.items() for noun in nouns.split()}
_WHEREABOUTS = re.compile(r"\s(?:above|at|behind|below|by|in|near|of|on|under)\s")


def surround_of(name: str) -> Surround:
    """Guess from its name how a cell is built: "The cart shed" is a shed, and "Cage by the well" a cage."""
    words = re.findall(r"[\w'-]+", _WHEREABOUTS.split(name.lower())[0])
    known = (_SURROUNDS.get(word.removesuffix("s")) for word in reversed(words))
    return next(filter(None, known), "stone")


class DoorFigure(Record, frozen=True, kw_only=True):
    """A cell's door as it is drawn."""

    look: str  # one of `DOOR_LOOKS`
    surround: Surround = "stone"
    material: str = ""
    keyed: bool = True
    open: bool = False
    broken: bool = False
    feigned: bool = False  # open, though the players still see it shut
    jammed: bool = False
    wear: float = 0.0  # 0 is whole and 1 about to break
