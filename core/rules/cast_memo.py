"""Keeping a description of each captive until something that it rests on changes."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from core.model.encounter import Character, Encounter
from core.model.restraints import TETHER
from core.rules.guarding import guards
from core.rules.references import references

T = TypeVar("T")


class _Entry(NamedTuple, Generic[T]):
    description: T
    others: tuple[str, ...]  # the ids of those whom the captive's record names, and of those on watch
    sources: object


class CastMemo(Generic[T]):
    """Describes a captive anew only if their record, cell or tether, the watch or the rules have changed.

    An action leaves most of a large cast as it was. Unchanged records are the same objects, so comparing them
    costs far less than adding up the effects on each again.
    """

    def __init__(self, describe: Callable[[Encounter, Character], T]) -> None:
        self._describe = describe
        self._latest: dict[str, _Entry[T]] = {}

    def of(self, encounter: Encounter, who: Character, *also: object) -> T:
        """Describe a character. `also` is anything more that the description rests on."""
        if who.role != "captive":  # anyone else is described by what they do for others
            return self._describe(encounter, who)
        latest = self._latest.get(who.id)
        if latest is None or latest.sources != _sources(encounter, who, latest.others, also):
            others = (*references(encounter, who), *(watch.who for watch in encounter.on_watch))
            latest = _Entry(self._describe(encounter, who), others, _sources(encounter, who, others, also))
            self._latest[who.id] = latest
        return latest.description


def _sources(encounter: Encounter, who: Character, others: Iterable[str], also: object) -> object:
    """Return all that a captive's description is made from."""
    rules = (encounter.ruleset, encounter.game, encounter.options, encounter.gear)
    rota = (encounter.watches, encounter.on_watch, guards(encounter, who))
    named = [*map(encounter.characters.get, others)]
    return who, encounter.cell_of(who), _line(encounter, who), named, rota, rules, also


def _line(encounter: Encounter, who: Character) -> object:
    """For one on a tether, return all who are on any, since one who is stuck can hold a whole line."""
    by_anchor = encounter.tethers_by_anchor
    if who.id in by_anchor or who.worn(TETHER):
        return by_anchor, [encounter.characters[anchor] for anchor in by_anchor]
    return None
