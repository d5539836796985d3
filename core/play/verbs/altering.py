"""Verbs that change or damage a restraint that is on."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from core.model.errors import BadInput, Refusal
from core.model.restraints import TETHER, Restraint
from core.model.values import EMPTY
from core.play.getting_out import get_past, is_escaping
from core.play.verbs.choosing import (
    chosen_door,
    chosen_restraints,
    detail_fields,
    nothing_there,
    which_restraint,
)
from core.rules.changes.draft import Draft, Part
from core.rules.checks import Outcome
from core.rules.equipment.gear import gear_of, make_restraint, noun, obstacle_of, profile_of
from core.rules.fields import Field
from core.rules.moves import BY, Move, Plan, Verb
from core.rules.obstacles import Obstacle


def _one_restraint(move: Move) -> Restraint:
    if door := chosen_door(move):
        return door
    if found := chosen_restraints(move, (*move.who.restraints, *move.who.feigned)):
        return found[0]
    raise nothing_there(move)


def _adjust(move: Move) -> Plan:
    restraint = _one_restraint(move)
    gear = gear_of(move.encounter, restraint)
    given = {key: value for key, value in move.args.items() if key in move.rules.details}
    details = {key: value for key, value in {**restraint.details, **given}.items() if value != EMPTY}
    try:
        make_restraint(gear, restraint.at, details)
    except BadInput as error:
        raise Refusal(str(error)) from None
    return Plan(
        title=f"Adjust the {noun(gear)}",
        resolve=lambda draft, _: draft.alter(move.who.id, replace(restraint, details=details)),
    )


def _come_off(move: Move) -> Plan:
    who, restraint = move.who, _one_restraint(move)
    name = noun(gear_of(move.encounter, restraint))

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.take_off(who.id, [restraint])
        line = "{0} is free of the {1}." if restraint.at == TETHER else "{0} is free of the {1} on their {2}."
        draft.say(line, who, name, restraint.at, weight="notable")

    return Plan(title=f"Free of the {name}", resolve=resolve)


def _strike(notes: Callable[[Move, Obstacle], Iterable[str]], move: Move) -> Plan:
    who, restraint = move.who, _one_restraint(move)
    obstacle = obstacle_of(move.encounter, who, restraint)
    gear, toughness = obstacle.gear, profile_of(move.encounter, obstacle).figures
    if move.given.has("by"):
        move.require(move.actor, "move")
        move.require_reach(move.actor, obstacle)
    move.notes += notes(move, obstacle)
    if "ac" in toughness and not obstacle.is_door:  # a cell's page gives that of its door
        move.notes.append(f"AC {toughness['ac']}")
    if not (ruled := move.given.text("result")):
        move.need("damage", "how much damage")
    damage = move.given.number("damage")
    if "hit" in toughness:  # a blow that meets the figure is one Hit, and `hp` counts Hits
        taken, hp = int(damage >= toughness["hit"]), toughness.get("hp", 1)
    else:
        taken, hp = max(damage - toughness.get("hardness", 0), 0), toughness.get("hp", 0)
    enough = 0 < hp <= restraint.damage + taken
    detail = " · ".join((f"{damage} damage", *move.notes))

    where: tuple[Part, ...] = (
        ("of", move.encounter.cells[restraint.id].name) if obstacle.is_door else ("on", who)
    )

    def resolve(draft: Draft, outcome: Outcome) -> None:
        if ruled == "success" or (enough and not ruled):
            get_past(draft, move, [restraint], breaks=True)
            draft.say(
                "A blow breaks the {} {} {}.",
                noun(gear),
                *where,
                outcome=outcome,
                detail=detail,
                weight="notable",
            )
            return
        draft.alter(who.id, replace(restraint, damage=restraint.damage + taken))
        harm = "damages" if taken else "does not harm"
        draft.say("A blow {} the {} {} {}.", harm, noun(gear), *where, outcome=outcome, detail=detail)

    return Plan(title=f"Strike the {noun(gear)}", resolve=resolve, escaping=is_escaping(move))


_BREAKS = Field(id="result", kind="choice", choices={"success": "It breaks", "failure": "It holds"})


def strike_verb(notes: Callable[[Move, Obstacle], Iterable[str]] = lambda *_: (), *fields: Field) -> Verb:
    """Return the verb `strike`, with a game's own notes on a blow and any fields that those read."""
    return Verb(
        id="strike",
        label="Strike",
        help="Damage a restraint",
        plan=partial(_strike, notes),
        logs_as="bonds",
        more=which_restraint,
        fields=(Field(id="damage", kind="integer", least=0), _BREAKS, replace(BY, rare=True), *fields),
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
    Verb(
        id="come-off",
        label="Come off",
        help="A restraint comes off by nobody's doing",
        plan=_come_off,
        more=which_restraint,
        group="internal",
        logs_as="bonds",
    ),
    strike_verb(),
)
