"""Setting up: saying what someone already wears, as a file does. It takes no hold, roll, time or log line.

A bond that was shed in secret counts as worn, so that what is set up gives no escape away.
"""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from core.model.errors import Refusal
from core.model.names import listed, named
from core.model.restraints import DOOR, TETHER, Gear, Restraint
from core.play.verbs.choosing import (
    AT,
    chosen_restraints,
    gear_field,
    new_gear_fields,
    nothing_there,
    own_tethers,
    with_given_details,
)
from core.rules.changes.draft import Draft
from core.rules.checks import Outcome
from core.rules.equipment.gear import catalog, has_lock, is_door, noun, nouns
from core.rules.equipment.gear_timers import with_timers_in_step
from core.rules.equipment.tethers import anchor_name, cuffs_of
from core.rules.fields import Field
from core.rules.moves import MISFIT, UNSUITED, Move, Plan, Verb

Fit = Callable[[Move, Restraint], Restraint]


def described_restraint(move: Move, gear: Gear, at: str, to: str = "") -> Restraint:
    """Return the gear at this place, with the details that the move gives. `to` is a tether's other end."""
    if at == DOOR or is_door(gear):
        raise Refusal("A door belongs to a cell. Add one with cell, and put them in with confine.")
    anchor = named(move.encounter, to)
    if anchor is move.who:
        raise Refusal(f"{move.who.name} cannot be tethered to themselves.")
    restraint = with_given_details(move, gear, at)
    if at == TETHER and (cuffs := cuffs_of(move.encounter, move.who).get(gear.id)):
        # The cuffs themselves are locked to it, so this has their make and their key.
        restraint = replace(cuffs, id="", at=at, key=cuffs.key_holder, damage=0, jammed=False)
    elif at not in gear.places:
        uses = ("as a tether" if place == TETHER else f"on the {place}" for place in gear.places)
        move.add_objection(UNSUITED, f"The {noun(gear)} can be used only {listed(uses, 'or')}.")
    return replace(restraint, anchor=anchor.id) if anchor else replace(restraint, to=to)


def _worn_at(fit: Fit, move: Move, gear: Gear, at: str) -> Restraint:
    who, given = move.who, move.given
    if given.text("to") and at != TETHER:
        raise Refusal("Only a tether is tied to something.")
    by, key = (move.character(given.text(role)).id if given.text(role) else None for role in ("by", "key"))
    restraint = described_restraint(move, gear, at, given.text("to"))
    restraint = replace(restraint, by=by or restraint.by, key=key or restraint.key)
    if key and not (gear.magic or has_lock(move.encounter, restraint)):
        raise Refusal(f"There is no key to the {noun(gear)}.")
    # Of a game's rules for binding, the rest are about how and in what order it is done, which is past.
    binding = Move(move.encounter, move.verb, who.id, move.args)
    applier = fit(binding, restraint).by
    move.objections += [objection for objection in binding.objections if objection.code == MISFIT]
    if at != TETHER and any((worn.gear, worn.at) == (gear.id, at) for worn in who.seen_restraints):
        move.add_objection("worn", f"{who.name} already wears the {noun(gear)}.")
    if applier and not by:  # gear that answers only to whoever put it on
        move.notes.append(f"put on by {move.character(applier).name}")
    return replace(restraint, by=applier)


def _wear(fit: Fit, move: Move) -> Plan:
    who, gear = move.who, catalog(move.encounter)[move.need("gear", "what they wear")]
    at = move.given.text("at") or (TETHER if move.given.text("to") else "")
    usual = gear.defaults.get("at")
    places = [at] if at else [place for place in gear.places if place != TETHER] or [TETHER]
    taken = {restraint.at for restraint in who.seen_restraints}
    places.sort(key=lambda place: (place in taken, place != usual))
    restraint = move.first_allowed(places, partial(_worn_at, fit, move, gear))

    def resolve(draft: Draft, _: Outcome) -> None:
        if restraint.at == TETHER:
            draft.take_off(who.id, own_tethers(who))
        draft.wear(who.id, restraint)

    where = f" to {anchor_name(move.encounter, restraint)}" if restraint.at == TETHER else f", {restraint.at}"
    return Plan(title=f"Already bound: {noun(gear)}{where}", resolve=resolve)


def _unwear(move: Move) -> Plan:
    who = move.who
    if not (gone := chosen_restraints(move, who.seen_restraints)):
        raise nothing_there(move)

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.take_off(who.id, gone)
        draft.now = with_timers_in_step(draft.now)
        # Nobody got out of anything, so it is settled as if they had always been like this.
        draft.touched[who.id] = draft[who.id]

    what = nouns(move.encounter, gone)
    return Plan(title=f"Not bound: {what}", resolve=resolve)


def wearing_verbs(fit: Fit) -> tuple[Verb, Verb]:
    """Return the verbs `wear` and `unwear`. `fit` is the game's rule for putting a restraint on."""
    wear = Verb(
        id="wear",
        label="Already bound",
        help="Set up gear that is already on, with no roll or log line",
        plan=partial(_wear, fit),
        more=new_gear_fields,
        fields=(
            Field(id="by", label="Put on by", kind="character", rare=True),
            Field(id="key", label="Key held by", kind="character", rare=True),
            Field(id="to", label="Tethered to", may_name=True, rare=True, help="An object or a character"),
        ),
    )
    unwear = Verb(
        id="unwear",
        label="Not bound",
        help="Take back gear as if it had never been on",
        plan=_unwear,
        more=lambda encounter: (AT, gear_field(encounter)),
    )
    return wear, unwear
