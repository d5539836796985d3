"""Real play to compare the forecast with, and the forecast by one method alone."""

import math
from bisect import bisect_right
from itertools import accumulate
from random import Random

from core.forecast.engine.branching import fork_of
from core.forecast.engine.sharing import Exactly, Trials
from core.forecast.engine.sweep import Memory, Sweep, as_forecast, captives_of
from core.forecast.forecaster import forecast_of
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
        self._random(identifier, verb)  # a counted roll keeps play from skipping it
        fork = fork_of(check)
        return fork[_way(self.now.seed, self.now.clock, [chance for _, chance in fork])][0]

    roll_automatic = roll


class _Onlooker(Intentions):
    """Notes what has become of the captives each time that play asks what they will start."""

    def __init__(self, encounter):
        super().__init__()
        self.away, self.caught, self._gone = {}, set(), set()
        self._began, self._watched = encounter.clock, captives_of(encounter)

    def of_everyone(self, encounter):
        self.look(encounter, encounter)
        return super().of_everyone(encounter)

    def look(self, now, before):
        for who in filter(None, map(now.find, self._watched)):
            has_run = who.flight and who.id not in self._gone and can_run(before, before.characters[who.id])
            self._gone = self._gone | {who.id} if who.flight else self._gone - {who.id}
            if who.role == "captive" and (has_run or (not who.runs and now.is_loose(who))):
                self.away.setdefault(who.id, now.clock - self._began)
            if CAUGHT in who.states and who.will_try:
                self.caught.add(who.id)


def night(encounter, horizon, dice=Draft, prospects=None):
    """Wait, taking each first choice. Returns when each got away, and who is caught and held."""
    now, end, seen = as_forecast(encounter), encounter.clock + horizon, _Onlooker(encounter)
    seen.prospects = prospects or seen.prospects
    while now.clock < end:
        draft = dice(now)
        pass_time(draft, end, seen)
        seen.look(unanswered := draft.now, unanswered)
        take_first_choices(draft)
        seen.look(now := draft.now, unanswered)
    return seen.away, {key for key in seen.caught if key not in seen.away and key in now.characters}


def fates(forecast):
    """What `night` returns, from a forecast of one trial."""
    away = {each.who: each.curve.median for each in forecast.outlooks if each.free}
    return away, {each.who for each in forecast.outlooks if each.caught}
