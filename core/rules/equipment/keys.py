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


def locks(encounter: Encounter) -> Iterator[Lock]:
    """Every lock in the encounter: on restraints, then on doors.

    A bond that was got off counts, since its key changes hands with the rest.
    """
    for wearer in encounter.characters.values():
        for restraint in (*wearer.restraints, *wearer.came_off):
            if has_lock(encounter, restraint):
                yield Lock(wearer, restraint)
    yield from (Lock(cell, cell.door) for cell in encounter.cells.values() if has_lock(encounter, cell.door))


def keys_held(encounter: Encounter, who: Character) -> list[Lock]:
    """Return the locks whose own key is theirs alone."""
    cast = encounter.characters.values()
    worn = (
        Lock(wearer, r)
        for wearer in cast
        for r in (*wearer.restraints, *wearer.came_off)
        if who.id == r.key or who.id == r.by
    )
    doors = (Lock(cell, cell.door) for cell in encounter.cells.values())
    theirs = (lock for lock in (*worn, *doors) if lock.restraint.key_holder == who.id)
    return [lock for lock in theirs if has_lock(encounter, lock.restraint)]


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
