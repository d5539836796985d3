"""Who is tied to whom."""

from collections.abc import Sequence

from core.model.encounter import Character, Encounter
from core.model.names import listed
from core.model.restraints import BINDING, TETHER, Restraint
from core.rules.equipment.gear import gear_of
from core.rules.obstacles import is_cuffs


def tethered_to(encounter: Encounter, who: Character) -> Sequence[tuple[Character, Restraint]]:
    """Return those whose tether ends at this character, each with that tether."""
    return encounter.tethers_by_anchor.get(who.id, ())


def tethers_at(encounter: Encounter, identifier: str) -> list[tuple[str, Restraint]]:
    """Return each tether, worn or feigned, that has this character at either end, with its wearer's id."""
    return [
        (wearer.id, tether)
        for wearer in encounter.characters.values()
        for tether in wearer.seen_restraints
        if tether.at == TETHER and identifier in (wearer.id, tether.anchor)
    ]


def has_binding(who: Character) -> bool:
    """Whether anything holds this character, a tether aside."""
    return any(restraint.at in BINDING for restraint in who.restraints)


def cuffs_of(encounter: Encounter, who: Character) -> dict[str, Restraint]:
    """Return a character's cuffs, by gear. A tether of that gear is those cuffs, locked to something."""
    bonds = (bond for bond in who.restraints if bond.at in BINDING)
    return {bond.gear: bond for bond in bonds if is_cuffs(gear_of(encounter, bond))}


def is_locked_on(encounter: Encounter, who: Character, bond: Restraint) -> bool:
    """Whether a bond is a character's cuffs that are locked to something, or the tether standing for that."""
    return any(each.gear == bond.gear for each in who.worn(TETHER)) and bond.gear in cuffs_of(encounter, who)


def anchor_name(encounter: Encounter, tether: Restraint) -> str:
    anchor = encounter.find(tether.anchor)
    return anchor.name if anchor else tether.to or "a fixed point"


def ends_text(encounter: Encounter, who: Character) -> str:
    """Return all that a character is tied to, by any tether, like "to the post and Odo", or ""."""
    ends = [anchor_name(encounter, tether) for tether in who.worn(TETHER)]
    ends += [wearer.name for wearer, _ in tethered_to(encounter, who)]
    return f"to {listed(dict.fromkeys(ends), most=3)}" if ends else ""


def line_of(encounter: Encounter, who: Character, short_of: str | None) -> list[Character]:
    """List a character and all whom tethers would pull after them, but none in the cell `short_of`."""
    line, found = [who], {who.id}
    for each in line:
        anchors = (encounter.find(tether.anchor) for tether in each.worn(TETHER))
        for other in (*anchors, *(wearer for wearer, _ in tethered_to(encounter, each))):
            if other and other.id not in found and other.cell != short_of:
                found.add(other.id)
                line.append(other)
    return line
