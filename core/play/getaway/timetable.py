"""What captives know of the watches to come."""

import math
from collections.abc import Sequence
from functools import cached_property

from core.model.encounter import Encounter, Watch
from core.model.record import Record
from core.model.times import MINUTE
from core.rules import rota
from core.rules.contests import noticing_contest, standing_figure
from core.rules.guarding import can_be_sentry, can_keep_watch
from core.rules.pace import next_dawn

_WORTH_WAITING_FOR = 10 * MINUTE
_UNWATCHED, _GUARDED = -math.inf, math.inf


class Stretch(Record, frozen=True, kw_only=True):
    """The present stretch of the rota over one captive, in which the same people watch."""

    ends: float  # infinite where the rota never turns again
    next_watch: float  # when the next begins. Infinite where none will
    better: int | None  # when the first better stretch begins, if one does before dawn


class Timetable:
    """Looks ahead in an encounter's rota. Its watchers are taken to stay as fit as they are now."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        self._known: dict[tuple[int, ...], tuple[range, Stretch]] = {}

    def stretch(self, numbers: tuple[int, ...], clock: int) -> Stretch:
        """Return the stretch at this moment, for a captive who is under the watches with these numbers."""
        known = self._known.get(numbers)
        if known is None or clock not in known[0]:
            watches = [
                watch for number in numbers if (watch := self._encounter.watches[number]) in self._closeness
            ]
            dawn = next_dawn(self._encounter, clock + 1)
            starts = (rota.next_start(watch, clock) for watch in watches)
            stretch = Stretch(
                ends=rota.next_turn(watches, clock) or math.inf,
                next_watch=min((start for start in starts if start is not None), default=math.inf),
                better=self._better(watches, clock, dawn),
            )
            known = self._known[numbers] = range(clock, int(min(stretch.ends, dawn))), stretch
        return known[1]

    @cached_property
    def _closeness(self) -> dict[Watch, float]:
        """How hard each watch is to get past, of those whose keepers are fit to stand them."""
        encounter, contest, found = self._encounter, noticing_contest(self._encounter), dict[Watch, float]()
        for watch in encounter.watches:
            keeper = encounter.characters[watch.who]
            if watch.reach == "arm" and can_keep_watch(encounter, keeper):
                found[watch] = _GUARDED
            elif watch.reach == "sight" and can_be_sentry(encounter, keeper):
                found[watch] = standing_figure(encounter, contest, keeper) + watch.bonus if contest else 0
        return found

    def _better(self, watches: Sequence[Watch], clock: int, dawn: int) -> int | None:
        def closeness_at(moment: int) -> float:
            return max(map(self._closeness.__getitem__, rota.under_way(watches, moment)), default=_UNWATCHED)

        present, since = closeness_at(clock), None
        moment = rota.next_turn(watches, clock)
        while moment is not None and (moment if since is None else since) < dawn:
            after = rota.next_turn(watches, moment)
            if closeness_at(moment) >= present:
                since = None
            else:
                since = moment if since is None else since
                if after is None or after - since >= _WORTH_WAITING_FOR:
                    return since
            moment = after
        return None
