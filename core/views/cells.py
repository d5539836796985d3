"""A cell as it is shown: its door, who is in it, and what can be done about it."""

from collections.abc import Iterator

from core.model.cells import Cell
from core.model.encounter import Character, Encounter
from core.model.record import Record
from core.rules.gear import obstacle_of, profile_of
from core.rules.obstacles import Obstacle, Profile
from core.rules.ruleset import rules_of
from core.views.door_figure import DoorFigure
from core.views.drawing import wear_of

_NOBODY = Character(id="", name="")


class CellView(Record, frozen=True, kw_only=True):
    """One cell, for the GM or for the players."""

    id: str
    name: str
    door: str  # the id of its gear
    door_name: str
    open: bool
    status: str
    facts: str  # its figures and who has the key, which the players are not given
    figure: DoorFigure
    holds: tuple[str, ...]  # names


def _facts(encounter: Encounter, obstacle: Obstacle, profile: Profile) -> Iterator[str]:
    rules, door = rules_of(encounter), obstacle.restraint
    for key in obstacle.gear.details:
        if choice := rules.details[key].choices.get(obstacle.details.text(key)):
            yield f"{choice.partition(',')[0].lower()} {rules.details[key].title.lower()}"
    for key, figure in profile.figures.items():
        if key == "hp":
            yield f"{figure - door.damage} of {figure} hp" if door.damage else f"{figure} hp"
        else:
            label = rules.figures[key]
            yield f"{label if label.isupper() else label.lower()} {figure}"
    if door.jammed:
        yield "jammed"
    elif obstacle.gear.keyed:
        holder = encounter.find(door.key_holder)
        yield (
            f"{holder.name} has the key"
            if holder
            else "the key is lost"
            if door.key_lost
            else "the captors have the key"
        )


def _status(cell: Cell) -> str:
    if not cell.open:
        return "Shut"
    return ("Broken open" if cell.broken else "Open") + (", unseen" if cell.feigned else "")


def cell_view(encounter: Encounter, cell: Cell, *, public: bool = False) -> CellView:
    """With `public`, the encounter must be one that `as_seen` gave."""
    obstacle = obstacle_of(encounter, _NOBODY, cell.door)
    profile, door = profile_of(encounter, obstacle), cell.door
    return CellView(
        id=cell.id,
        name=cell.name,
        door=door.gear,
        door_name=obstacle.gear.name,
        open=cell.open,
        status=_status(cell),
        facts="" if public else " · ".join(_facts(encounter, obstacle, profile)),
        figure=DoorFigure(
            look=obstacle.gear.look,
            material=obstacle.gear.material,
            keyed=obstacle.gear.keyed,
            open=cell.open,
            broken=cell.broken,
            feigned=cell.feigned,
            jammed=door.jammed,
            wear=wear_of(door, profile),
        ),
        holds=tuple(who.name for who in encounter.occupants(cell)),
    )
