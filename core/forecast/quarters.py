"""The things that could be done about where a captive is kept: the door, its lock, and the company."""

from collections.abc import Iterator

from core.forecast.measures import Measure
from core.forecast.outlook import Outlook
from core.model.action import Action
from core.model.cells import Cell
from core.model.encounter import Character, Encounter
from core.model.names import cell_named, named
from core.model.values import Value
from core.model.words import lowered, new_id
from core.rules.gear import catalog, details_of, gear_of, is_door, noun
from core.rules.ruleset import rules_of

_MOST_CELLS = 3  # that a captive is tried in


def cell_measures(encounter: Encounter, outlook: Outlook) -> Iterator[Measure]:
    """Both what may help and what may hinder."""
    who = encounter.characters[outlook.who]
    if cell := encounter.shut_cell(who):
        yield from _doors(encounter, cell)
    if outlook.like != who.id:  # to move one is as good as to move their twin
        return
    others = [each for each in encounter.cells.values() if each is not cell and not each.open]
    for other in others[:_MOST_CELLS]:
        yield Measure(
            title=f"Move {who.name} to {other.name}", family="move", changes=(_confine(who, other.id),)
        )
    name = f"{who.name}'s cell"
    if cell and len(outlook.group) > 1 and not (cell_named(encounter, name) or named(encounter, name)):
        key: dict[str, Value] = {"key": cell.door.key} if cell.door.key else {}
        like = _cell(name, door=cell.door.gear, **cell.door.details, **cell.figures, **key)
        changes = (like, _confine(who, new_id(name, encounter.cells)))
        yield Measure(title=f"Lock {who.name} up alone, in a like cell", family="move", changes=changes)
    elif not cell and len(outlook.group) > 1 and who.helps:
        apart = Action(verb="set", targets=(who.id,), args={"helps": False})
        yield Measure(title=f"Keep {who.name} from helping the others", family="move", changes=(apart,))


def _doors(encounter: Encounter, cell: Cell) -> Iterator[Measure]:
    for gear in filter(is_door, catalog(encounter).values()):
        if gear.id != cell.door.gear:
            title = f"{cell.name}: change to the {noun(gear)}"
            yield Measure(title=title, family="door", changes=(_cell(cell.name, door=gear.id),))
    for key in gear_of(encounter, cell.door).details:
        field, present = rules_of(encounter).details[key], details_of(encounter, cell.door).get(key)
        for value, text in field.choices.items():
            if value != present:
                title = f"{cell.name}: {field.title.lower()} {lowered(text)}"
                yield Measure(title=title, family=f"door {key}", changes=(_cell(cell.name, **{key: value}),))


def _cell(name: str, /, **args: Value) -> Action:
    return Action(verb="cell", args={"name": name, **args})


def _confine(who: Character, cell: str) -> Action:
    return Action(verb="confine", targets=(who.id,), args={"cell": cell})
