"""A captive's best route past all that keeps them, and what they could do for a fellow."""

import math
from collections.abc import Iterable
from functools import cached_property

import msgspec
from msgspec.structs import replace

from core.model.action import Action, amended
from core.model.encounter import Character, Encounter
from core.model.record import Record
from core.model.restraints import DOOR, HOLDING
from core.model.times import HOUR
from core.play.attempts import planned
from core.play.getaway.ways import Way, could_help, way_of, ways_at, ways_out_of_holds
from core.play.settling import settle
from core.rules.changes.draft import Draft
from core.rules.checks import Outcome
from core.rules.game import verb_named
from core.rules.guarding import escapes_from_holds
from core.rules.keeping import binds_hands, is_kept_by_a_state, obstacles_of, what_keeps
from core.rules.moves import HELP, Move
from core.rules.obstacles import Obstacle
from core.rules.surroundings import Surroundings, as_encounter, surroundings

_MOST_REMEMBERED = 20_000
_AS_GOOD = 0.001  # the chance that a captive will give up in order to have their hands free


class Route(Record, frozen=True):
    """The steps that a captive would take, in order."""

    steps: tuple[Way, ...] = ()
    whole: bool = True  # nothing keeps them after the last

    def chance_within(self, seconds: float) -> float:
        """Return the chance of getting through it in this time. The rolls share the time that is to spare."""
        spare = seconds - sum(step.takes for step in self.steps)
        if spare < 0 or not self.whole:
            return 0.0
        rolls = [step for step in self.steps if step.odds < 1 or step.course.needs > 1]
        return math.prod(step.chance_within(step.takes + spare / len(rolls)) for step in rolls)


