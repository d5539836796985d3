"""Locks, and who can open them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.model.cells import Cell
from core.model.encounter import Character, Encounter
from core.model.names import listed
from core.model.restraints import DOOR, Restraint
from core.rules.equipment.gear import has_lock
from core.rules.equipment.items import KEY, has_item


class Lock(NamedTuple):
    """A restraint or a door that has a lock."""

    owner: Character | Cell
    restraint: Restraint


def locks(encounter: Encounter, holder: str | None = None) -> Iterator[Lock]:
    """Yield the locks on restraints, then on doors. With a `holder`, only those whose key is theirs alone.

    A bond that was got off counts, since its key changes hands with the rest.
    """
    for wearer in encounter.characters.values():
        for bond in (*wearer.restraints, *wearer.came_off):
            if holder in (None, bond.key_holder) and has_lock(encounter, bond):
                yield Lock(wearer, bond)
    for cell in encounter.cells.values():
        if holder in (None, cell.door.key_holder) and has_lock(encounter, cell.door):
            yield Lock(cell, cell.door)


def keys_held(encounter: Encounter, who: Character) -> list[Lock]:
    """Return the locks whose own key is this character's alone."""
    return list(locks(encounter, who.id))


def locks_text(some: Iterable[Lock]) -> str:
    """Return the cells, and then the captives, that these locks are on."""
    doors_first = sorted(some, key=lambda lock: lock.restraint.at != DOOR)
    return listed(dict.fromkeys(owner.name for owner, _ in doors_first), most=3)


def holds_key(who: Character, restraint: Restraint) -> bool:
    """Whether a character has a restraint's own key, or one among their belongings, which fits any lock."""
    return has_item(who, KEY) or is_keeper(who, restraint)


def is_keeper(who: Character, restraint: Restraint) -> bool:
    """Whether a character has a restraint's own key or, if it is magic, the word that releases it."""
    if restraint.key_holder or restraint.key_lost:
        return restraint.key_holder == who.id
    return who.role == "captor"
