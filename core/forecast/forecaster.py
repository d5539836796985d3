"""The forecast of an encounter: each captive, the first of them to be loose, and all of them."""

import math
from collections import OrderedDict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from statistics import fmean
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from core.forecast import sentences, wording
from core.forecast.cover import cover_of
from core.forecast.gaps import worst_gap
from core.forecast.groups import groups_of
from core.forecast.hindrances import Hindrances, Lot, staying
from core.forecast.outlook import Forecast, Outlook
from core.forecast.projection import Projection, Reading, first_of
from core.forecast.sampled import ENOUGH_TRIALS, Sampled
from core.forecast.sandbox import ANYONE, Sandboxes
from core.forecast.story import Nights, story
from core.forecast.study import Study
from core.forecast.trials import Trial
from core.model import times
from core.model.encounter import Encounter
from core.model.errors import Refusal
from core.model.progress import Progress, each_stage, stage, unwatched
from core.model.timers import Expiry
from core.rules import rota
from core.rules.ruleset import rules_of

_SPARE = 64  # studies kept beside those of the cast, for advice and for undo
_PASSES = (6, 60, 400, ENOUGH_TRIALS)  # the trials behind each figure that is shown on the way
_MOST_AT_HAND = 24  # captives whose working is kept, and not only its answers
_TRIALS_FOR_A_STORY, _TRIALS_FOR_ONE = 40, 4  # one who is alone has little choice of how to get out


class Estimate(NamedTuple):
    """A chance, and its 95% margin, which is 0 where it is exact."""

    chance: float
    margin: float


class _Group(NamedTuple):
    """Captives who are followed together."""

    keys: tuple[str, ...]
    study: Study
    projection: Projection

    def reading(self, *captives: str) -> Reading:
        return Reading(self.projection, sum(1 << self.keys.index(key) for key in captives))

    def inner(self, captive: str) -> str:
        """Their id in the sandbox."""
        return self.projection.sandbox.captives[self.keys.index(captive)]


def captives_of(encounter: Encounter) -> list[str]:
    return [who.id for who in encounter.characters.values() if who.role == "captive" and not who.absent]


class Forecaster:
    """It remembers its work, so asking again after an edit costs only what the edit touched.

    It is for one thread at a time.
    """

    def __init__(self) -> None:
        self._studies: OrderedDict[tuple[bytes, int], Study] = OrderedDict()
        self._room = _SPARE

    def refining(
        self, encounter: Encounter, horizon: int, among: Sequence[str], progress: Progress = unwatched
    ) -> Iterator[Forecast]:
        """A rough forecast soon, then better ones. The last is that of `forecast`."""
        for trials in _PASSES:
            forecast = self.forecast(encounter, horizon, among, progress, trials)
            yield forecast
            if forecast.final:
                return

    def forecast(
        self,
        encounter: Encounter,
        horizon: int,
        among: Sequence[str] | None = None,
        progress: Progress = unwatched,
        trials: int = ENOUGH_TRIALS,
    ) -> Forecast:
        """For these captives, or for all. Raises `Refusal` in a game that gives no odds."""
        captives = captives_of(encounter) if among is None else among
        sandboxes, ending = self._sandboxes(encounter, horizon), stage(progress, 1, 1)
        asked, groups, found = set(captives), dict[str, _Group](), dict[str, Outlook]()
        alike: dict[object, list[Outlook]] = {}
        for group in self._groups(encounter, sandboxes, asked, horizon, trials, progress):
            for key in filter(asked.__contains__, group.keys):
                groups[key], found[key] = group, _outlook(encounter, key, group, alike)
            if len(groups) > _MOST_AT_HAND and not group.projection.margin:
                group.study.shelve()
        outlooks = _explained(encounter, [found[key] for key in captives], groups.values())
        apart = self._independent(sandboxes, list(groups.values()), trials, ending)
        readings = [group.reading(*filter(groups.__contains__, group.keys)) for group in apart]
        projections = {group.projection for group in (*groups.values(), *apart)}
        nights_of = partial(_nights, groups, min(trials, _TRIALS_FOR_A_STORY), ending)
        return Forecast(
            horizon=horizon,
            outlooks=outlooks,
            first=first_of(readings, horizon),
            everyone=math.prod(projection.all_loose(mask) for projection, mask in readings),
            margin=max((projection.margin for projection in projections), default=0.0),
            story=tuple(story(encounter, outlooks, nights_of)),
            granted=tuple(wording.granted(encounter, captives, projections)),
        )

    def chance(
        self, encounter: Encounter, horizon: int, among: Sequence[str], trials: int, progress: Progress
    ) -> Estimate:
        """The mean of these captives' chances to be loose, without the rest of their forecast."""
        sandboxes = self._sandboxes(encounter, horizon)
        groups = list(self._groups(encounter, sandboxes, among, horizon, trials, progress))
        chance = fmean(group.reading(key).free for group in groups for key in group.keys if key in among)
        for group in groups:  # advice asks this of dozens of encounters that will never be
            group.study.shelve()
        return Estimate(chance, max(group.projection.margin for group in groups))

    def _sandboxes(self, encounter: Encounter, horizon: int) -> Sandboxes:
        times.within_limit(horizon, "forecast")
        if not rules_of(encounter).tables.odds:
            raise Refusal(wording.no_odds(encounter))
        self._room = len(encounter.characters) + _SPARE
        return Sandboxes(encounter)

    def _groups(
        self,
        encounter: Encounter,
        sandboxes: Sandboxes,
        among: Collection[str],
        horizon: int,
        trials: int,
        progress: Progress,
    ) -> Iterator[_Group]:
        """Each group that has any of these captives."""
        every = groups_of(encounter, sandboxes, captives_of(encounter))
        for keys, part in each_stage([keys for keys in every if any(key in among for key in keys)], progress):
            yield self._group(sandboxes, keys, horizon, trials, part)

    def _independent(
        self, sandboxes: Sandboxes, groups: Sequence[_Group], trials: int, progress: Progress
    ) -> list[_Group]:
        """Those whose chances hang on the same dice, as in a dose for their guard, are followed as one."""
        distinct = list({group.keys[0]: group for group in groups}.values())
        linked = [group for group in distinct if group.projection.seen.shared_dice]
        if len(linked) < 2:
            return distinct
        keys = tuple(key for group in linked for key in group.keys)
        together = self._group(sandboxes, keys, linked[0].projection.horizon, trials, progress)
        return [together, *(group for group in distinct if not group.projection.seen.shared_dice)]

    def _group(
        self, sandboxes: Sandboxes, keys: tuple[str, ...], horizon: int, trials: int, progress: Progress
    ) -> _Group:
        sandbox = sandboxes.around(keys)
        key = (msgspec.msgpack.encode(sandbox), horizon)
        if key not in self._studies:
            self._studies[key] = Study(sandbox, horizon)
        self._studies.move_to_end(key)
        while len(self._studies) > self._room:
            self._studies.popitem(last=False)
        study = self._studies[key]
        return _Group(keys, study, study.projection(trials, progress))


