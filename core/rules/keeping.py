"""What keeps a captive from running: a shut door, a tether, and whatever stops them moving or seeing."""

from msgspec.structs import replace

from core.model.encounter import GONE, Character, Encounter
from core.model.restraints import TETHER, Restraint
from core.rules.condition import disablement, effects_on_rolls
from core.rules.effects import Effects
from core.rules.equipment.gear import gear_of, obstacle_of
from core.rules.equipment.tethers import is_locked_on, tethered_to
from core.rules.guarding import CAUGHT, LYING_LOW, escapes_from_holds, guards, holds_on
from core.rules.obstacles import Obstacle, keeps_in_place
from core.rules.rota import covers

SPEEDS = ("speed", "move", "spd")  # what the games call how far someone can go
_ORDER = ("hands", "feet", "body", "neck", TETHER, "eyes", "mouth", "ears")


def _stops_them(effects: Effects) -> bool:
    known = (speed for speed in SPEEDS if speed in effects.quantities or speed in effects.caps)
    lost = not effects.cannot.keys().isdisjoint(("act", "move", "see"))
    return lost or any(effects.value(speed) <= 0 for speed in known)


def _effects_of(encounter: Encounter, bond: Restraint) -> Effects:
    """Return what this bond alone would do to an ordinary person."""
    wearer = Character(id="", name="", restraints=(bond,))
    return effects_on_rolls(replace(encounter, characters={wearer.id: wearer}), wearer)


def keeps(encounter: Encounter, bond: Restraint) -> bool:
    """Whether nobody could run in this bond. A collar, a gag or bound hands alone do not keep anyone."""
    if bond.at in ("feet", TETHER) or keeps_in_place(gear_of(encounter, bond)):
        return True
    return _stops_them(_effects_of(encounter, bond))


def binds_hands(encounter: Encounter, bond: Restraint) -> bool:
    """Whether this bond is on the hands, or pins the arms."""
    return bond.at == "hands" or (bond.at == "body" and "hands" in _effects_of(encounter, bond).cannot)


def is_kept_by_a_state(encounter: Encounter, who: Character) -> bool:
    """Whether this character could not run even with every bond off."""
    unbound = replace(who, restraints=(), states=tuple(state for state in who.states if state != GONE))
    alone = replace(encounter, characters={who.id: unbound})
    stopped = disablement(alone, unbound) or holds_on(alone, unbound)
    return bool(stopped) or _stops_them(effects_on_rolls(alone, unbound))


def bonds_of(who: Character) -> list[Restraint]:
    """Return all that a character wears: hands first, and the outermost layer first."""
    return [bond for place in _ORDER for bond in reversed(who.worn(place))]


def obstacles_of(encounter: Encounter, who: Character) -> list[Obstacle]:
    """Return what a captive might have to get past: their bonds, others' tethers to them, and the door."""
    tethers = tethered_to(encounter, who) if who.role == "captive" else ()
    cell = encounter.shut_cell(who)
    return [
        *(obstacle_of(encounter, who, bond) for bond in bonds_of(who)),
        *(obstacle_of(encounter, wearer, tether) for wearer, tether in tethers),
        *([obstacle_of(encounter, who, cell.door)] if cell else []),
    ]


def what_keeps(encounter: Encounter, who: Character) -> list[Obstacle]:
    """Return the obstacles that a captive must get past in order to run."""
    return [
        each
        for each in obstacles_of(encounter, who)
        if each.is_door or keeps(encounter, each.restraint) or is_locked_on(encounter, who, each.restraint)
    ]


def can_run(encounter: Encounter, who: Character) -> bool:
    """Whether nothing keeps this character."""
    return not (what_keeps(encounter, who) or is_kept_by_a_state(encounter, who))


def has_cause_to_run(encounter: Encounter, who: Character) -> bool:
    """Whether this is a captive indeed. One who was never bound, shut in or watched is still being set up."""
    watched = any(covers(watch, who) for watch in encounter.watches)
    return who.role == "captive" and bool(who.tries or who.restraints or who.breaches or who.cell or watched)


def is_left_alone(encounter: Encounter, who: Character) -> bool:
    """Whether this is a captive who tries, is not lying low, and is neither guarded nor held."""
    if who.role != "captive" or not who.will_try or who.absent:
        return False
    if CAUGHT in who.states or LYING_LOW in who.states:
        return False
    stuck = who.states and len(holds_on(encounter, who)) > len(escapes_from_holds(encounter, who))
    return not stuck and not guards(encounter, who)
