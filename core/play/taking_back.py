"""What the captors can put back on one whom they catch, take from them, and shut behind them."""

from core.model.cells import Cell
from core.model.encounter import Character, Encounter
from core.model.restraints import Restraint
from core.rules.gear import gear_of
from core.rules.guarding import has_something_to_hide
from core.rules.keys import KEY, keys_held
from core.rules.reach import jam_between


def to_put_back(encounter: Encounter, who: Character) -> list[Restraint]:
    """What they got off that could go on again now. A jammed door is in the way of all of it."""
    if jam_between(encounter, None, who.cell):
        return []
    return [each for each in _unspent(encounter, who) if _is_at_hand(encounter, each, who)]


def _unspent(encounter: Encounter, who: Character) -> list[Restraint]:
    """What they got off, less any spell."""
    return [each for each in who.came_off if not gear_of(encounter, each).lasts]


def _is_at_hand(encounter: Encounter, restraint: Restraint, who: Character) -> bool:
    """Whether a tether's other end is there to be tied to. A captive must be back in their bonds first."""
    anchor = encounter.find(restraint.anchor)
    if anchor is None or anchor.role != "captive":
        return True
    is_out = anchor.absent or has_something_to_hide(anchor) or _lacks_own_bonds(encounter, anchor)
    return not is_out and anchor.cell == who.cell


def _lacks_own_bonds(encounter: Encounter, who: Character) -> bool:
    """Whether more than a tether to someone else is yet to be put back on them."""
    return any(not each.anchor for each in _unspent(encounter, who))


def can_be_shut(cell: Cell) -> bool:
    return cell.open and not cell.broken


def door_to_shut(encounter: Encounter, who: Character, *, retaken: bool) -> Cell | None:
    """The open door that putting them back would shut. After a chase, it waits for the last cellmate."""
    cell = encounter.cell_of(who)
    if not (cell and can_be_shut(cell)):
        return None
    fellows = (each for each in encounter.occupants(cell) if each.id != who.id and not each.absent)
    at_large = any(encounter.is_loose(each) and _lacks_own_bonds(encounter, each) for each in fellows)
    return None if retaken and at_large else cell


def keys_on(encounter: Encounter, who: Character) -> tuple[str, ...]:
    """The item to take from one who has the captors' keys, or else nothing."""
    return (KEY,) if who.role == "captive" and keys_held(encounter, who) else ()
