"""What a captive who tries will do when left alone."""

from collections.abc import Iterator

from core.model.action import Action
from core.model.encounter import Character, Encounter
from core.model.record import Record
from core.model.restraints import HOLDING
from core.model.timers import Effort
from core.play.attempts import effort_action, planned
from core.rules.draft import Draft
from core.rules.game import game_of
from core.rules.guarding import guards, holds_on
from core.rules.moves import Move, Plan
from core.rules.surroundings import Surroundings, is_untouched, surroundings


class Intention(Record, frozen=True, kw_only=True):
    """An attempt that a captive would start as soon as time passes."""

    action: Action
    takes: int
    title: str
    odds: float


class Intentions:
    """Works out what each captive would start, and remembers it for as long as their surroundings last.

    Most of a large cast is idle at each step of the clock, and asking afresh would cost more than the step.
    """

    def __init__(self) -> None:
        self._known: dict[str, tuple[Character, Surroundings, Intention | None]] = {}

    def of(self, encounter: Encounter, who: Character) -> Intention | None:
        """None if they are at work already, are not left alone, or have nothing to try."""
        if who.effort or not is_left_alone(encounter, who):
            return None
        known = self._known.get(who.id)
        if known and known[0] is who and is_untouched(known[1], encounter, who):
            return known[2]
        around = surroundings(encounter, who)
        intention = known[2] if known and known[1] == around else _intention(around)
        self._known[who.id] = (who, around, intention)
        return intention


def is_left_alone(encounter: Encounter, who: Character) -> bool:
    """Whether they are a captive who tries, with no guard near and nobody holding them."""
    if not (who.restraints and who.role == "captive" and who.will_try):
        return False
    return not holds_on(encounter, who) and not guards(encounter, who)


def start_attempts(draft: Draft, intentions: Intentions) -> None:
    """Each captive who tries, and is free to, sets to work."""
    clock = draft.now.clock
    for who in tuple(draft.now.characters.values()):
        if meant := intentions.of(draft.now, who):
            effort = Effort(began=clock, due=clock + meant.takes, action=meant.action, automatic=True)
            draft.add_timer(who.id, effort)
    draft.touched.clear()  # starting has no consequences to settle


def _intention(around: Surroundings) -> Intention | None:
    if (attempt := best_attempt(around.as_encounter(), around.cast[0])) is None:
        return None
    move, plan = attempt
    assert plan.check
    takes = max(plan.takes, move.round)
    return Intention(action=effort_action(move, plan), takes=takes, title=plan.title, odds=plan.check.odds)


def _escapes(encounter: Encounter, who: Character) -> Iterator[Move]:
    """Each way out of each restraint that holds them: hands first, and in the game's order of escapes."""
    for place in HOLDING:
        layers = dict.fromkeys(restraint.gear for restraint in reversed(who.worn(place)))
        for verb in game_of(encounter).escapes:
            for gear in layers:
                yield Move(encounter, verb, who.id, {"at": place, "gear": gear})


def best_attempt(encounter: Encounter, who: Character) -> tuple[Move, Plan] | None:
    """The allowed attempt with the best chance per second, and never a hopeless one."""
    best, best_rate = None, 0.0
    for plain in _escapes(encounter, who):
        plan = planned(plain)
        if plain.objections or not plan.check or not plan.check.odds:
            continue
        move, plan = next(_certain_ways(plain), (plain, plan))
        assert plan.check
        rate = plan.check.odds / max(plan.takes, move.round)
        if rate > best_rate * (1 + 1e-9):  # a tie in exact figures must not fall to rounding
            best, best_rate = (move, plan), rate
    return best


def _certain_ways(plain: Move) -> Iterator[tuple[Move, Plan]]:
    """The same move made in each way that the verb prefers, where that way cannot fail."""
    for way in plain.verb.automatic_ways:
        move = Move(plain.encounter, plain.verb, plain.target, {**plain.args, **way})
        plan = planned(move)
        if not move.objections and plan.check and plan.check.odds == 1:
            yield move, plan
