"""Putting restraints on: who must be subdued first, and whom shackles fit."""

from msgspec.structs import replace

from core.games.legends.degrees import (
    BIOCODED,
    SHACKLES,
    degree,
    has_lost_hands,
    is_beast,
    is_fully_shackled,
    require_subdued,
)
from core.model.restraints import TETHER, Gear, Restraint
from core.model.words import as_id
from core.play.verbs.binding import Binding
from core.rules.equipment.gear import details_of, gear_of, noun
from core.rules.equipment.tethers import has_binding
from core.rules.moves import MISFIT, Move


class LegendsBinding(Binding):
    """Bonds go on the willing or the defenceless, limbs before body, and shackles must fit."""

    def fit(self, move: Move, restraint: Restraint) -> Restraint:
        who, gear = move.who, gear_of(move.encounter, restraint)
        if restraint.at == TETHER:
            anchor = move.encounter.find(restraint.anchor)
            if anchor and not has_binding(anchor):
                code = "anchor" if anchor.role == "captive" else MISFIT  # only a captive is yet to be bound
                move.add_objection(code, f"{anchor.name} must be restrained too.")
            return restraint
        require_subdued(move)
        if restraint.at == "body" and degree(who) < 2:
            move.add_objection("limbs-first", "Hands and feet must be bound first.")
        elif gear.kind == "link" and not is_fully_shackled(move.encounter, who):
            move.add_objection("limbs-first", "Hands and feet must both be in shackles.")
        if restraint.at in ("mouth", "eyes") and not has_lost_hands(who):
            move.add_objection("hands-first", f"{who.name} must lose the use of their hands first.")
        if gear.kind in SHACKLES:
            _fit_shackles(move, restraint)
            move.notes.append("a major action")
        elif gear.kind == "link":
            move.notes.append("a major action")
        if gear.kind in BIOCODED and move.actor:  # so there is an applier even of what is already worn
            return replace(restraint, by=move.actor.id)
        return restraint


def _fit_shackles(move: Move, restraint: Restraint) -> None:
    who, gear = move.who, gear_of(move.encounter, restraint)
    made_for, species = as_id(details_of(move.encounter, restraint).text("fit")), as_id(who.species)
    therbolgite = species == "therbolgite"
    if made_for == "standard" and gear.kind != "arcane":
        fits = not therbolgite
        if is_beast(who):
            move.notes.append("made for the playable species, so they may not fit a beast")
    elif made_for == "antecessoroid" and gear.kind == "arcane":
        fits = not (therbolgite or "disparate" in who.traits)
    else:
        fits = made_for in ("", species) and (gear.kind == "arcane" or therbolgite or not made_for)
    if gear.kind == "keyless" and made_for == "therbolgite":
        move.notes.append("rarely found in this fit")
    if gear.kind == "arcane" and species == "aterr":
        move.notes.append("no bar to an Aterr's Arcana")
    if not fits:
        _object_to_fit(move, gear)


def _object_to_fit(move: Move, gear: Gear) -> None:
    """Object that the shackles do not fit, and say which make would."""
    who, species = move.who, as_id(move.who.species)
    if gear.kind != "arcane":
        needed = species if species == "therbolgite" else "standard"
    else:
        needed = species or ("" if "disparate" in who.traits else "antecessoroid")
    advice = f"Have them made for “{needed}”" if needed else f"Give {who.name} a species first"
    move.add_objection(
        MISFIT, f"The {noun(gear)} would not fit {who.name}. {advice}.", keys=("fit",) if needed else ()
    )
