"""Putting gear on in either edition: whom it fits, and what is thrown or cast."""

from msgspec.structs import replace

from core.games.d20 import DC, ability_modifier
from core.games.fifth_edition.rolls import ADVANTAGE_FIELDS, attack_roll, saving_throw
from core.model.encounter import SIZES
from core.model.restraints import Gear, Restraint
from core.play.verbs.binding import Binding
from core.rules.checks import Check
from core.rules.dice import D20
from core.rules.equipment.gear import gear_of, noun, obstacle_of, profile_of
from core.rules.moves import MISFIT, Move
from core.rules.obstacles import Obstacle

_FITS = {  # by the gear's kind
    "manacles": ("small", "medium"),
    "collar": ("small", "medium"),
    "shackles": ("small", "medium", "large"),
    "net": SIZES[: SIZES.index("large") + 1],
    "bands": SIZES[: SIZES.index("huge") + 1],
}


def is_thrown(gear: Gear) -> bool:
    """Whether the gear is thrown or cast, and so can go on someone whom nobody holds."""
    return gear.kind in ("net", "bands") or "save" in gear.targets


def throwing_bonus(move: Move) -> int:
    return ability_modifier(move.encounter, move.actor, "dex") + move.stat(move.actor, "proficiency")


def is_assumed(move: Move, obstacle: Obstacle) -> bool:
    """Whether neither the book nor the GM gave the obstacle's figures."""
    shipped = obstacle.gear.id not in move.encounter.gear
    return shipped and obstacle.gear.kind in ("collar", "web") and not obstacle.details.has("dc")


def as_assumed(check: Check) -> Check:
    """Return the check marked as assumed, so that the dice box asks for the real DC."""
    return replace(check, assumed=True, given_by=DC.id)


def with_dc(restraint: Restraint, total: int) -> Restraint:
    """Return the restraint with its binder's total as the DC to slip it."""
    return replace(restraint, details={**restraint.details, DC.id: min(max(total, DC.least), DC.most)})


class FifthBinding(Binding):
    """Some gear fits only some sizes, or takes a Dex save, an attack roll or a helpless target."""

    fields = ADVANTAGE_FIELDS

    def fit(self, move: Move, restraint: Restraint) -> Restraint:
        who, gear = move.who, gear_of(move.encounter, restraint)
        subdued = {*move.rules.disabling, "willing"}
        if gear.kind == "shackles" and subdued.isdisjoint(move.effects(who).states):
            reason = f"{who.name} must be incapacitated for the {noun(gear)}."
            move.object_to_resistance(reason, "incapacitated")
        if who.size not in _FITS.get(gear.kind, SIZES):
            move.add_objection(
                MISFIT, f"{who.name} is {who.size.capitalize()}: the wrong size for the {noun(gear)}."
            )
        return restraint

    def check(self, move: Move, restraint: Restraint) -> Check | None:
        if "willing" in move.who.states:
            return None
        obstacle = obstacle_of(move.encounter, move.who, restraint)
        if (dc := profile_of(move.encounter, obstacle).figures.get("save")) is not None:
            save = saving_throw(move, "dex", dc)
            return as_assumed(save) if save and is_assumed(move, obstacle) else save
        if obstacle.gear.kind == "net":
            move.notes.append(f"if thrown, it takes a hit on AC {move.stat(move.who, 'ac')}")
        return _ranged_attack(move) if obstacle.gear.kind == "bands" else None


def _ranged_attack(move: Move) -> Check:
    ac = move.stat(move.who, "ac")
    attack = Check(dice=D20, skill="Ranged attack", modifier=throwing_bonus(move), against=f"AC {ac}")
    attack = attack_roll(move, attack)
    # A 1 always misses, and a 20 always hits.
    return replace(attack, target=min(max(ac, attack.modifier + 2), attack.modifier + 20))
