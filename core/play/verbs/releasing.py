"""Verbs that take restraints off."""

from msgspec.structs import replace

from core.model.encounter import PLACES, Action, Character, Restraint
from core.model.errors import Refusal
from core.model.names import listed
from core.play.concealment import stop_complying
from core.play.verbs.choosing import (
    chosen_restraints,
    nothing_there,
    own_tethers,
    which_restraint,
)
from core.play.verbs.custody import holds_key
from core.rules.ability import can
from core.rules.checks import Outcome
from core.rules.draft import Draft
from core.rules.gear import gear_of, has_lock, key_holder, noun
from core.rules.moves import BY, Choice, Move, Plan, Verb
from core.rules.tethers import tethered_to


def _untether(move: Move) -> Plan:
    who, cast = move.who, move.encounter.characters.values()
    tethers = [(who, tether) for tether in own_tethers(who)] or [
        (wearer, tether) for wearer in cast for tether in own_tethers(wearer) if tether.anchor == who.id
    ]
    if not tethers:
        raise Refusal(f"{who.name} is not tethered.")
    for wearer, tether in tethers:
        _require_release(move, wearer, tether)

    def resolve(draft: Draft, _: Outcome) -> None:
        for wearer, tether in tethers:
            draft.take_off(wearer.id, [tether])
        draft.say("{} is untethered.", who)

    return Plan(title="Untether", resolve=resolve, hands_on=True)


def _require_release(move: Move, wearer: Character, restraint: Restraint) -> None:
    actor, gear = move.actor, gear_of(move.encounter, restraint)
    locked = has_lock(move.encounter, restraint)
    if actor is wearer and locked:  # a key, like a lockpick, needs no free hand on one's own lock
        move.require(actor, "reach-lock")
    elif actor is wearer and restraint.at == "hands":
        move.add_objection("handless", f"{wearer.name} cannot undo their own hands, only slip free.")
    else:
        move.require(actor, "handle")
    if restraint.jammed:
        move.add_objection("jammed", f"The lock of the {noun(gear)} is jammed for good. Only damage will do.")
    elif locked and actor and not holds_key(actor, restraint):
        holder = move.encounter.characters.get(key_holder(restraint) or "")
        action = Action(verb="give", targets=(actor.id,), args={"item": "key", "for": wearer.id})
        has = f"{holder.name} has it" if holder else "it is elsewhere"
        move.add_objection(
            "keyless", f"{actor.name} has no key to the {noun(gear)}: {has}.", Choice("Hand it over", action)
        )
    move.rules.unfit(move, restraint)
    holder = move.encounter.characters.get(key_holder(restraint) or "") if locked else None
    if move.objections and holder and holder is not actor and can(move.encounter, holder, "handle"):
        by_them = Action(verb=move.verb.id, targets=(move.who.id,), args={**move.args, "by": holder.id})
        first = move.objections[0]
        if first.code != "jammed" and not any(remedy.action == by_them for remedy in first.remedies):
            move.objections[0] = replace(
                first, remedies=(Choice(f"By {holder.name}", by_them), *first.remedies)
            )


def _release(move: Move) -> Plan:
    who = move.who
    restraints, feigned = chosen_restraints(move), chosen_restraints(move, who.feigned)
    if not (restraints or feigned):
        raise nothing_there(move)
    for restraint in restraints + (feigned if move.actor is not who else []):
        _require_release(move, who, restraint)
    what = listed(
        dict.fromkeys(noun(gear_of(move.encounter, r)) for r in sorted(restraints + feigned, key=_order))
    )
    place = move.get("at")
    move.notes += move.rules.releasing(move, restraints)

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.take_off(who.id, restraints + feigned)
        if move.actor is who:
            stop_complying(draft, who.id)
        by = f"by {move.actor.name}" if move.actor else ""
        where = f" at the {place}" if place else ""
        detail = " · ".join(filter(None, (by, *move.notes)))
        draft.say("{} is released from the {}{}.", who, what, where, detail=detail)

    title = f"Release {place}" if place else "Release" if move.get("gear") else "Release all"
    return Plan(title=f"{title}: {what}" if move.get("gear") else title, resolve=resolve, hands_on=True)


def _order(restraint: Restraint) -> tuple[int, str]:
    return PLACES.index(restraint.at), restraint.gear


VERBS = (
    Verb(
        id="untether",
        label="Untether",
        help="Take off a tether",
        plan=_untether,
        fields=(BY,),
        group="captor",
        variants=lambda encounter, who: [{}] if own_tethers(who) or tethered_to(encounter, who) else [],
    ),
    Verb(
        id="release",
        label="Release",
        help="Take off one restraint, or all",
        plan=_release,
        more=which_restraint,
        fields=(BY,),
        group="captor",
    ),
)
