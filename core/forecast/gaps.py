"""The stretches in which the rota has nobody within reach of a captive."""

from collections.abc import Iterator, Sequence
from itertools import islice

from core.forecast.projection import Reading
from core.model.encounter import Character, Encounter, Watch
from core.model.record import Record
from core.rules import rota

_MOST_WEIGHED = 12
_MOST_TURNS = 2000  # a rota that has left no gap in as many turns is taken to have none


class Gap(Record, frozen=True, kw_only=True):
    """A stretch of time with no guard within reach."""

    start: int  # on the encounter's clock
    end: int | None  # None where no watch follows


def watches_over(encounter: Encounter, who: Character) -> list[Watch]:
    """Those within reach, which alone prevent an attempt."""
    return [watch for watch in encounter.watches if watch.reach == "arm" and rota.covers(watch, who)]


def gaps(watches: Sequence[Watch], start: int, end: int) -> Iterator[Gap]:
    """Those that begin in this time. One that is already open counts from `start`."""
    moment: int | None = start
    for _ in range(_MOST_TURNS):
        if moment is None or moment >= end:
            return
        turn = rota.next_turn(watches, moment)
        if not rota.under_way(watches, moment):
            yield Gap(start=moment, end=turn)
        moment = turn


def worst_gap(clock: int, watches: Sequence[Watch], reading: Reading) -> Gap | None:
    """Of the first few that matter, the one in which the chance grows most. None where it grows in none."""
    curve, horizon = reading.curve, reading.projection.horizon
    if not curve.free:
        return None

    def rise(gap: Gap) -> float:
        end = horizon if gap.end is None else min(gap.end - clock, horizon)
        return reading.at(end) - reading.at(gap.start - clock)

    # A gap that closes while the chance is still nil, as when the captive sleeps through it, is no danger.
    risen = next(moment for moment, chance in curve.points if chance)
    nil = clock + (risen - 1 if curve.stepped else curve.latest(risen - 1)[0])
    open_later = (g for g in gaps(watches, clock, clock + horizon) if g.end is None or g.end > nil)
    worst = max(islice(open_later, _MOST_WEIGHED), key=rise, default=None)
    return worst if worst and rise(worst) > 0 else None
