"""Putting bonds on, and how well a knot holds. Open Game Content: see resources/licences/ogl-1.0a.txt."""

from msgspec.structs import replace

from core.model.encounter import Character, Encounter
from core.model.errors import Refusal
from core.model.restraints import TETHER, Gear, Restraint
from core.play.verbs.binding import Binding
from core.rules.checks import Check, Outcome
from core.rules.dice import Dice
from core.rules.equipment.gear import details_of, gear_of, noun
from core.rules.fields import A_ROLL, Field
from core.rules.moves import MISFIT, Move
from core.rules.ruleset import rules_of

_SUBDUED = ("willing", "pinned", "helpless", "unconscious", "paralyzed")
# The sizes that ordinary manacles are made in. Any other needs a special pair, which has no listed price.
SIZE_PRICES = {"small": 1, "medium": 1, "large": 10, "huge": 100}
TAKE = Field(
    id="take", kind="choice", choices={"10": "Take 10", "20": "Take 20"}, rare=True, only_with=(A_ROLL,)
)


def taking(take: int, check: Check) -> Check:
    """Return the check with 10 or 20 taken in place of its die."""
    return replace(check, dice=Dice(1, take, "taken"), manner=f"taking {take}")


def is_tied(gear: Gear) -> bool:
    """Whether the gear holds as well as it was knotted, having no escape DC of its own."""
    return gear.kind == "rope" and "slip" not in gear.targets


def knot_dc(encounter: Encounter, restraint: Restraint) -> int:
    """A knot's DC is as it was rolled or given, or else as if the binder had taken 10."""
    binder = encounter.find(restraint.by)
    usual = 20 + _binding_bonus(encounter, binder, restraint) if binder else 20
    return details_of(encounter, restraint).number("dc", usual)


def _binding_bonus(encounter: Encounter, binder: Character | None, restraint: Restraint) -> int:
    bonus = gear_of(encounter, restraint).targets.get("apply", 0)
    return rules_of(encounter).stat(encounter, binder, "use-rope") + bonus


class Srd35Binding(Binding):
    """The captive must be subdued, and the binder's Use Rope sets a knot's DC."""

    fields = (TAKE,)

    def fit(self, move: Move, restraint: Restraint) -> Restraint:
        who = move.who
        if restraint.at != TETHER and set(_SUBDUED).isdisjoint(move.effects(who).states):
            reason = f"{who.name} must be willing, pinned or helpless."
            move.object_to_resistance(reason, "pinned")
        if gear_of(move.encounter, restraint).kind == "manacles" and who.size not in SIZE_PRICES:
            move.add_objection(
                MISFIT,
                f"{who.name} is {who.size.capitalize()}, and only specially made manacles fit. "
                "Overrule this if these are.",
            )
        return restraint

    def check(self, move: Move, restraint: Restraint) -> Check | None:
        take = int(move.given.text(TAKE.id, "0"))
        if not is_tied(gear_of(move.encounter, restraint)) or "dc" in restraint.details:
            if take:
                raise Refusal(f"There is no Use Rope check here on which to take {take}.")
            return None
        if not (move.actor or take or move.given.has("roll") or move.given.has("total")):
            return None
        gear, check = gear_of(move.encounter, restraint), move.check(move.actor, "use-rope")
        check = check.plus(gear.targets.get("apply", 0), noun(gear))
        if take:
            check = taking(take, check)
        if take == 20:
            move.tell("20 min of work")
        if move.actor is None:
            return check
        check = check.plus(move.effects(move.actor).modifier("arm-skills"), "bonds")
        return move.rules.hampered(move.encounter, move.actor, "use-rope", check)

    def tied(self, move: Move, restraint: Restraint, outcome: Outcome) -> Restraint | None:
        if outcome.total is None:
            return super().tied(move, restraint, outcome)
        dc = max(-999, min(outcome.total + 10, 9999))
        return replace(restraint, details={**restraint.details, "dc": dc})