class Prospects:
    """All that one captive could do, whoever is watching. Each part is worked out when first asked for."""

    def __init__(self, around: Surroundings, memo: "ProspectsMemo") -> None:
        self.around, self._memo = around, memo
        self.scene, self.who = as_encounter(around), around.cast[0]
        self._ways: dict[tuple[str, str], list[Way]] = {}
        self._after: dict[Way, Prospects] = {}
        self._routes: dict[bool, Route] = {}
        self._for_fellows: dict[bytes, list[Way]] = {}
        self._may_aid: dict[tuple[str, str], bool] = {}
        self._aided: dict[tuple[Way, tuple[Prospects, ...]], Way] = {}

    # What they must get past.

    @cached_property
    def goals(self) -> list[Obstacle]:
        """What keeps the captive. One who will not run means to be rid of every bond."""
        if self.who.runs:
            return what_keeps(self.scene, self.who)
        return [each for each in obstacles_of(self.scene, self.who) if each.restraint.at in (*HOLDING, DOOR)]

    @cached_property
    def hands(self) -> list[Obstacle]:
        """What binds the captive's hands, and is not among the goals."""
        every = obstacles_of(self.scene, self.who)
        goals = [goal.restraint for goal in self.goals]
        return [it for it in every if binds_hands(self.scene, it.restraint) and it.restraint not in goals]

    @cached_property
    def is_free(self) -> bool:
        """Whether the captive has nothing left to get past."""
        if self.goals or escapes_from_holds(self.scene, self.who):
            return False
        return not (self.who.runs and is_kept_by_a_state(self.scene, self.who))

    # What they can do for themselves.

    def ways_at(self, obstacle: Obstacle) -> list[Way]:
        """Return each of the captive's ways at one obstacle, barred or not, the best first."""
        key = (obstacle.wearer.id, obstacle.restraint.id)
        if key not in self._ways:
            self._ways[key] = ways_at(self.scene, self.who, obstacle)
        return self._ways[key]

    def first_way(self, obstacles: Iterable[Obstacle], *, quiet: bool) -> Way | None:
        """The captive's best way at the first of these obstacles at which there is any."""
        ways = (way for obstacle in obstacles for way in self.ways_at(obstacle))
        return next((way for way in ways if way.is_open and not (quiet and way.loud)), None)

    def unpaced_way(self, instead_of: Way, *, quiet: bool) -> Way | None:
        """The captive's best way at the same thing for which no pause must be waited out."""
        ways = (way for each in (*self.hands, *self.goals) for way in self.ways_at(each))
        alike = (way for way in ways if way.subject == instead_of.subject and not way.course.paced)
        return next((way for way in alike if way.is_open and not (quiet and way.loud)), None)

    def route(self, *, quiet: bool) -> Route:
        """The route with the best chance. It frees the hands first where that is at least as good."""
        if quiet not in self._routes:
            best = self._route(quiet=quiet, hands_first=True)
            if self.hands and best.steps:
                direct = self._route(quiet=quiet, hands_first=False)
                best = direct if _merit(direct) > _merit(best) + _AS_GOOD else best
            self._routes[quiet] = best
        return self._routes[quiet]

    def _route(self, *, quiet: bool, hands_first: bool) -> Route:
        steps: list[Way] = []
        now = self
        while not now.is_free:
            holds = (way for way in ways_out_of_holds(now.scene, now.who) if way.is_open)
            obstacles = (*now.hands, *now.goals) if hands_first else now.goals
            if (step := next(holds, None) or now.first_way(obstacles, quiet=quiet)) is None:
                return Route(tuple(steps), whole=False)
            steps.append(step)
            now = now.after(step)
        return Route(tuple(steps))

    def after(self, way: Way) -> "Prospects":
        """The captive's prospects once this way has worked."""
        if way not in self._after:
            draft, action = Draft(self.scene), way.action
            move = Move(self.scene, verb_named(self.scene, action.verb), action.targets[0], action.args)
            planned(move).resolve(draft, Outcome())
            settle(draft)
            self._after[way] = self._memo.of(draft.now, draft[self.who.id])
        return self._after[way]

    @cached_property
    def running(self) -> Way:
        return way_of(self.scene, Action(verb="run", targets=(self.who.id,), args={"quietly": True}))

    # What they can do with others.

    @cached_property
    def could_help(self) -> bool:
        return self.who.helps and could_help(self.scene, self.who)

    @cached_property
    def long_shots(self) -> list[Way]:
        """The rolls at the captive's goals that are hopeless alone, and that a helper would add to."""
        twin = Character(id=f"{self.who.id}'s twin", name="", stats=self.who.stats, cell=self.who.cell)
        scene = replace(self.scene, characters={**self.scene.characters, twin.id: twin})

        def gains_by_aid(way: Way) -> bool:
            if way.objection or way.is_open or not (way.check and _takes_aid(scene, way)):
                return False
            aided = way_of(scene, amended(way.action, help=(twin.id,)))
            return aided.is_open or bool(aided.check and aided.check.modifier > way.check.modifier)

        return [way for goal in self.goals for way in self.ways_at(goal) if gains_by_aid(way)]

    def aided(self, way: Way, wearer: "Prospects", helpers: tuple["Prospects", ...]) -> Way:
        """Return one of the captive's ways, with the aid of these others."""
        key = (way, helpers)
        if key not in self._aided:
            scene = as_encounter(self.around, wearer.around, *(helper.around for helper in helpers))
            action = amended(way.action, help=tuple(helper.who.id for helper in helpers))
            self._aided[key] = way_of(scene, action) if _takes_aid(scene, way) else way
        return self._aided[key]

    def may_aid(self, way: Way, worker: "Prospects", wearer: "Prospects") -> bool:
        """Whether the rules let this captive aid such a roll, which rests on the skill and not the worker."""
        key = (way.action.verb, way.check.skill if way.check else "")
        if key not in self._may_aid:
            self._may_aid[key] = worker.aided(way, wearer, (self,)).objection is None
        return self._may_aid[key]

    def ways_for(self, fellow: "Prospects", *, door: bool) -> list[Way]:
        """The captive's open ways at a fellow's door, or else at the fellow's hands and other bonds.

        Planning is slow, so the ways may be aimed at another fellow who has the same likeness.
        """
        if (key := fellow.door_likeness if door else fellow.bond_likeness) not in self._for_fellows:
            scene, who = as_encounter(self.around, fellow.around), self.who
            goals = (
                each for each in fellow.goals if each.is_door == door and each.wearer.id == fellow.who.id
            )
            at_hands = (way for each in (() if door else fellow.hands) for way in ways_at(scene, who, each))
            at_goals = (way for each in goals for way in ways_at(scene, who, each))
            ways = (*(way for way in at_hands if way.check is None), *at_goals)
            self._for_fellows[key] = [way for way in ways if way.is_open]
        return self._for_fellows[key]

    @cached_property
    def bond_likeness(self) -> bytes:
        """Equal for all captives on whose bonds a fellow could do just the same work."""
        who = self.who
        goals = [goal.restraint.id for goal in self.goals]
        own_wait = any(goal.gear.retry_wait for goal in self.goals)  # which runs for this very piece
        return msgspec.msgpack.encode((who.restraints, who.tallies, goals, own_wait and who.id))

    @cached_property
    def door_likeness(self) -> bytes:
        """Equal for all captives who mean to get past the same door."""
        return msgspec.msgpack.encode((self.around.cell, any(goal.is_door for goal in self.goals)))


def _merit(route: Route) -> float:
    return route.chance_within(HOUR + sum(step.takes for step in route.steps))


def _takes_aid(scene: Encounter, way: Way) -> bool:
    return HELP in verb_named(scene, way.action.verb).fields


class ProspectsMemo:
    """Keeps the prospects of all the surroundings that captives have lately been in."""

    def __init__(self) -> None:
        self._known: dict[tuple[bytes, str], Prospects] = {}

    def of(self, encounter: Encounter, who: Character) -> Prospects:
        """Return a captive's prospects as things stand."""
        around = surroundings(encounter, who)
        key = msgspec.msgpack.encode(replace(around, game="")), around.game  # which is long, and shared
        if key not in self._known:
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            self._known[key] = Prospects(around, self)
        return self._known[key]
