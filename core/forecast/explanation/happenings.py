"""What came up for each captive while a forecast was played."""

from collections import defaultdict
from typing import NamedTuple

from core.forecast.engine.steps import Success
from core.forecast.outlook import Forecast
from core.model.values import Values
from core.play.getaway.captives import Captive
from core.play.getaway.policy import Hesitation
from core.play.getaway.ways import Way
from core.rules.obstacles import Obstacle


class Moment(NamedTuple):
    """A point at which one captive decided what to do."""

    clock: int
    times: float  # how often it comes up, on average
    captive: Captive
    starts: Way | None
    hesitates: Hesitation | None


class Feat(NamedTuple):
    """A way that is seen to work, as it is most often begun."""

    worker: Captive
    way: Way
    times: float  # how often it works, on average


class Happenings:
    """A forecast's occasions and successes, sorted by whom they concern."""

    def __init__(self, forecast: Forecast) -> None:
        self.moments: dict[str, list[Moment]] = defaultdict(list)  # by captive, in order of time
        begun: dict[Success, Feat] = {}
        for occasion in forecast.occasions:
            decision = occasion.start.decision
            for captive in occasion.start.captives:
                way, hesitation = decision.starts.get(captive.id), decision.hesitates.get(captive.id)
                self.moments[captive.id].append(
                    Moment(occasion.first, occasion.times, captive, way, hesitation)
                )
                if way:
                    known = begun.get(success := _as_success(captive, way))
                    if known is None or known.times < occasion.times:
                        begun[success] = Feat(captive, way, occasion.times)
        self._feats: dict[tuple[str, str], list[Feat]] = defaultdict(list)
        for success, times in sorted(forecast.succeeded.items(), key=lambda each: -each[1]):
            if feat := begun.get(success):
                self._feats[feat.way.subject].append(feat._replace(times=times))

    def feats_at(self, obstacle: Obstacle) -> list[Feat]:
        """What works at the place where this obstacle is. The commonest comes first."""
        owner = obstacle.wearer.cell if obstacle.is_door else obstacle.wearer.id
        return self._feats.get((owner or "", obstacle.restraint.at), [])


def _as_success(worker: Captive, way: Way) -> Success:
    args = Values(way.action.args)
    return Success(worker.id, way.action.verb, way.action.targets[0], args.text("at"), args.text("gear"))
