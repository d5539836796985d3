"""What could be done about where a captive is kept: the door, its lock, and the company."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.forecast.advice.measures import Aim, Measure, aim_of_exchange, do, variants
from core.model.action import Action
from core.model.cells import Cell
from core.model.encounter import Character, Encounter
from core.model.names import cell_named, named
from core.model.values import Value
from core.model.words import new_id
from core.rules.equipment.gear import catalog, is_door, noun

_MOST_CELLS = 3  # that a captive is tried in


def door_measures(encounter: Encounter, inmate: Character) -> Iterator[Measure]:
    """Another door or another lock for a captive's cell."""
    if (cell := encounter.shut_cell(inmate)) is None:
        return
    for gear in filter(is_door, catalog(encounter).values()):
        if gear.id != cell.door.gear:
            aim = aim_of_exchange(encounter, inmate, cell.door, replace(cell.door, gear=gear.id))
            change = _set_cell(cell.name, door=gear.id)
            yield Measure(title=f"{cell.name}: {noun(gear)}", family="door", aim=aim, changes=(change,))
    for key, words, door in variants(encounter, cell.door):
        aim = aim_of_exchange(encounter, inmate, cell.door, door)
        change = _set_cell(cell.name, **{key: door.details[key]})
        yield Measure(title=f"{cell.name}: {words}", family=key, aim=aim, changes=(change,))


def moves(encounter: Encounter, who: Character) -> Iterator[Measure]:
    """Putting a captive in another cell, or in one of their own."""
    cell = encounter.shut_cell(who)
    others = [each for each in encounter.cells.values() if each is not cell and not each.open]
    for other in others[:_MOST_CELLS]:
        aim = aim_of_exchange(encounter, who, cell.door, other.door) if cell else Aim.LOWER
        move = do("confine", who, cell=other.id)
        yield Measure(title=f"Move {who.name} to {other.name}", family="move", aim=aim, changes=(move,))
    name = f"{who.name}'s cell"
    if cell and _has_company(encounter, who) and not (cell_named(encounter, name) or named(encounter, name)):
        changes = (_copy_of(cell, name), do("confine", who, cell=new_id(name, encounter.cells)))
        yield Measure(title=f"Lock {who.name} up alone", family="move", aim=Aim.LOWER, changes=changes)


def _has_company(encounter: Encounter, who: Character) -> bool:
    return any(other.cell == who.cell and other is not who for other in encounter.characters.values())


def _copy_of(cell: Cell, name: str) -> Action:
    key: dict[str, Value] = {"key": cell.door.key} if cell.door.key else {}
    return _set_cell(name, door=cell.door.gear, **cell.door.details, **cell.figures, **key)


def _set_cell(name: str, /, **args: Value) -> Action:
    return Action(verb="cell", args={"name": name, **args})
