"""What the captors can put back on one whom they catch, take from them, and shut behind them."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.model.cells import Cell
from core.model.encounter import GONE, Character, Encounter
from core.model.restraints import PLACES, TETHER, Restraint
from core.rules.changes.draft import Draft
from core.rules.equipment.gear import gear_of
from core.rules.equipment.items import KEY
from core.rules.equipment.keys import keys_held
from core.rules.equipment.reach import jam_between


def to_put_back(encounter: Encounter, who: Character) -> list[Restraint]:
    """Return what a captive got off that could go on again now. A jammed door is in the way of all of it."""
    if jam_between(encounter, None, who.cell):
        return []
    return [each for each in _unspent(encounter, who) if _is_at_hand(encounter, each, who)]


def _unspent(encounter: Encounter, who: Character) -> list[Restraint]:
    """Return what a captive got off, less any spell."""
    return [each for each in who.came_off if not gear_of(encounter, each).lasts]


def _is_at_hand(encounter: Encounter, restraint: Restraint, who: Character) -> bool:
    """Whether a tether's other end is there to be tied to. A captive must be back in their bonds first."""
    anchor = encounter.find(restraint.anchor)
    if anchor is None or anchor.role != "captive":
        return not (anchor and GONE in anchor.states)
    is_out = anchor.absent or anchor.unnoticed or _lacks_own_bonds(encounter, anchor)
    return not is_out and anchor.cell == who.cell


def _lacks_own_bonds(encounter: Encounter, who: Character) -> bool:
    """Whether more than a tether to someone else is yet to be put back on a captive."""
    return any(not each.anchor for each in _unspent(encounter, who))


def at_loose_ends(encounter: Encounter, captives: Sequence[Character]) -> list[Character]:
    """List the others whose escape comes to light when the tethers of these captives are tied again."""
    ids, ends = {who.id for who in captives}, set[str | None]()
    for who in encounter.characters.values():
        for tether in (each for each in who.came_off if each.anchor):
            if who.id in ids or tether.anchor in ids:
                ends |= {who.id, tether.anchor}
    return [who for key, who in encounter.characters.items() if key in ends - ids and who.unnoticed]


def bind_again(draft: Draft, captives: Sequence[str]) -> None:
    """Put whole gear on these captives in place of what came off, and then mend the tethers between them."""
    rebound = [key for key in captives if _wear_again(draft, draft[key])]
    for who in tuple(draft.now.characters.values()):
        tied_to_them = who.id in captives or any(each.anchor in captives for each in who.came_off)
        if tied_to_them and not (who.absent or who.unnoticed or _lacks_own_bonds(draft.now, who)):
            rebound += [who.id] if _wear_again(draft, who) else []
    for key in dict.fromkeys(rebound):
        draft.say("{} is bound again as before.", draft[key])


def _wear_again(draft: Draft, who: Character) -> bool:
    off = to_put_back(draft.now, who)
    draft.take_off(who.id, [*off, *(each for each in who.came_off if each not in _unspent(draft.now, who))])
    for restraint in sorted(off, key=lambda each: PLACES.index(each.at)):
        if not (restraint.at == TETHER and draft[who.id].worn(TETHER)):
            draft.wear(who.id, replace(restraint, damage=0))
    return bool(off)


def door_to_shut(encounter: Encounter, who: Character, *, retaken: bool) -> Cell | None:
    """Return the open door to shut on a captive. After a chase, it waits for the last cellmate."""
    cell = encounter.cell_of(who)
    if not (cell and cell.open):
        return None
    fellows = (each for each in encounter.occupants(cell) if each.id != who.id and not each.absent)
    at_large = any(encounter.is_loose(each) and _lacks_own_bonds(encounter, each) for each in fellows)
    return None if retaken and at_large else cell


def keys_on(encounter: Encounter, who: Character) -> tuple[str, ...]:
    """Return the item to take from a captive who has the captors' keys, or else nothing."""
    return (KEY,) if who.role == "captive" and keys_held(encounter, who) else ()
