"""What a captive can get at, beyond their own bonds."""

from core.model.encounter import Character, Encounter
from core.model.restraints import TETHER, Restraint
from core.rules.equipment.gear import gear_of, noun
from core.rules.obstacles import Obstacle, keeps_in_place


def fixed_by(encounter: Encounter, who: Character) -> Restraint | None:
    """Return what keeps a character in one spot: a tether to an object, or gear such as stocks."""
    for restraint in who.restraints:
        if (restraint.at == TETHER and not restraint.anchor) or keeps_in_place(gear_of(encounter, restraint)):
            return restraint
    return None


def fixture_name(encounter: Encounter, fixed: Restraint) -> str:
    return "a tether" if fixed.at == TETHER else f"the {noun(gear_of(encounter, fixed))}"


def jam_between(encounter: Encounter, here: str | None, there: str | None) -> str:
    """Return why not even a key gets anyone from one cell to the other, or "". None is outside them all."""
    for key in (here, there) if here != there else ():
        if key and (cell := encounter.cells.get(key)) and cell.door.jammed and not cell.open:
            return f"The door of {cell.name} is jammed shut. Only damage will open it."
    return ""


def out_of_reach(encounter: Encounter, worker: Character, obstacle: Obstacle) -> str:
    """Return why a worker cannot get at an obstacle, or "". All but captives pass any unjammed door."""
    wearer = obstacle.wearer
    if worker.id == wearer.id and not obstacle.is_door:
        return ""
    if fixed := fixed_by(encounter, worker):
        return f"{worker.name} is kept out of reach by {fixture_name(encounter, fixed)}."
    if worker.cell == wearer.cell:
        return ""
    if shut := encounter.shut_cell(worker):
        return f"{worker.name} is shut in {shut.name}."
    if worker.role == "captive" and not obstacle.is_door and (shut := encounter.shut_cell(wearer)):
        return f"{wearer.name} is shut in {shut.name}."
    return "" if obstacle.is_door else jam_between(encounter, worker.cell, wearer.cell)
