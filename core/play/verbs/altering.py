"""Verbs that change or damage a restraint that is on."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from core.model.encounter import Weight
from core.model.restraints import TETHER
from core.play.getting_out import get_past, is_escaping
from core.play.verbs.choosing import chosen_obstacles, detail_fields, which_restraint, with_given_details
from core.rules.changes.draft import Draft, Part
from core.rules.checks import Outcome
from core.rules.equipment.gear import profile_of
from core.rules.fields import Field
from core.rules.moves import BY, Move, Plan, Verb
from core.rules.obstacles import Obstacle


def _chosen(move: Move) -> Obstacle:
    return chosen_obstacles(move, move.who.seen_restraints)[0]


def _adjust(move: Move) -> Plan:
    obstacle = _chosen(move)
    old = obstacle.restraint
    new = replace(old, details=with_given_details(move, obstacle.gear, old.at, old.details).details)
    return Plan(title=f"Adjust the {obstacle.noun}", resolve=lambda draft, _: draft.alter(move.who.id, new))


def _come_off(move: Move) -> Plan:
    who, obstacle = move.who, _chosen(move)
    restraint, name = obstacle.restraint, obstacle.noun

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.take_off(who.id, [restraint])
        line = "{0} is free of the {1}." if restraint.at == TETHER else "{0} is free of the {1} on their {2}."
        draft.say(line, who, name, restraint.at, weight="notable")

    return Plan(title=f"Free of the {name}", resolve=resolve)


def _strike(notes: Callable[[Move, Obstacle], Iterable[str]], move: Move) -> Plan:
    who, obstacle = move.who, _chosen(move)
    restraint, toughness = obstacle.restraint, profile_of(move.encounter, obstacle).figures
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
    breaks = ruled == "success" or (enough and not ruled)
    owner: Part = move.encounter.cells[restraint.id].name if obstacle.is_door else who
    line = "A blow {} the {} of {}." if obstacle.is_door else "A blow {} the {} on {}."

    def resolve(draft: Draft, outcome: Outcome) -> None:
        if breaks:
            get_past(draft, move, [restraint], breaks=True)
        else:
            draft.alter(who.id, replace(restraint, damage=restraint.damage + taken))
        does = "breaks" if breaks else "damages" if taken else "does not harm"
        weight: Weight = "notable" if breaks else "usual"
        draft.say(line, does, obstacle.noun, owner, outcome=outcome, detail=detail, weight=weight)

    return Plan(title=f"Strike the {obstacle.noun}", resolve=resolve, escaping=is_escaping(move))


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
        present=lambda move: _chosen(move).restraint.details,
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
