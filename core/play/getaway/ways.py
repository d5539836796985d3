"""The one list of what a captive can try. The policy takes the best, and the cards and forecast show them."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import product

from msgspec import Struct

from core.model.action import Action, Args, amended
from core.model.encounter import DAWN, Character, Encounter
from core.model.restraints import DOOR
from core.model.times import DAY, HOUR
from core.play.attempts import effort_action, planned
from core.rules.ability import can
from core.rules.checks import Check, falls
from core.rules.equipment.items import KNIFE, has_item
from core.rules.equipment.reach import fixed_by
from core.rules.game import verb_named
from core.rules.guarding import escapes_from_holds
from core.rules.moves import Course, Move, Objection
from core.rules.obstacles import Obstacle
from core.rules.pace import pace_of
from core.rules.ruleset import rules_of

_HOPELESS = 0.001  # nobody keeps trying at less than this
Subject = tuple[str, str]  # the wearer or the cell, and the place. Only one person works on each at a time


class Way(Struct, frozen=True, kw_only=True, eq=False, dict=True):
    """One thing that a captive could try, with its chance and its time."""

    action: Action
    title: str
    does: str  # with `thing`, the parts of a title like "Untie the rope"
    thing: str
    subject: Subject
    check: Check | None  # None needs no roll
    odds: float  # that one attempt makes progress
    takes: int  # seconds, when left alone
    loud: bool = False
    objection: Objection | None = None  # why the rules bar it
    wait: int = 0  # seconds from a failure to the next try
    course: Course = Course()

    @property
    def is_open(self) -> bool:
        """Whether it is allowed, and not hopeless."""
        return self.objection is None and self.odds >= _HOPELESS

    @property
    def promise(self) -> float:
        """What one attempt is worth, as a share of getting past."""
        return self.odds / self.course.needs

    def chance_within(self, seconds: float) -> float:
        """Return the chance that it works in this time, with the retries that are allowed."""
        course, spare = self.course, seconds - self.takes
        again = course.takes_later or self.takes
        sure = min(course.needs - 1, max(int(spare // again), 0))  # no wait follows progress
        tries = max(int((spare - sure * again) // (again + self.wait)) + 1 + sure, 0)
        failures = course.tries or tries
        if course.needs == 1 and not course.ruinous:
            return 1 - (1 - self.odds) ** min(tries, failures)
        tells, endings = self._endings
        chance = 0.0
        for count, ending in enumerate(endings[:tries]):
            made = min(tries, failures + count)  # progress spends no try
            # This is the chance of fewer tries that tell than the ending takes.
            fewer = sum(math.comb(made, n) * tells**n * (1 - tells) ** (made - n) for n in range(count + 1))
            chance += ending * (1 - fewer)
        return chance

    @cached_property
    def _endings(self) -> tuple[float, list[float]]:
        """The chance that a try tells, by progress or ruin, and that each in turn of those gets past."""
        check, gains, ruin = self.check, defaultdict[int, float](float), 0.0
        if check is None:
            return 1.0, [1.0]
        for _, margin, chance in falls(check):
            if margin >= 0:
                gains[check.scale.grades[margin].gain if check.scale else 1] += chance
            elif check.grade(margin) in self.course.ruinous:
                ruin += chance
        tells, needs = min(sum(gains.values()) + ruin, 1), self.course.needs
        made, endings = [1.0] + [0.0] * (needs - 1), []  # the chance of each progress that falls short
        for _ in range(needs):
            after = [0.0] * (needs + 1)
            for (before, so_far), (gain, chance) in product(enumerate(made), gains.items()):
                after[min(before + gain, needs)] += so_far * chance / tells
            *made, ending = after
            endings.append(ending)
        return tells, endings

    @property
    def merit(self) -> tuple[bool, float, float]:
        """What ranks it: needing no roll, then its chance in an hour, then its speed."""
        rate = self.promise / (self.takes + (1 - self.odds) * self.wait)
        return self.check is None, round(self.chance_within(HOUR + self.takes), 3), round(rate, 12)


def actions_at(encounter: Encounter, worker: Character, obstacle: Obstacle) -> Iterator[Action]:
    """Yield each thing that could be tried on an obstacle, barred or not: undoing it, then each escape.

    An escape that only the wearer can make is the wearer's, whoever the worker is.
    """
    wearer, bond = obstacle.wearer, obstacle.restraint
    which: Args = {"at": bond.at, "gear": bond.gear}
    yield Action(verb="release", targets=(wearer.id,), args={**which, "by": worker.id})
    for verb, escape in rules_of(encounter).tables.escapes.items():
        by: Args = {} if worker.id == wearer.id or escape.wearer_only else {"by": worker.id}
        if escape.is_for(door=obstacle.is_door):
            yield Action(verb=verb, targets=(wearer.id,), args={**which, **by})


def worker_in(action: Action) -> str:
    """Return the id of whoever would make this attempt."""
    return str(action.args.get("by") or action.targets[0])


def ways_at(encounter: Encounter, worker: Character, obstacle: Obstacle) -> list[Way]:
    """List a worker's ways at an obstacle as they would try them unbidden, which is quietly, best first."""
    actions = (each for each in actions_at(encounter, worker, obstacle) if worker_in(each) == worker.id)
    in_turns = [key for key, escape in rules_of(encounter).tables.escapes.items() if escape.in_a_turn]
    actions = (amended(action, turn=True) if action.verb in in_turns else action for action in actions)
    ways = (_at_its_best(encounter, amended(action, quietly=True)) for action in actions)
    return sorted(ways, key=lambda way: (way.is_open, way.merit), reverse=True)


