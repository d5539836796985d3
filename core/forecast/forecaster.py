"""The forecast of an encounter: each captive, and the first of them to be loose."""

from collections import Counter, OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import msgspec
from msgspec.structs import replace

from core.forecast import wording
from core.forecast.chain import TooManyOutcomes
from core.forecast.cover import cover_of
from core.forecast.gaps import Gap, worst_gap
from core.forecast.projection import Curve, Projection, either, first_of
from core.forecast.sandbox import Sandbox, Sandboxes
from core.model import times
from core.model.encounter import Encounter, Watch
from core.model.errors import Refusal
from core.model.progress import Progress, each_stage, stage, unwatched
from core.model.record import Record
from core.rules.ruleset import rules_of

_SPARE = 64  # projections kept beside those of the cast, for advice and for undo


class Outlook(Record, frozen=True, kw_only=True):
    """The forecast for one captive."""

    who: str
    curve: Curve
    cover: tuple[Watch, ...]  # when they really have a guard within reach
    gap: Gap | None  # the stretch with no watch that adds most to the chance
    sentence: str
    like: str  # the first captive whose lot is just the same, who may be this one


class Forecast(Record, frozen=True, kw_only=True):
    """The forecast for a group of captives, up to `horizon` seconds from now."""

    horizon: int
    outlooks: tuple[Outlook, ...]
    first: Curve | None  # None where dice that the captives share tangle it past following
    granted: tuple[str, ...]  # what it took for granted


def captives_of(encounter: Encounter) -> list[str]:
    return [who.id for who in encounter.characters.values() if who.role == "captive"]


def _cover(clock: int, projection: Projection) -> tuple[Watch, ...]:
    return tuple(replace(w, start=w.start + clock) for w in cover_of(projection.sandbox, projection.horizon))


class Forecaster:
    """It remembers its work, so asking again after an edit costs only what the edit touched.

    It is for one thread at a time.
    """

    def __init__(self) -> None:
        self._projections: OrderedDict[tuple[bytes, int], Projection] = OrderedDict()
        self._room = _SPARE

    def forecast(
        self,
        encounter: Encounter,
        horizon: int,
        among: Sequence[str] | None = None,
        progress: Progress = unwatched,
    ) -> Forecast:
        """For these captives, or for all. Raises `Refusal` in a game that gives no odds."""
        captives = captives_of(encounter) if among is None else among
        sandboxes = self._sandboxes(encounter, horizon)
        outlooks, projections, alike = [], [], dict[Projection, Outlook]()
        for identifier, part in each_stage(captives, progress):
            who, projection = (
                encounter.characters[identifier],
                self._projection(sandboxes.around([identifier]), horizon, part),
            )
            twin = alike.get(projection)
            cover = twin.cover if twin else _cover(encounter.clock, projection)
            gap = twin.gap if twin else worst_gap(encounter.clock, cover, projection)
            sentence = wording.sentence(encounter, who, projection, cover, gap)
            like = twin.who if twin else identifier
            outlooks.append(
                Outlook(
                    who=identifier, curve=projection.curve, cover=cover, gap=gap, sentence=sentence, like=like
                )
            )
            projections.append(projection)
            alike.setdefault(projection, outlooks[-1])
        first = None
        with suppress(TooManyOutcomes):
            first = first_of(
                self._independent(sandboxes, captives, projections, stage(progress, 1, 1)), horizon
            )
        granted = wording.granted(encounter, captives, alike)
        return Forecast(horizon=horizon, outlooks=tuple(outlooks), first=first, granted=tuple(granted))

    def chance(self, encounter: Encounter, horizon: int, among: Sequence[str], progress: Progress) -> float:
        """The `first.free` of their forecast, without the rest of it."""
        sandboxes = self._sandboxes(encounter, horizon)
        alone = [
            self._projection(sandboxes.around([key]), horizon, part)
            for key, part in each_stage(among, progress)
        ]
        counts = Counter(self._independent(sandboxes, among, alone, progress))
        return either((projection.free, count) for projection, count in counts.items())

    def _sandboxes(self, encounter: Encounter, horizon: int) -> Sandboxes:
        times.within_limit(horizon, "forecast")
        if not rules_of(encounter).tables.odds:
            raise Refusal(wording.no_odds(encounter))
        self._room = len(encounter.characters) + _SPARE
        return Sandboxes(encounter)

    def _independent(
        self, sandboxes: Sandboxes, captives: Sequence[str], alone: list[Projection], progress: Progress
    ) -> list[Projection]:
        """Those whose chances hang on the same dice, as in a dose for their guard, are followed as one."""
        linked = [key for key, projection in zip(captives, alone, strict=True) if projection.shared_dice]
        if len(linked) < 2:
            return alone
        together = self._projection(sandboxes.around(linked), alone[0].horizon, progress)
        return [together, *(projection for projection in alone if not projection.shared_dice)]

    def _projection(self, sandbox: Sandbox, horizon: int, progress: Progress) -> Projection:
        key = (msgspec.msgpack.encode(sandbox), horizon)
        if key not in self._projections:
            self._projections[key] = Projection(sandbox, horizon, progress)
        self._projections.move_to_end(key)
        while len(self._projections) > self._room:
            self._projections.popitem(last=False)
        self._projections[key].chain.pulse = partial(progress, 0)
        return self._projections[key]
