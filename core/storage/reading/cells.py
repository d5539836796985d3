"""Reading the cells."""

from functools import partial

from msgspec.structs import replace

from core.model.cells import Cell
from core.model.errors import BadInput
from core.model.names import folded
from core.model.restraints import DOOR, Restraint
from core.rules.equipment.gear import catalog, is_door, make_restraint, usual_door
from core.schema.nodes import Node
from core.schema.reader import Converter, choice, field_converters, keys, text_of
from core.storage.reading.characters import name_of, work
from core.storage.reading.context import Context, whole


def cell(context: Context) -> Converter[Cell]:
    """Return the converter for one entry of `cells`."""
    rules, doors = context.rules, {key: gear for key, gear in catalog(context.frame).items() if is_door(gear)}
    usual = usual_door(context.frame)
    flags = {key: field_converters(Cell)[key] for key in ("open", "broken", "breach")}
    read_keys = keys(
        {
            **{key: context.value(field) for key, field in rules.details.items()},
            **flags,
            "id": text_of,
            "name": partial(name_of, "cell"),
            "door": choice(doors, "door"),
            "key": context.cast.anyone,
            "pick": whole(0, 999),
            "burst": whole(0, 999),
            "damage": whole(0, 10**9),
            "jammed": field_converters(Restraint)["jammed"],
            "work": work(context),
        },
        "name",
    )

    def read(node: Node) -> Cell:
        facts = read_keys(node)
        if "door" not in facts and usual not in doors:  # homebrew that is worn has taken its id
            raise BadInput("Say which door this cell has.")
        identifier = context.cells[folded(facts["name"])]
        details = {key: value for key, value in facts.items() if key in rules.details}
        door = replace(
            make_restraint(doors[facts.get("door", usual)], DOOR, details),
            id=identifier,
            key=facts.get("key"),
            key_lost="key" in facts and facts["key"] is None,
            damage=facts.get("damage", 0),
            work=facts.get("work", {}),
            jammed=facts.get("jammed", False),
        )
        state = {key: facts[key] for key in flags if key in facts}
        figures: dict[str, int] = {key: facts[key] for key in ("pick", "burst") if key in facts}
        return Cell(id=identifier, name=facts["name"], door=door, figures=figures, **state)

    return read
