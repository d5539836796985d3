"""The forecast of an encounter: exact where that is cheap enough, and from trials where it is not."""

import gc
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from core.forecast.engine.sharing import Exactly, Sharing, TooManyOutcomes, Trials
from core.forecast.engine.sweep import Memory, Sweep, captives_of
from core.forecast.outlook import ENOUGH_TRIALS, SCORE, Curve, Forecast, Outlook, margin_of
from core.model import times
from core.model.encounter import Encounter
from core.model.errors import Refusal
from core.model.progress import Progress, stage, unwatched
from core.rules.ruleset import rules_of

_FIRST_TRIALS, _PLAIN_TRIALS = 8, 200
# Trying to be exact may cost a part of what the trials would.
_ROLLS_TO_A_TRIAL, _FEWEST_ROLLS = 3, 300
_WORK_TO_LOOK_AHEAD = 5000  # rolls, or situations played
_MOST_SWEEPS = 100  # after which all that was remembered is let go


class Estimate(NamedTuple):
    """One chance, and how far out it may be."""

    chance: float
    margin: float  # at 95%; 0 where it is exact


def no_odds(encounter: Encounter) -> str:
    return f"{rules_of(encounter).name} gives no odds of escape, so there is no forecast."


class Forecaster:
    """Forecasts encounters. It remembers the steps that it has played, so a like scene costs less.

    It is for one thread at a time.
    """

    def __init__(self) -> None:
        self._memory, self._sweeps = Memory(), 0

    def refining(
        self, encounter: Encounter, horizon: int, progress: Progress = unwatched
    ) -> Iterator[Forecast]:
        """A rough forecast soon, then better ones. The last is that of `forecast`."""
        for trials in (_FIRST_TRIALS, _PLAIN_TRIALS, ENOUGH_TRIALS):
            part = progress if trials == ENOUGH_TRIALS else stage(progress, 0, 0)
            yield (forecast := self.rough(encounter, horizon, trials, part))
            if forecast.final:
                return

    def forecast(self, encounter: Encounter, horizon: int, progress: Progress = unwatched) -> Forecast:
        """The final forecast. Raises `Refusal` in a game that gives no odds."""
        *_, last = self.refining(encounter, horizon, progress)
        return last

    def rough(
        self, encounter: Encounter, horizon: int, trials: int, progress: Progress = unwatched
    ) -> Forecast:
        """A forecast from so many trials, or an exact one if that costs no more."""
        return forecast_of(encounter, self._sweep(encounter, horizon, trials, progress), horizon)

    def chance_of_any(
        self, encounter: Encounter, horizon: int, trials: int, progress: Progress = unwatched
    ) -> Estimate:
        """The chance that someone gets away. It is quicker, since play stops when one has."""
        sweep = self._sweep(encounter, horizon, trials, progress, until_first=True)
        chance = Curve(sweep.tally.curve(None)).free
        return Estimate(chance, _doubt(chance, sweep.trials) if sweep.trials else 0.0)

    def further(self, encounter: Encounter, forecast: Forecast, progress: Progress = unwatched) -> Curve:
        """Where the final chance is nil, a rough one for a day more, since the danger may lie just past."""
        if forecast.first.free or not (forecast.final and forecast.outlooks):
            return Curve(())
        horizon = min(forecast.horizon + times.DAY, times.LONGEST_WAIT)
        sweep = self._sweep(encounter, horizon, _PLAIN_TRIALS, stage(progress, 0, 0), until_first=True)
        return Curve(sweep.tally.curve(None))

    def beyond(self, encounter: Encounter, forecast: Forecast) -> Forecast:
        """An exact forecast carried on for up to a year, as far as is cheap, for medians past its horizon."""
        if forecast.margin or all(each.curve.median is not None for each in forecast.outlooks):
            return forecast
        sweep = Sweep(self._memory, encounter, exactly := Exactly(math.inf))
        sweep.advance(encounter.clock + forecast.horizon)
        exactly.allowance = _WORK_TO_LOOK_AHEAD
        with suppress(TooManyOutcomes):
            sweep.advance(encounter.clock + times.LONGEST_WAIT, most_plays=_WORK_TO_LOOK_AHEAD)
        return forecast_of(encounter, sweep, times.LONGEST_WAIT)

    def _sweep(
        self,
        encounter: Encounter,
        horizon: int,
        trials: int,
        progress: Progress,
        *,
        until_first: bool = False,
    ) -> Sweep:
        times.within_limit(horizon, "forecast")
        if not rules_of(encounter).tables.odds:
            raise Refusal(no_odds(encounter))
        self._sweeps += 1
        if self._sweeps % _MOST_SWEEPS == 0:
            self._memory = Memory()

        def swept(sharing: Sharing, part: Progress) -> Sweep:
            with _collector_paused():
                sweep = Sweep(self._memory, encounter, sharing, part, until_first=until_first)
                sweep.advance(encounter.clock + horizon)
            return sweep

        try:
            return swept(Exactly(_FEWEST_ROLLS + _ROLLS_TO_A_TRIAL * trials), stage(progress, 0, 0))
        except TooManyOutcomes:
            return swept(Trials(trials), progress)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Pause automatic garbage collection, which would only scan a sweep's growing memory again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def forecast_of(encounter: Encounter, sweep: Sweep, horizon: int) -> Forecast:
    """The figures that a sweep of this encounter has come to."""
    tally, ends = sweep.tally, sweep.ends()
    caught, everyone, first = tally.caught(ends), tally.everyone(ends), Curve(tally.curve(None))
    outlooks = tuple(
        Outlook(who=key, curve=Curve(tally.curve(key)), caught=caught[key]) for key in captives_of(encounter)
    )
    chances = (first.free, everyone, *(chance for each in outlooks for chance in (each.free, each.caught)))
    return Forecast(
        horizon=horizon,
        outlooks=outlooks,
        first=first,
        everyone=everyone,
        margin=_margin(chances, sweep.trials),
        succeeded=dict(tally.succeeded),
        occasions=tally.occasions(),
    )


def _margin(chances: Iterable[float], trials: int) -> float:
    """Chances that are all near 0 or 1 reach the final margin in fewer trials."""
    if not trials:
        return 0.0
    final = margin_of(ENOUGH_TRIALS)
    return final if all(_doubt(chance, trials) <= final for chance in chances) else margin_of(trials)


def _doubt(chance: float, trials: int) -> float:
    """How far the farther end of Wilson's 95% interval lies from a share of so many trials."""
    pull = SCORE**2 / trials
    spread = math.sqrt(max(pull * chance * (1 - chance), 0) + pull**2 / 4)
    return (spread + pull * abs(chance - 0.5)) / (1 + pull)
