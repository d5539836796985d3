"""What the rota and the events do in each second."""

import math
from typing import NamedTuple

from core.model.encounter import Encounter, Watch
from core.model.record import Record
from core.model.times import MINUTE
from core.rules import rota
from core.rules.pace import next_dawn, next_head_count


class Turn(Record, frozen=True, cache_hash=True):
    """A turn of the rota."""

    ended: tuple[Watch, ...]
    begun: tuple[Watch, ...]
    on_watch: tuple[Watch, ...]
    dawn: bool  # when the sentries count heads


class Now(NamedTuple):
    """One second of a calendar."""

    clock: int
    turn: Turn | None
    has_event: bool
    next_scheduled: float  # the next second that has a turn or an event. Never is infinite
    dawn: int  # the end of this night

    @property
    def minute(self) -> tuple[int, float, bool, int]:
        """It is equal for all the seconds in which the same captives would decide the same."""
        return -(-self.clock // MINUTE), self.next_scheduled, self.dawn == self.clock + 1, self.dawn


class Calendar:
    """The seconds of an encounter. It remembers the latest lull, since most seconds have nothing in them."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        self._events = [event for event in encounter.events if event.do]
        self._latest = self._work_out(0)

    def at(self, clock: int) -> Now:
        latest = self._latest
        if latest.clock < clock < min(latest.next_scheduled, latest.dawn - 1):
            return Now(clock, None, False, latest.next_scheduled, latest.dawn)
        if clock != latest.clock:
            self._latest = self._work_out(clock)
        return self._latest

    def _work_out(self, clock: int) -> Now:
        watches = self._encounter.watches
        ended, begun = rota.turning(watches, clock)
        dawn = next_head_count(self._encounter, clock - 1) == clock
        coming = (
            rota.next_turn(watches, clock),
            next_head_count(self._encounter, clock),
            *(rota.next_firing(event, clock) for event in self._events),
        )
        return Now(
            clock=clock,
            turn=Turn(ended, begun, rota.under_way(watches, clock), dawn) if ended or begun or dawn else None,
            has_event=any(rota.next_firing(event, clock - 1) == clock for event in self._events),
            next_scheduled=min((moment for moment in coming if moment is not None), default=math.inf),
            dawn=max(next_dawn(self._encounter, clock), clock + 1),
        )
