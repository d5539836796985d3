"""Following a route out step by step, as if each step worked and nobody watched."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from core.forecast.explanation.records import Need, Step
from core.forecast.explanation.steps import step_of
from core.model.action import amended
from core.model.encounter import Character, Encounter
from core.play.attempts import planned
from core.play.getaway.routes import Prospects, ProspectsMemo
from core.play.getaway.ways import Way, way_of, ways_at
from core.play.settling import settle
from core.rules.changes.draft import Draft
from core.rules.checks import Outcome
from core.rules.game import verb_named
from core.rules.moves import HELP, Move
from core.rules.obstacles import Obstacle


class Manner(NamedTuple):
    """How a route is gone about."""

    fellow: str = ""  # who works at the captive's bonds too
    verb: str = ""  # which is tried wherever there must be a roll
    aides: tuple[str, ...] = ()


class Trail(NamedTuple):
    """One captive's route so far, and the scene that it has led to."""

    memo: ProspectsMemo
    scene: Encounter
    captive: str
    steps: tuple[Step, ...] = ()
    needs: frozenset[Need] = frozenset()

    @property
    def chance(self) -> float:
        """The chance that every roll works at the first try."""
        return math.prod(step.odds**step.needs for step in self.steps if step.odds is not None)

    def prospects(self, key: str) -> Prospects:
        return self.memo.of(self.scene, self.scene.characters[key])

    def after(self, step: Step, *needs: Need, changed: Character | None = None) -> "Trail":
        """The trail with one more step, which may have changed someone."""
        cast = {**self.scene.characters, changed.id: changed} if changed else self.scene.characters
        helper = [Need(step.by)] if step.by else []
        return self._replace(
            scene=replace(self.scene, characters=cast),
            steps=(*self.steps, step),
            needs=self.needs.union(needs, helper),
        )

    def taking(self, way: Way, worker: str, step: Step | None = None) -> "Trail":
        """The trail once this way has worked."""
        action, draft = way.action, Draft(self.scene)
        plan = planned(Move(self.scene, verb_named(self.scene, action.verb), action.targets[0], action.args))
        plan.resolve(draft, Outcome())
        settle(draft)
        step = step or step_of(self.scene, way, worker, self.scene.characters[self.captive])
        return self.after(step, *(Need(worker, item) for item in plan.uses))._replace(scene=draft.now)

    def past(self, obstacles: Iterable[Obstacle], owner: str, manner: Manner) -> "Trail | None":
        """The trail past the first of someone's obstacles at which they, or the fellow, have a way."""
        for obstacle in obstacles:
            ways = [
                (self._aided(way, worker, manner.aides), worker)
                for worker in dict.fromkeys(filter(None, (owner, manner.fellow)))
                for way in self._ways(worker, owner, obstacle)
            ]
            if ways := [each for each in ways if each[0].is_open]:
                return self.taking(*max(ways, key=lambda each: _preference(each[0], manner)))
        return None

    def _ways(self, worker: str, owner: str, obstacle: Obstacle) -> Sequence[Way]:
        if worker == owner:
            return self.prospects(owner).ways_at(obstacle)
        return ways_at(self.scene, self.scene.characters[worker], obstacle)

    def _aided(self, way: Way, worker: str, aides: Sequence[str]) -> Way:
        """The way with as many of these aides as add to it."""
        if way.objection or not way.check or HELP not in verb_named(self.scene, way.action.verb).fields:
            return way
        best, helping = way, tuple[str, ...]()
        for aide in (aide for aide in aides if aide != worker and best.odds < 1):
            aided = way_of(self.scene, amended(way.action, help=(*helping, aide)))
            if not aided.objection:
                if aided.check == best.check:
                    break
                best, helping = aided, (*helping, aide)
        return best if best.odds > way.odds else way

    def with_hands_free(self, key: str, manner: Manner) -> "Trail":
        """The trail once someone has their hands as free as they can get them."""
        further = self.past(self.prospects(key).hands, key, manner)
        return further.with_hands_free(key, manner) if further else self

    def furthest(self, key: str, manner: Manner) -> "Trail":
        """The trail once someone is past as much of what keeps them as they can be."""
        further = self.past(self.prospects(key).goals, key, manner)
        return further.furthest(key, manner) if further else self

    def to_the_end(self, manner: Manner) -> "Trail | None":
        """The captive's best whole route from here, with their hands or the door first if that is better."""
        doors = [goal for goal in self.prospects(self.captive).goals if goal.is_door]
        let_in = self.past(doors, self.captive, manner) if manner.fellow else None
        starts = (self, self.with_hands_free(self.captive, manner), let_in)
        ends = (start.furthest(self.captive, manner) for start in {s.steps: s for s in starts if s}.values())
        return best_of(end for end in ends if end.prospects(self.captive).is_free)

    def preparations(self, key: str) -> Iterator["Trail"]:
        """Someone as they are, then with their hands free, then past all that they can be."""
        yield self
        if len((handy := self.with_hands_free(key, Manner())).steps) > len(self.steps):
            yield handy
        for start in (self, handy) if handy is not self else (self,):
            if len((out := start.furthest(key, Manner())).steps) > len(start.steps):
                yield out


def _preference(way: Way, manner: Manner) -> tuple[object, ...]:
    return way.check is None, way.action.verb == manner.verb, way.merit


def best_of(trails: Iterable[Trail | None]) -> Trail | None:
    """The likeliest of these and, of those as likely, the shortest."""
    return max(
        filter(None, trails), key=lambda trail: (round(trail.chance, 6), -len(trail.steps)), default=None
    )
