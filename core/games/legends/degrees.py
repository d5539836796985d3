"""Degrees of restraint, and who is subdued."""

from core.model.encounter import Character, Encounter
from core.model.restraints import Restraint
from core.rules.equipment.gear import gear_of
from core.rules.moves import Move

SHACKLES = ("shackles", "keyless", "arcane")
BIOCODED = ("keyless", "arcane")
_DEFENCELESS = ("pinned", "paralyzed", "incapacitated", "stabilized", "unconscious")


def degree(who: Character) -> int:
    """Count the degrees of restraint, from 0 to 3. The body counts only with hands and feet both bound."""
    limbs = bool(who.worn("hands")) + bool(who.worn("feet"))
    return 3 if limbs == 2 and who.worn("body") else limbs


def is_beast(who: Character) -> bool:
    return who.body != "humanoid"


def is_hampered(who: Character) -> bool:
    """Bonds hamper a humanoid from the first degree, and a beast from the second."""
    return degree(who) > (1 if is_beast(who) else 0)


def has_lost_hands(who: Character) -> bool:
    return bool(who.worn("hands")) and is_hampered(who)


def worn_of_kind(encounter: Encounter, who: Character, *kinds: str) -> list[Restraint]:
    """Return the restraints that a character wears whose gear is of one of these kinds."""
    return [restraint for restraint in who.restraints if gear_of(encounter, restraint).kind in kinds]


def ends_the_wait(encounter: Encounter, before: Character, after: Character) -> bool:
    """Whether this change ends the wait after a failed slip: it takes a degree, or the last of the rope."""
    unroped = bool(worn_of_kind(encounter, before, "rope")) and not worn_of_kind(encounter, after, "rope")
    return unroped or degree(after) < degree(before)


def is_fully_shackled(encounter: Encounter, who: Character) -> bool:
    return {"hands", "feet"} <= {restraint.at for restraint in worn_of_kind(encounter, who, *SHACKLES)}


def is_subdued(who: Character) -> bool:
    """A captive is subdued if they are willing, or can make no defence roll."""
    return degree(who) == 3 or not {"willing", *_DEFENCELESS}.isdisjoint(who.states)


def require_subdued(move: Move) -> None:
    """Object unless the captive is willing or defenceless."""
    if not is_subdued(move.who):
        move.object_to_resistance(f"{move.who.name} must be willing or defenceless.", "pinned")
