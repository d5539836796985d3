"""Real play to compare the forecast with, and the forecast by one method alone."""

import math
from bisect import bisect_right
from itertools import accumulate
from random import Random

from core.forecast.engine.branching import fork_of
from core.forecast.engine.sharing import Exactly, Trials
from core.forecast.engine.sweep import Memory, Sweep, as_forecast, captives_of
from core.forecast.forecaster import forecast_of
from core.model.encounter import GONE
from core.play.actions import take_first_choices
from core.play.getaway.intentions import Intentions
from core.play.waiting.clock import pass_time
from core.rules.changes.draft import Draft
from core.rules.guarding import CAUGHT
from core.rules.keeping import can_run


def swept(encounter, horizon, sharing, memory=None):
    sweep = Sweep(memory or Memory(), encounter, sharing)
    sweep.advance(encounter.clock + horizon)
    return forecast_of(encounter, sweep, horizon)


def exactly(encounter, horizon, rolls=math.inf):
    return swept(encounter, horizon, Exactly(rolls))


def by_trials(encounter, horizon, trials, seed=0, memory=None):
    return swept(encounter, horizon, Trials(trials, seed), memory)


def _way(seed, clock, chances):
    throw = Random(f"{seed}/{clock}/{[round(chance, 9) for chance in chances]}").random()
    return min(bisect_right(list(accumulate(chances)), throw), len(chances) - 1)


class LoadedSharing:
    """Dice for one trial that fall by the time and the odds alone, so that play can be given the same."""

    trials = 1

    def __init__(self, seed):
        self._seed, self._clock = seed, 0

    def begin_second(self, clock, situations):
        self._clock = clock

    def split(self, weight, chances):
        way = _way(self._seed, self._clock, chances)
        return [weight * (each == way) for each in range(len(chances))]


class LoadedDraft(Draft):
    """Play with the dice of `LoadedSharing`."""

    def roll(self, identifier, verb, check):
        fork = fork_of(check)
        return fork[_way(self.now.seed, self.now.clock, [chance for _, chance in fork])][0]

    roll_automatic = roll


def night(encounter, horizon, dice=Draft, intentions=None):
    """Wait, taking each first choice. Returns when each got away, and who is caught and held."""
    began, captives, intentions = encounter.clock, captives_of(encounter), intentions or Intentions()
    now, away, caught, over = as_forecast(encounter), {}, set(), False
    while not over:
        draft = dice(now)
        pass_time(draft, began + horizon, intentions)
        unanswered = draft.now
        take_first_choices(draft)
        now, over = draft.now, draft.now.clock == began + horizon
        for who in filter(None, map(now.find, captives)):
            then = unanswered.characters[who.id]
            ran = who.flight and GONE in who.states and can_run(now, who)
            if who.role == "captive" and (ran or (not who.runs and unanswered.is_loose(then))):
                away.setdefault(who.id, now.clock - began)
            if CAUGHT in who.states and who.will_try:
                caught.add(who.id)
    return away, {key for key in caught if key not in away and key in now.characters}


def fates(forecast):
    """What `night` returns, from a forecast of one trial."""
    away = {each.who: each.curve.median for each in forecast.outlooks if each.free}
    return away, {each.who for each in forecast.outlooks if each.caught}
