"""The one list of what a captive can try. The policy takes the best, and the cards and forecast show them."""

from collections.abc import Iterator

from msgspec import Struct

from core.model.action import Action, Args, amended
from core.model.encounter import DAWN, Character, Encounter
from core.model.restraints import DOOR
from core.model.times import DAY, HOUR
from core.play.attempts import effort_action, planned
from core.rules.ability import can
from core.rules.checks import Check
from core.rules.equipment.keys import KNIFE
from core.rules.equipment.reach import fixed_by
from core.rules.game import verb_named
from core.rules.guarding import escapes_from_holds
from core.rules.moves import Move, Objection
from core.rules.obstacles import Obstacle
from core.rules.pace import pace_of
from core.rules.ruleset import rules_of

_HOPELESS = 0.001  # nobody keeps trying at less than this
Subject = tuple[str, str]  # the wearer or the cell, and the place. Only one person works on each at a time


class Way(Struct, frozen=True, kw_only=True, eq=False):
    """One thing that a captive could try, with its chance and its time."""

    action: Action
    title: str
    does: str  # with `thing`, the parts of a title like "Untie the rope"
    thing: str
    subject: Subject
    check: Check | None  # None needs no roll
    odds: float
    takes: int  # seconds, when left alone
    loud: bool = False
    objection: Objection | None = None  # why the rules bar it
    wait: int = 0  # seconds from a failure to the next try
    tries: int | None = None  # the most that are left, where there is a limit

    @property
    def is_open(self) -> bool:
        """Whether it is allowed, and not hopeless."""
        return self.objection is None and self.odds >= _HOPELESS

    def chance_within(self, seconds: float) -> float:
        """Return the chance that it works in this time, with the retries that are allowed."""
        tries = max(int((seconds + self.wait) // (self.takes + self.wait)), 0)
        return 1 - (1 - self.odds) ** min(tries, self.tries or tries)

    @property
    def merit(self) -> tuple[bool, float, float]:
        """What ranks it: needing no roll, then its chance in an hour, then its speed."""
        rate = self.odds / (self.takes + (1 - self.odds) * self.wait)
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
    pace = pace_of(encounter, move.actor or move.who)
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
        tries=plan.tries_left,
    )


def _at_its_best(encounter: Encounter, action: Action) -> Way:
    """Return the way, made in a manner that its verb prefers if that cannot fail, such as taking 10."""
    plain = way_of(encounter, action)
    manners = verb_named(encounter, action.verb).automatic_ways if plain.is_open else ()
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
    return can(encounter, who, "handle") or (KNIFE in who.hides and can(encounter, who, "cut"))
