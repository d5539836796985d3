"""Keeping a description of each captive until something that it rests on changes."""

from collections.abc import Callable
from typing import Generic, TypeVar

from core.model.encounter import Character, Encounter
from core.model.restraints import TETHER
from core.rules.guarding import guards

T = TypeVar("T")


class CastMemo(Generic[T]):
    """Describes a captive anew only if they, their cell, their guards, their line or the rules have changed.

    An action leaves most of a large cast as it was. Unchanged records are the same objects, so comparing them
    costs far less than adding up the effects on each again.
    """

    def __init__(self, describe: Callable[[Encounter, Character], T]) -> None:
        self._describe = describe
        self._latest: dict[str, tuple[object, T]] = {}  # by id, each with all that it was made from

    def of(self, encounter: Encounter, who: Character, *also: object) -> T:
        """Describe a character. `also` is anything more that the description rests on."""
        if who.role != "captive":  # anyone else is described by what they do for others
            return self._describe(encounter, who)
        rules = (encounter.ruleset, encounter.game, encounter.options, encounter.gear)
        sources = (who, encounter.cell_of(who), guards(encounter, who), _line(encounter, who), rules, also)
        latest = self._latest.get(who.id)
        if latest is None or latest[0] != sources:
            latest = self._latest[who.id] = sources, self._describe(encounter, who)
        return latest[1]


def _line(encounter: Encounter, who: Character) -> object:
    """For one on a tether, return all who are on any, since one who is stuck can hold a whole line."""
    by_anchor = encounter.tethers_by_anchor
    if who.id in by_anchor or who.worn(TETHER):
        return by_anchor, [encounter.characters[anchor] for anchor in by_anchor]
    return None
