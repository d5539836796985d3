"""Holds, the capture checklist, and the chance of a capture."""

from core.model.encounter import Character, Encounter
from core.play.verbs.routines import places_on_leave
from core.rules.changes.draft import Draft
from core.rules.checks import Check, chance_of
from core.rules.dice import Dice
from core.rules.equipment.gear import gear_effects
from core.rules.equipment.tethers import has_binding
from core.rules.guarding import guards
from core.rules.moves import Move
from core.rules.ruleset import house_rules, rules_of

HOLDS = ("checked", "pinned", "restrained", "bound")  # weakest first
CLOSE_HOLDS = ("pinned", "restrained")
REQUIREMENTS = ("control", "safety", "means")
YIELDING = ("surrendered", "willing")
MAY_CONTROL = ("disarmed", "disabled", "cornered", "held")  # the Storyteller says whether these are enough
_CONTROLLING = frozenset((*CLOSE_HOLDS, "bound", *YIELDING, "control"))
# The margin over 6 at which each outcome begins. Below them all is Trouble.
UNSTABLE, COSTLY, CLEAN, BREAKTHROUGH = -2, 0, 2, 4
OUTCOMES = {
    "breakthrough": BREAKTHROUGH,
    "clean": CLEAN,
    "costly": COSTLY,
    "unstable": UNSTABLE,
    "trouble": UNSTABLE - 1,
}
_DICE = {"d10": Dice(1, 10), "best": Dice(2, 10, "highest"), "worst": Dice(2, 10, "lowest")}


def hold_on(who: Character) -> str:
    """Name the firmest hold on a character, which is the only one that counts."""
    return "bound" if has_binding(who) else next((hold for hold in reversed(HOLDS) if hold in who.states), "")


def is_firmer(hold: str, than: str) -> bool:
    return bool(hold) and (not than or HOLDS.index(hold) > HOLDS.index(than))


def object_to_state(move: Move, state: str) -> None:
    """Object to a state that this character cannot be given."""
    who, hold = move.who, hold_on(move.who)
    if state == "surrendered" and "unyielding" in who.traits:
        move.add_objection("unyielding", f"{who.name} will not surrender.")
    if state in HOLDS and is_firmer(hold, state) and hold not in move.given.words("instead"):
        move.add_objection("firmer", f"{who.name} is already {hold}, which is firmer.")


def _states_with_gear(encounter: Encounter, who: Character) -> set[str]:
    """Return the states that are marked on a character, and those that homebrew gear grants."""
    effects = (effect for restraint in who.restraints for effect in gear_effects(encounter, restraint))
    return {*who.states, *(state for effect in effects for state in effect.grant)}


def can_fight_back(encounter: Encounter, who: Character) -> bool:
    return rules_of(encounter).disabling.isdisjoint(_states_with_gear(encounter, who))


def is_controlled(encounter: Encounter, who: Character) -> bool:
    """The captors have control of one who is bound, held, helpless or yielding, or where it is ticked."""
    if has_binding(who) or places_on_leave(who) or not can_fight_back(encounter, who):
        return True
    return not _CONTROLLING.isdisjoint(_states_with_gear(encounter, who))


def plain_means(encounter: Encounter, who: Character) -> str:
    """Name what gives the captors Means with no tick, if anything does. A holder is not a guard."""
    if encounter.shut_cell(who):
        return "a shut cell"
    if hold_on(who) == "bound" or places_on_leave(who):
        return "bindings"
    is_guarded = any(guard.id == who.guard or guard.id != who.held_by for guard in guards(encounter, who))
    return "a guard" if is_guarded else ""


def has_means(encounter: Encounter, who: Character) -> bool:
    return "means" in who.states or bool(plain_means(encounter, who))


def is_secured(encounter: Encounter, who: Character) -> bool:
    """Custody is secure once the captors have safety and means."""
    return "safety" in who.states and has_means(encounter, who)


def is_captured(encounter: Encounter, who: Character) -> bool:
    return is_secured(encounter, who) and is_controlled(encounter, who)


def awaits_decision(encounter: Encounter, who: Character) -> bool:
    return is_captured(encounter, who) and "decision" not in who.states


def is_out_of_the_fight(encounter: Encounter, who: Character) -> bool:
    return is_captured(encounter, who) or "surrendered" in who.states


def is_the_fight_over(encounter: Encounter) -> bool:
    """The fight is over once every captive who is here is out of it, or tied."""
    captives = (who for who in encounter.characters.values() if who.role == "captive" and not who.absent)
    return all(has_binding(who) or is_out_of_the_fight(encounter, who) for who in captives)


def is_defeated(encounter: Encounter, who: Character) -> bool:
    """Someone is defeated if they are out of the fight, or helpless for longer than a stun lasts."""
    helpless = rules_of(encounter).disabling - {"stunned"}
    return is_out_of_the_fight(encounter, who) or not helpless.isdisjoint(_states_with_gear(encounter, who))


def dangers(encounter: Encounter, who: Character) -> tuple[str, ...]:
    """Return the dangers of the scene and of this target."""
    return tuple(dict.fromkeys((*encounter.scene.get("dangers", ()), *who.facts.get("dangers", ()))))


def give_momentum(draft: Draft, side: str) -> None:
    draft.set(scene={**draft.now.scene, "momentum": (side,)})


def preparation_bonus(encounter: Encounter, who: Character) -> int:
    options, made = house_rules(encounter), len(who.facts.get("preparations", ()))
    return min(made * options.number("preparation-bonus"), options.number("preparation-cap"))


def press_check(encounter: Encounter, who: Character) -> Check:
    """Return the roll for pressing any objective on this character."""
    return Check(
        dice=_DICE[house_rules(encounter).text("dice")],
        target=6,
        limits=(1, 10),
        bands=(UNSTABLE, COSTLY, CLEAN, BREAKTHROUGH),
        assumed=True,
    ).plus(preparation_bonus(encounter, who), "preparation")


def outcome_chances(check: Check) -> dict[str, float]:
    at_least = [0.0, *(chance_of(check, band) for band in (BREAKTHROUGH, CLEAN, COSTLY, UNSTABLE)), 1.0]
    return {name: at_least[index + 1] - at_least[index] for index, name in enumerate(OUTCOMES)}


def capture_odds(encounter: Encounter, who: Character) -> float:
    """Return the chance that pressing for a capture gets there before the first Trouble."""
    if is_captured(encounter, who):
        return 1.0
    breakthrough, clean, costly, _, trouble = outcome_chances(press_check(encounter, who)).values()
    from_control = (breakthrough + clean) / (breakthrough + clean + trouble)
    if is_controlled(encounter, who):
        return from_control
    after_control = 1.0 if is_secured(encounter, who) else from_control
    return (breakthrough + (clean + costly) * after_control) / (breakthrough + clean + costly + trouble)
