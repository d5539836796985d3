"""How a verb says which restraint it means."""

from collections.abc import Iterable

from core.model.encounter import PLACES, TETHER, Character, Encounter, Restraint
from core.model.errors import Refusal
from core.model.words import options_of
from core.rules.fields import Field
from core.rules.gear import catalog, noun
from core.rules.moves import Move
from core.rules.ruleset import rules_of

AT = Field(id="at", label="Place", kind="choice", choices=options_of(*PLACES))


def gear_field(encounter: Encounter, *, required: bool = False) -> Field:
    choices = {gear.id: gear.name for gear in catalog(encounter).values()}
    return Field(id="gear", kind="choice", choices=choices, required=required)


def which_restraint(encounter: Encounter) -> Iterable[Field]:
    return AT, gear_field(encounter)


def detail_fields(encounter: Encounter) -> Iterable[Field]:
    return rules_of(encounter).tables.details


def chosen_restraints(move: Move, among: Iterable[Restraint] | None = None) -> list[Restraint]:
    """Those that `at` and `gear` pick out: hands first, and the outermost layer first."""
    worn = reversed(move.who.restraints if among is None else tuple(among))
    found = [r for r in worn if move.get("at") in (None, r.at) and move.get("gear") in (None, r.gear)]
    return sorted(found, key=lambda restraint: PLACES.index(restraint.at))


def nothing_there(move: Move) -> Refusal:
    what = noun(catalog(move.encounter)[move.get("gear")]) if move.get("gear") else "restraint"
    where = f" at the {move.get('at')}" if move.get("at") else ""
    return Refusal(f"{move.who.name} has no {what}{where}.")


def own_tethers(who: Character) -> list[Restraint]:
    return [restraint for restraint in (*who.restraints, *who.feigned) if restraint.at == TETHER]
