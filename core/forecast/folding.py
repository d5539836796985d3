"""Carrying chances through a span of time.

A span's rows are a sparse transition matrix, filled in on demand. A short span's row is walked
second by second. A long span's is the product of its parts', and since like parts are one object,
a year of retries each round costs a few dozen products, as a matrix power does.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush

from core.forecast.chain import LOOSE, LOST, Chain, TimesLeft, restored
from core.forecast.spans import Span, Turn
from core.model.times import HOUR, MINUTE

Spread = dict[int, float]  # the chance of each situation
Deadlines = dict[tuple[int, TimesLeft], float]  # the same by shape, with timers counted from the span's start

_NEGLIGIBLE = 1e-17  # dropped in each of a year's minutes, it still comes to less than 1e-11
_FEW = 16  # with more situations than this, a row for each costs more than going part by part


def carry(chain: Chain, spread: Spread, span: Span) -> Spread:
    """The chance of each situation at the span's end, given those at its start."""
    if len(spread) > _FEW and span.length > max(2 * chain.pace, MINUTE):
        return _by_parts(chain, spread, span)
    chain.pulse()
    after: Spread = defaultdict(float)
    rows = span.rows
    for situation, chance in spread.items():
        if situation <= LOST:
            after[situation] += chance
        elif chance < _NEGLIGIBLE:
            after[LOST] += chance
        else:
            for reached, share in (rows.get(situation) or _row(chain, situation, span)).items():
                after[reached] += chance * share
    return after


def rises(chain: Chain, spread: Spread, span: Span, start: int) -> Iterator[tuple[int, float]]:
    """Each second of the span at which the chance of being loose grows, and what it grows to."""
    loose = spread.get(LOOSE, 0.0)
    if _is_short(chain, span):
        for offset, gain in _walk(chain, spread, span)[1].items():
            loose += gain
            yield start + offset, loose
        return
    for part in span.parts:
        after = carry(chain, spread, part)
        if after.get(LOOSE, 0.0) > spread.get(LOOSE, 0.0):
            yield from rises(chain, spread, part, start)
        spread, start = after, start + part.length


def _is_short(chain: Chain, span: Span) -> bool:
    return span.length <= min(max(2 * chain.pace, MINUTE), HOUR)


def _by_parts(chain: Chain, spread: Spread, span: Span) -> Spread:
    for part in span.parts:
        if all(situation <= LOST for situation in spread):
            break
        spread = carry(chain, spread, part)
    return spread


def _row(chain: Chain, situation: int, span: Span) -> Spread:
    shape, times_left = chain.situations[situation]
    masked = chain.masked(shape, times_left, span.length, span.eventful)
    if masked != times_left:  # all who wait out the span share one row, however long they have left
        model, row = chain.number(shape, masked), defaultdict[int, float](float)
        for reached, share in (span.rows.get(model) or _row(chain, model, span)).items():
            after, far = chain.situations[reached]
            row[chain.number(after, restored(far, times_left))] += share
        span.rows[situation] = row
        return row
    one = {situation: 1.0}
    found = _walk(chain, one, span)[0] if _is_short(chain, span) else _by_parts(chain, one, span)
    # Rounding in a chance near 1 would double with each product, and swamp a chance near 0.
    whole = math.fsum(found.values())
    span.rows[situation] = {reached: share / whole for reached, share in found.items()}
    return span.rows[situation]


def _walk(chain: Chain, spread: Spread, span: Span) -> tuple[Spread, dict[int, float]]:
    """The spread at the span's end, and the chance of getting loose at each second on the way."""
    gains: dict[int, float] = defaultdict(float)
    live = {chain.situations[situation]: chance for situation, chance in spread.items()}
    for end in dict.fromkeys((*span.turns, span.length)):
        live = _walk_to(chain, live, end, span.turns.get(end), gains)
    after = {
        chain.number(shape, tuple(due - span.length for due in dues)): chance
        for (shape, dues), chance in live.items()
    }
    return after, gains


def _walk_to(
    chain: Chain, live: Deadlines, end: int, turn: Turn | None, gains: dict[int, float]
) -> Deadlines:
    """From one deadline to the next, merging equal situations, up to a second in which `turn` comes."""
    agenda: dict[int, Deadlines] = {}
    moments: list[int] = []
    done: Deadlines = defaultdict(float)

    def schedule(shape: int, dues: TimesLeft, chance: float) -> None:
        moment = min(dues, default=end + 1)
        if shape <= LOST or (moment > end and not turn):
            done[shape, dues] += chance
            return
        if (moment := min(moment, end)) not in agenda:
            agenda[moment] = defaultdict(float)
            heappush(moments, moment)
        agenda[moment][shape, dues] += chance

    for situation, chance in live.items():
        schedule(*situation, chance)
    while moments:
        chain.pulse()
        now = heappop(moments)
        for (shape, dues), chance in agenda.pop(now).items():
            times_left = tuple(due - now for due in dues)
            for share, after, new in chain.second(shape, times_left, turn if now == end else None):
                if after == LOOSE:
                    gains[now] += chance * share
                if now == end:
                    done[after, tuple(now + left for left in new)] += chance * share
                else:
                    schedule(after, tuple(now + left for left in new), chance * share)
    return done
