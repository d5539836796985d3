"""Verbs that put restraints on."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.model.encounter import HOLDING, TETHER, Encounter, Gear, Restraint, Value
from core.model.errors import BadInput, Refusal
from core.model.names import listed, named
from core.play.verbs.choosing import (
    AT,
    detail_fields,
    gear_field,
    own_tethers,
)
from core.rules.checks import ROLL_FIELDS, Outcome
from core.rules.draft import Draft
from core.rules.fields import Field
from core.rules.gear import catalog, gear_of, make_restraint, noun
from core.rules.moves import BY, UNSUITED, Move, Plan, Verb
from core.rules.tethers import has_binding


def _given_details(move: Move) -> dict[str, Value]:
    return {key: value for key, value in move.args.items() if key in move.rules.details and value != ""}


def new_restraint(move: Move, gear: Gear, at: str, **facts: str) -> Restraint:
    """The restraint that this move would put on, with the bars that every game has."""
    try:
        restraint = make_restraint(
            gear, at, _given_details(move), by=move.actor.id if move.actor else "", **facts
        )
    except BadInput as error:
        raise Refusal(str(error)) from None
    if at not in gear.places:
        move.add_objection(UNSUITED, f"{gear.name}: only for the {listed(gear.places, 'or')}.")
    if at not in HOLDING and any(worn.gear == gear.id for worn in move.who.worn(at)):
        move.add_objection("worn", f"{move.who.name} already wears the {noun(gear)}.")
    restraint = move.rules.fit(move, restraint)
    if move.who.worn(restraint.at) and restraint.at != TETHER:
        move.notes.append("over what is there already")
    move.require(move.actor, "handle")
    return restraint


def announce_binding(draft: Draft, move: Move, restraint: Restraint, outcome: Outcome) -> None:
    words = (noun(gear_of(draft.now, restraint)), move.who, restraint.at)
    detail = " · ".join(move.notes)
    if move.actor:
        draft.say("{} puts the {} on {}'s {}.", move.actor, *words, outcome=outcome, detail=detail)
    else:
        draft.say("{1}'s {2}: the {0} goes on.", *words, outcome=outcome, detail=detail)


def looks_bare(move: Move, place: str) -> bool:
    """Whether the binder finds nothing there. Only a captor sees through a feigned bond."""
    fooled = not (move.actor and move.actor.role == "captor")
    return not (move.who.worn(place) or (fooled and any(bond.at == place for bond in move.who.feigned)))


def _bind(move: Move) -> Plan:
    who, gear = move.who, catalog(move.encounter)[move.need("gear", "what to bind with")]
    places = [move.get("at")] if move.get("at") else [place for place in gear.places if place != TETHER]
    if places in ([], [TETHER]):
        return _tether(move)
    places.sort(key=lambda place: not looks_bare(move, place))
    restraint = move.first_allowed(places, lambda place: new_restraint(move, gear, place))

    def resolve(draft: Draft, outcome: Outcome) -> None:
        if outcome.success:
            draft.wear(who.id, move.rules.tied(restraint, outcome))
            announce_binding(draft, move, restraint, outcome)
        else:
            draft.say("{} keeps out of the {}.", who, noun(gear), outcome=outcome)

    check = move.rules.binding_check(move, restraint)
    return Plan(title=f"Bind {restraint.at}: {noun(gear)}", resolve=resolve, check=check, hands_on=True)


def _tether(move: Move) -> Plan:
    who, gear = move.who, catalog(move.encounter)[move.get("gear", move.rules.tether_gear)]
    if not (move.rules.tether_stands_alone or has_binding(who)):
        move.add_objection("unbound", f"{who.name} must be bound before being tethered.")
    to = move.need("to", "what or whom to tether to") if move.verb.id == "tether" else move.get("to", "")
    anchor = named(move.encounter, to)
    if anchor is who:
        raise Refusal(f"{who.name} cannot be tethered to themselves.")
    tether = new_restraint(move, gear, TETHER, anchor=anchor.id if anchor else "", to="" if anchor else to)

    def resolve(draft: Draft, outcome: Outcome) -> None:
        draft.take_off(who.id, own_tethers(who))
        draft.wear(who.id, tether)
        draft.say("{} is tethered to {}.", who, anchor or to or "a fixed point")

    return Plan(title="Tether", resolve=resolve, hands_on=True)


def _bind_fields(encounter: Encounter) -> Iterable[Field]:
    return gear_field(encounter, required=True), AT, *detail_fields(encounter)


_TO = Field(id="to", required=True, help="An object, or a character's whole name")

BIND = Verb(
    id="bind",
    label="Bind",
    help="Put on a restraint",
    plan=_bind,
    more=_bind_fields,
    fields=(
        BY,
        replace(_TO, required=False, rare=True),
        *(replace(field, rare=True) for field in ROLL_FIELDS),
    ),
)
VERBS = (
    BIND,
    Verb(
        id="tether",
        label="Tether",
        help="Tie to a character or an object",
        plan=_tether,
        more=lambda encounter: (
            _TO,
            gear_field(encounter),
            *(replace(f, rare=True) for f in detail_fields(encounter)),
        ),
        fields=(replace(BY, rare=True),),
        group="captor",
        variants=lambda encounter, who: [] if who.worn(TETHER) else [{}],
    ),
)
