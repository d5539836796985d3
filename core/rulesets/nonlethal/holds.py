"""Holds, the capture checklist, and the chance of a capture."""

from core.cast import has_binding
from core.checks import Check, Dice, chance_of
from core.draft import Draft
from core.encounter import Character, Encounter
from core.ruleset import rules_of

HOLDS = ("checked", "pinned", "restrained", "bound")  # weakest first
CONTROLLING = ("pinned", "restrained", "bound", "stunned", "surrendered", "control")
# The margin over 6 at which each outcome begins. Below them all is Trouble.
UNSTABLE, COSTLY, CLEAN, BREAKTHROUGH = -2, 0, 2, 4
_DICE = {"d10": Dice(1, 10), "best": Dice(2, 10, "highest"), "worst": Dice(2, 10, "lowest")}


def hold_on(who: Character) -> str:
    """The firmest hold, which is the only one that counts."""
    return "bound" if has_binding(who) else next((hold for hold in reversed(HOLDS) if hold in who.states), "")


def is_firmer(hold: str, than: str) -> bool:
    return bool(hold) and (not than or HOLDS.index(hold) > HOLDS.index(than))


def is_controlled(who: Character) -> bool:
    return has_binding(who) or not set(CONTROLLING).isdisjoint(who.states)


def is_secured(who: Character) -> bool:
    return {"safety", "means"} <= set(who.states)


def is_captured(who: Character) -> bool:
    return is_controlled(who) and is_secured(who)


def is_out_of_the_fight(who: Character) -> bool:
    return is_captured(who) or "surrendered" in who.states


def give_momentum(draft: Draft, side: str) -> None:
    draft.set(scene={**draft.now.scene, "momentum": (side,)})


def preparation_bonus(encounter: Encounter, who: Character) -> int:
    each, most = (
        rules_of(encounter).option(encounter.options, f"preparation-{key}") for key in ("bonus", "cap")
    )
    return int(min(each * len(who.facts.get("preparations", ())), most))


def exchange(encounter: Encounter, who: Character) -> Check:
    return Check(
        dice=_DICE[rules_of(encounter).option(encounter.options, "dice")],
        modifier=preparation_bonus(encounter, who),
        target=6,
        limits=(1, 10),
        bands=(UNSTABLE, COSTLY, CLEAN, BREAKTHROUGH),
        assumed=True,
    )


def outcome_chances(check: Check) -> dict[str, float]:
    at_least = [0.0, *(chance_of(check, band) for band in (BREAKTHROUGH, CLEAN, COSTLY, UNSTABLE)), 1.0]
    names = ("Breakthrough", "Clean", "Costly", "Unstable", "Trouble")
    return {name: at_least[index + 1] - at_least[index] for index, name in enumerate(names)}


def capture_odds(encounter: Encounter, who: Character) -> float:
    """The chance that pressing for capture gets there before the first Trouble."""
    if is_captured(who):
        return 1.0
    breakthrough, clean, costly, _, trouble = outcome_chances(exchange(encounter, who)).values()
    from_control = (breakthrough + clean) / (breakthrough + clean + trouble)
    if is_controlled(who):
        return from_control
    after_control = 1.0 if is_secured(who) else from_control
    return (breakthrough + (clean + costly) * after_control) / (breakthrough + clean + costly + trouble)
