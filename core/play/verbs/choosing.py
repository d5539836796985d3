"""How a verb says which restraint it means."""

from collections.abc import Iterable

from core.model.action import Args
from core.model.encounter import Character, Encounter
from core.model.errors import BadInput, Refusal
from core.model.restraints import DOOR, PLACES, TETHER, Gear, Restraint
from core.model.values import EMPTY
from core.model.words import options_of
from core.rules.equipment.gear import catalog, is_door, make_restraint, noun, obstacle_of
from core.rules.fields import Field
from core.rules.moves import Move
from core.rules.obstacles import Obstacle
from core.rules.ruleset import rules_of

AT = Field(id="at", label="Place", kind="choice", choices=options_of(*PLACES, DOOR))


def gear_field(encounter: Encounter, *, required: bool = False, doors: bool = False) -> Field:
    choices = {gear.id: gear.name for gear in catalog(encounter).values() if doors or not is_door(gear)}
    return Field(id="gear", kind="choice", choices=choices, required=required)


def which_restraint(encounter: Encounter) -> Iterable[Field]:
    return AT, gear_field(encounter, doors=True)


def detail_fields(encounter: Encounter) -> Iterable[Field]:
    return rules_of(encounter).tables.details


def new_gear_fields(encounter: Encounter) -> Iterable[Field]:
    """Return the fields that describe a restraint to put on."""
    return gear_field(encounter, required=True), AT, *detail_fields(encounter)


def with_given_details(move: Move, gear: Gear, at: str, old: Args | None = None) -> Restraint:
    """Return a restraint of this gear, with the move's details laid over any `old` ones."""
    given = {key: value for key, value in move.args.items() if key in move.rules.details}
    details = {key: value for key, value in {**(old or {}), **given}.items() if value != EMPTY}
    try:
        return make_restraint(gear, at, details)
    except BadInput as error:
        raise Refusal(str(error)) from None


def chosen_restraints(move: Move, among: Iterable[Restraint] | None = None) -> list[Restraint]:
    """Return the restraints that `at` and `gear` pick out: hands first, and the outermost layer first."""
    worn = reversed(move.who.restraints if among is None else tuple(among))
    at, gear = move.given.text("at"), move.given.text("gear")
    found = [r for r in worn if at in ("", r.at) and gear in ("", r.gear)]
    return sorted(found, key=lambda restraint: PLACES.index(restraint.at))


def chosen_door(move: Move) -> Restraint | None:
    """Return the shut door of the target's cell, if `at` or `gear` names it."""
    at, gear, cell = move.given.text("at"), move.given.text("gear"), move.encounter.shut_cell(move.who)
    if cell and (at or gear) and at in ("", DOOR) and gear in ("", cell.door.gear):
        return cell.door
    return None


def chosen_obstacles(move: Move, among: Iterable[Restraint] | None = None) -> list[Obstacle]:
    """Return the target's door, or else their restraints in the same order. With none, it is refused."""
    chosen = [door] if (door := chosen_door(move)) else chosen_restraints(move, among)
    if not chosen:
        raise nothing_there(move)
    return [obstacle_of(move.encounter, move.who, restraint) for restraint in chosen]


def nothing_there(move: Move) -> Refusal:
    """Return the refusal of a move that names no restraint that is on, and no door that is shut."""
    if move.given.text("at") == DOOR:
        return Refusal(f"{move.who.name} is not behind a shut door.")
    if move.given.text("at") == TETHER and not move.who.worn(TETHER):
        return Refusal(f"{move.who.name} is not tethered.")
    what = noun(catalog(move.encounter)[move.given.text("gear")]) if move.given.text("gear") else "restraint"
    where = f" at the {move.given.text('at')}" if move.given.text("at") else ""
    return Refusal(f"{move.who.name} has no {what}{where}.")


def own_tethers(who: Character) -> list[Restraint]:
    return [restraint for restraint in who.seen_restraints if restraint.at == TETHER]
