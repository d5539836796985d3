"""Verbs that change or damage a restraint that is on."""

from msgspec.structs import replace

from core.model.encounter import Restraint
from core.model.errors import BadInput, Refusal
from core.play.concealment import stop_complying
from core.play.verbs.choosing import (
    chosen_restraints,
    detail_fields,
    nothing_there,
    which_restraint,
)
from core.rules.checks import Outcome
from core.rules.draft import Draft
from core.rules.fields import Field
from core.rules.gear import gear_of, make_restraint, noun
from core.rules.moves import BY, Move, Plan, Verb


def _one_restraint(move: Move) -> Restraint:
    if found := chosen_restraints(move, (*move.who.restraints, *move.who.feigned)):
        return found[0]
    raise nothing_there(move)


def _adjust(move: Move) -> Plan:
    restraint = _one_restraint(move)
    gear = gear_of(move.encounter, restraint)
    given = {key: value for key, value in move.args.items() if key in move.rules.details}
    details = {key: value for key, value in {**restraint.details, **given}.items() if value != ""}
    try:
        make_restraint(gear, restraint.at, details)
    except BadInput as error:
        raise Refusal(str(error)) from None
    return Plan(
        title=f"Adjust the {noun(gear)}",
        resolve=lambda draft, _: draft.alter(move.who.id, restraint, details=details),
    )


def _strike(move: Move) -> Plan:
    who, restraint = move.who, _one_restraint(move)
    gear = gear_of(move.encounter, restraint)
    toughness = move.rules.toughness(move.encounter, gear)
    if move.get("by"):
        move.require(move.actor, "move")
    move.rules.striking(move, restraint)
    ruled = move.get("result")
    damage = move.get("damage", 0) if ruled else move.need("damage", "how much damage")
    if "hit" in toughness:  # a blow that meets the figure is one Hit, and `hp` counts Hits
        taken, hp = int(damage >= toughness["hit"]), toughness.get("hp", 1)
    else:
        taken, hp = max(damage - toughness.get("hardness", 0), 0), toughness.get("hp", 0)
    enough = 0 < hp <= restraint.damage + taken
    detail = " · ".join((f"{damage} damage", *move.notes))

    def resolve(draft: Draft, outcome: Outcome) -> None:
        if ruled == "success" or (enough and not ruled):
            draft.take_off(who.id, [restraint])
            if move.get("by") == who.id:
                stop_complying(draft, who.id)
            draft.say("A blow breaks the {} on {}.", noun(gear), who, outcome=outcome, detail=detail)
            return
        draft.alter(who.id, restraint, damage=restraint.damage + taken)
        harm = "damages" if taken else "does not harm"
        draft.say("A blow {} the {} on {}.", harm, noun(gear), who, outcome=outcome, detail=detail)

    return Plan(title=f"Strike the {noun(gear)}", resolve=resolve)


_BREAKS = Field(id="result", kind="choice", choices={"success": "It breaks", "failure": "It holds"})

STRIKE = Verb(
    id="strike",
    label="Strike",
    help="Damage a restraint",
    plan=_strike,
    more=which_restraint,
    fields=(Field(id="damage", kind="integer", least=0), _BREAKS, replace(BY, rare=True)),
)
VERBS = (
    Verb(
        id="adjust",
        label="Adjust",
        help="Change the details of a restraint that is on",
        plan=_adjust,
        present=lambda move: _one_restraint(move).details,
        more=lambda encounter: (*which_restraint(encounter), *detail_fields(encounter)),
    ),
    STRIKE,
)