def _outlook(encounter: Encounter, key: str, group: _Group, alike: dict[object, list[Outlook]]) -> Outlook:
    """`alike` has the first of each kind of captive so far, and gains this one if they are of a new kind."""
    who = encounter.characters[key]
    reading, inner, projection = group.reading(key), group.inner(key), group.projection
    sheet = replace(projection.sandbox.scene.characters[inner], id="", name="")
    watched = (rota.covers(watch, who) for watch in encounter.watches if len(group.keys) > 1)
    twins = alike.setdefault((projection, msgspec.msgpack.encode(sheet), *watched), [])
    # Of two who are just alike in one group, the first in the cast is helped first.
    near = 2 * projection.margin or 0.0005
    twin = next((each for each in twins if abs(each.curve.free - reading.free) <= near), None)
    if twin:
        cover, gap = twin.cover, twin.gap
    else:
        stood = cover_of(projection.sandbox, inner, projection.horizon)
        cover = tuple(replace(watch, start=watch.start + encounter.clock) for watch in stood)
        gap = worst_gap(encounter.clock, [watch for watch in cover if watch.reach == "arm"], reading)
    outlook = Outlook(
        who=key,
        curve=reading.curve,
        caught=projection.caught(reading.mask),
        cover=cover,
        gap=gap,
        sentence=sentences.sentence(encounter, who, reading, cover, gap),
        like=twin.who if twin else key,
        group=group.keys,
    )
    if not twin:
        twins.append(outlook)
    return outlook


def _explained(
    encounter: Encounter, outlooks: Sequence[Outlook], groups: Iterable[_Group]
) -> tuple[Outlook, ...]:
    """With what holds each who is never loose. That comes last, since it rests on who else gets out."""
    if all(outlook.curve.free for outlook in outlooks):
        return tuple(outlooks)
    lots = {
        key: Lot(group.projection, group.inner(key), group.reading(key).free)
        for group in {group.keys[0]: group for group in groups}.values()
        for key in group.keys
    }
    hindrances = Hindrances(encounter, captives_of(encounter), lots)

    def explained(outlook: Outlook) -> Outlook:
        who = encounter.characters[outlook.who]
        why = hindrances.of(who)
        return replace(outlook, why_held=why, sentence=staying([who.name], outlook.curve.margin, why))

    return tuple(outlook if outlook.curve.free else explained(outlook) for outlook in outlooks)


def _nights(groups: dict[str, _Group], count: int, progress: Progress, captive: str) -> Nights:
    """What was done in those of some trials that left this captive loose."""
    group = groups[captive]
    mask, real, alone = group.reading(captive).mask, {ANYONE: captive}, len(group.keys) == 1
    sandbox = group.projection.sandbox
    expires = any(isinstance(t, Expiry) for who in sandbox.scene.characters.values() for t in who.timers)
    if alone and not (sandbox.cues or expires):  # nothing intervenes, so every way out is the same way
        nights = [tuple(group.projection.seen.done)]
    else:
        if isinstance(group.projection, Sampled):  # all are at hand, and a rare escape needs many
            trials: Sequence[Trial] = group.projection.trials
        else:
            trials = group.study.trials(_TRIALS_FOR_ONE if alone and not expires else count, progress)
        nights = list(islice((trial.deeds for trial in trials if trial.fate.loose & mask), count))
    return [
        [d._replace(worker=real.get(d.worker, d.worker), wearer=real.get(d.wearer, d.wearer)) for d in deeds]
        for deeds in nights
    ]
