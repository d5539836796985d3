"""The stretches in which the rota has nobody within reach of a captive."""

from collections.abc import Iterator, Sequence
from itertools import islice

from core import rota
from core.encounter import Character, Encounter, Record, Watch
from core.forecast.prospect import Prospect
from core.times import LONGEST_WAIT

_MOST_WEIGHED = 12
_MOST_TURNS = 2000  # a rota that has left no gap in as many turns is taken to have none


class Gap(Record, frozen=True, kw_only=True):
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


def worst_gap(encounter: Encounter, who: Character, prospect: Prospect) -> Gap | None:
    """Of the first few, the one in which the chance grows most. None where it grows in none."""
    clock, horizon = encounter.clock, prospect.horizon

    def rise(gap: Gap) -> float:
        end = min((gap.end or clock + LONGEST_WAIT) - clock, horizon)
        return prospect.at(end) - prospect.at(gap.start - clock)

    def weighed(start: int) -> list[tuple[float, Gap]]:
        found = islice(gaps(watches_over(encounter, who), start, clock + horizon), _MOST_WEIGHED)
        return [(rise(gap), gap) for gap in found]

    if not prospect.free:
        return None
    # Gaps before the chance first leaves zero, while the captive waits or sleeps, are no danger.
    rising = next(moment for moment, chance in prospect.curve.points if chance)
    quiet = rising - 1 if prospect.curve.stepped else prospect.curve.latest(rising - 1)[0]
    watches = watches_over(encounter, who)
    passed = [gap.start for gap in gaps(watches, clock, clock + quiet + 1)]
    most, gap = max(weighed(passed[-1] if passed else clock), key=lambda pair: pair[0], default=(0.0, None))
    return gap if most > prospect.free * 1e-9 else None
