"""What a captive who tries will do when left alone."""

from collections.abc import Iterator

from core.model.encounter import HOLDING, Character, Encounter
from core.play.attempts import planned
from core.rules.cast import guards, holds_on
from core.rules.moves import Args, Move, Plan
from core.rules.ruleset import rules_of

# For each captive, all that it rested on when they last had nothing to try. Most of a large cast is
# in that state at every step of the clock, and finding it out again would cost more than the step.
_stuck: dict[str, tuple[object, ...]] = {}


def _escapes(encounter: Encounter, who: Character) -> Iterator[Move]:
    """Each way out of each restraint that holds them: hands first, and in the game's order of verbs."""
    verbs = [verb for verb in rules_of(encounter).verbs if verb.group == "escape"]
    for place in HOLDING:
        layers = dict.fromkeys(restraint.gear for restraint in reversed(who.worn(place)))
        for verb in verbs:
            for gear in layers:
                yield Move(encounter, verb, who.id, {"at": place, "gear": gear})


def is_at_liberty(encounter: Encounter, who: Character) -> bool:
    """Whether they are a captive who tries, with no guard near and nobody holding them."""
    if not (who.restraints and who.role == "captive" and who.will_try):
        return False
    return not holds_on(encounter, who) and not guards(encounter, who)


def next_attempt(encounter: Encounter, who: Character) -> tuple[Move, Plan] | None:
    """What they would start now, if they are idle and at liberty."""
    cast = encounter.characters
    binders = [cast.get(restraint.by) for restraint in who.restraints]
    grounds = (who, binders, encounter.ruleset, encounter.options, encounter.gear)
    if _stuck.get(who.id) == grounds or who.timer("effort") or not is_at_liberty(encounter, who):
        return None
    if (attempt := best_attempt(encounter, who)) is None:
        _stuck[who.id] = grounds
    return attempt


def best_attempt(encounter: Encounter, who: Character) -> tuple[Move, Plan] | None:
    """The allowed attempt with the best chance per second, and never a hopeless one."""
    best, best_rate = None, 0.0
    for plain in _escapes(encounter, who):
        plan = planned(plain)
        if plain.objections or not plan.check or not plan.check.odds:
            continue
        move, plan = next(_certain(plain, plain.verb.unbidden), (plain, plan))
        assert plan.check
        rate = plan.check.odds / max(plan.takes, move.round)
        if rate > best_rate * (1 + 1e-9):  # a tie in exact figures must not fall to rounding
            best, best_rate = (move, plan), rate
    return best


def _certain(plain: Move, ways: tuple[Args, ...]) -> Iterator[tuple[Move, Plan]]:
    for way in ways:
        move = Move(plain.encounter, plain.verb, plain.target, {**plain.args, **way})
        plan = planned(move)
        if not move.objections and plan.check and plan.check.odds == 1:
            yield move, plan
