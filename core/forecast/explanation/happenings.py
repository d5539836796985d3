"""What came up for each captive while a forecast was played."""

from collections import defaultdict
from typing import NamedTuple

from core.forecast.engine.steps import Success
from core.forecast.outlook import Forecast
from core.model.action import Action
from core.model.encounter import Encounter
from core.model.errors import Refusal
from core.model.values import Values
from core.play.getaway.captives import Captive
from core.play.getaway.policy import Hesitation
from core.play.getaway.ways import Subject, Way, subject_of, way_of
from core.rules.obstacles import Obstacle


class Moment(NamedTuple):
    """A point at which one captive decided what to do."""

    clock: int
    times: float  # how often it comes up, on average
    captive: Captive
    starts: Way | None
    hesitates: Hesitation | None


class Happenings:
    """A forecast's occasions and successes, sorted by whom they concern."""

    def __init__(self, encounter: Encounter, forecast: Forecast) -> None:
        self.moments: dict[str, list[Moment]] = defaultdict(list)  # by captive, in order of time
        self._encounter = encounter
        self._begun: dict[Success, dict[Way, float]] = defaultdict(lambda: defaultdict(float))
        for start, clock, times in forecast.occasions:
            for captive in start.captives if clock < encounter.clock + max(forecast.horizon, 1) else ():
                way = start.decision.starts.get(captive.id)
                hesitation = start.decision.hesitates.get(captive.id)
                self.moments[captive.id].append(Moment(clock, times, captive, way, hesitation))
                if way:
                    self._begun[_as_success(captive, way)][way] += times
        self._successes: dict[Subject, dict[Success, float]] = defaultdict(dict)
        for success, times in sorted(forecast.succeeded.items(), key=lambda each: -each[1]):
            if way := next(iter(self._begun[success]), None):
                self._successes[way.subject][success] = times
            elif wearer := encounter.find(success.wearer):
                self._successes[subject_of(_as_action(success), wearer)][success] = times

    def successes_at(self, obstacle: Obstacle) -> dict[Success, float]:
        """What works at the place where this obstacle is, and how often. The commonest comes first."""
        at_it = Action(verb="", args={"at": obstacle.restraint.at})
        return self._successes[subject_of(at_it, obstacle.wearer)]

    def way_of(self, success: Success) -> Way | None:
        """The way as it is most often begun or, if no occasion shows that, as things stand now."""
        if begun := self._begun[success]:
            return max(begun, key=begun.__getitem__)
        try:
            return way_of(self._encounter, _as_action(success))
        except Refusal:  # it is of something that an event brings
            return None


def _as_success(worker: Captive, way: Way) -> Success:
    args = Values(way.action.args)
    return Success(worker.id, way.action.verb, way.action.targets[0], args.text("at"), args.text("gear"))


def _as_action(success: Success) -> Action:
    args = {"at": success.at, "gear": success.gear, "by": success.worker}
    return Action(verb=success.verb, targets=(success.wearer,), args=args)