def ways_out_of_holds(encounter: Encounter, who: Character) -> list[Way]:
    """Return what a captive could try against a hold, such as a grapple."""
    verbs = escapes_from_holds(encounter, who)
    return [way_of(encounter, Action(verb=verb, targets=(who.id,))) for verb in verbs]


def way_of(encounter: Encounter, action: Action) -> Way:
    """Return an action on one target, weighed as a way out."""
    move = Move(encounter, verb_named(encounter, action.verb), action.targets[0], action.args)
    plan, escape = planned(move), move.rules.tables.escapes.get(action.verb)
    pace = pace_of(encounter, move.actor or move.who) if plan.course.paced else 0
    return Way(
        action=effort_action(move, plan),
        title=plan.title,
        does=plan.does,
        thing=plan.thing,
        subject=subject_of(action, move.who),
        check=plan.check,
        odds=plan.check.odds if plan.check else 1.0,
        takes=max(plan.takes, plan.takes_alone, move.round),
        loud=bool(escape and escape.loud),
        objection=next(iter(move.objections), None),
        wait=max(plan.retry_wait, DAY if pace == DAWN else pace),
        course=plan.course,
    )


def _at_its_best(encounter: Encounter, action: Action) -> Way:
    """Return the way, made in a manner that its verb prefers if that cannot fail, such as taking 10."""
    plain = way_of(encounter, action)
    manners = verb_named(encounter, action.verb).automatic_variations if plain.is_open else ()
    others = (way_of(encounter, amended(action, **manner)) for manner in manners)
    return next((other for other in others if other.is_open and other.odds == 1), plain)


def subject_of(action: Action, wearer: Character) -> Subject:
    """Return what an attempt is on. All who are behind one door name it through themselves."""
    place = str(action.args.get("at", ""))
    return (wearer.cell or "") if place == DOOR else wearer.id, place


def could_help(encounter: Encounter, who: Character) -> bool:
    """Whether it is worth asking what this captive could do for a fellow."""
    if fixed_by(encounter, who):
        return False
    return can(encounter, who, "handle") or (has_item(who, KNIFE) and can(encounter, who, "cut"))
