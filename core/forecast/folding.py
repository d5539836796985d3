"""Carrying chances through a span of time.

A span's rows are a sparse transition matrix, filled in on demand. A short span's row is walked
second by second. A long span's is the product of its parts', and since like parts are one object,
a year of retries each round costs a few dozen products, as a matrix power does.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush

from core.forecast.chain import Chain, TimesLeft, restored
from core.forecast.spans import Span, Turn
from core.model.times import HOUR, MINUTE

Spread = dict[int, float]  # the chance of each situation
Deadlines = dict[tuple[int, TimesLeft], float]  # the same by shape, with timers counted from the span's start
Gains = dict[tuple[int, int], float]  # the chance of each change in who is loose, by before and after
Rise = tuple[int, Gains]  # those of one second

_NOISE = 1e-14  # what rounding can add to a sum of chances
_NEGLIGIBLE = 1e-17  # dropped in each of a year's minutes, it still comes to less than 1e-11
_STEP = 10  # sums that take as long as one situation's second
_FEW = 16  # with more situations than this, a row for each costs more than going part by part


def carry(chain: Chain, spread: Spread, span: Span) -> Spread:
    """The chance of each situation at the span's end, given those at its start."""
    if len(spread) > _FEW and span.length > max(2 * chain.pace, MINUTE):
        return _by_parts(chain, spread, span)
    after: Spread = defaultdict(float)
    rows, sums = chain.rows[span], 0
    for situation, chance in spread.items():
        if situation in chain.ends:
            after[situation] += chance
        elif chance < _NEGLIGIBLE:
            after[chain.number(chain.end(chain.fate(situation)), ())] += chance
        else:
            row = rows.get(situation) or _row(chain, situation, span)
            sums += len(row)
            for reached, share in row.items():
                after[reached] += chance * share
    chain.spend(sums)
    return after


def has_risen(chain: Chain, before: Spread, after: Spread) -> bool:
    """Whether anyone's chance of being loose has grown between these."""

    def loose(spread: Spread) -> float:
        return math.fsum(chance * chain.fate(each).loose.bit_count() for each, chance in spread.items())

    return before is not after and loose(after) > loose(before) * (1 + _NOISE)


def rises(chain: Chain, spread: Spread, span: Span, start: int) -> Iterator[Rise]:
    """Each second of the span at which someone may get loose."""
    if _is_short(chain, span):
        for offset, gains in _walk(chain, spread, span)[1].items():
            yield start + offset, gains
        return
    for part in span.parts:
        after = carry(chain, spread, part)
        if has_risen(chain, spread, after):
            yield from rises(chain, spread, part, start)
        spread, start = after, start + part.length


def _is_short(chain: Chain, span: Span) -> bool:
    return span.length <= min(max(2 * chain.pace, MINUTE), HOUR)


def _by_parts(chain: Chain, spread: Spread, span: Span) -> Spread:
    for part in span.parts:
        if chain.ends.issuperset(spread):
            break
        spread = carry(chain, spread, part)
    return spread


def _row(chain: Chain, situation: int, span: Span) -> Spread:
    shape, times_left = chain.situations[situation]
    if span.quiet and min(times_left, default=math.inf) > span.length:
        waited = chain.number(shape, tuple([left - span.length for left in times_left]))
        return chain.rows[span].setdefault(situation, {waited: 1.0})
    masked = chain.masked(shape, times_left, span.length, span.eventful)
    if masked != times_left:  # all who wait out the span share one row, however long they have left
        model, row = chain.number(shape, masked), defaultdict[int, float](float)
        for reached, share in (chain.rows[span].get(model) or _row(chain, model, span)).items():
            after, far = chain.situations[reached]
            row[chain.number(after, restored(far, times_left))] += share
        chain.rows[span][situation] = row
        return row
    one = {situation: 1.0}
    found = _walk(chain, one, span)[0] if _is_short(chain, span) else _by_parts(chain, one, span)
    # Rounding in a chance near 1 would double with each product, and swamp a chance near 0.
    whole = math.fsum(found.values())
    chain.rows[span][situation] = {reached: share / whole for reached, share in found.items()}
    return chain.rows[span][situation]


def _walk(chain: Chain, spread: Spread, span: Span) -> tuple[Spread, dict[int, Gains]]:
    """The spread at the span's end, and the chance of getting loose at each second on the way."""
    gains: dict[int, Gains] = defaultdict(lambda: defaultdict(float))
    live = {chain.situations[situation]: chance for situation, chance in spread.items()}
    for end in dict.fromkeys((*span.turns, span.length)):
        live = _walk_to(chain, live, end, span.turns.get(end), gains)
    after = {
        chain.number(shape, tuple(due - span.length for due in dues)): chance
        for (shape, dues), chance in live.items()
    }
    return after, gains


def _walk_to(
    chain: Chain, live: Deadlines, end: int, turn: Turn | None, gains: dict[int, Gains]
) -> Deadlines:
    """From one deadline to the next, merging equal situations, up to a second in which `turn` comes."""
    agenda: dict[int, Deadlines] = {}
    moments: list[int] = []
    done: Deadlines = defaultdict(float)

    def schedule(shape: int, dues: TimesLeft, chance: float) -> None:
        moment = min(dues, default=end + 1)
        if chain.shapes[shape].scene is None or (moment > end and not turn):
            done[shape, dues] += chance
            return
        if (moment := min(moment, end)) not in agenda:
            agenda[moment] = defaultdict(float)
            heappush(moments, moment)
        agenda[moment][shape, dues] += chance

    for situation, chance in live.items():
        schedule(*situation, chance)
    while moments:
        now = heappop(moments)
        chain.spend(_STEP * len(agenda[now]))
        for (shape, dues), chance in agenda.pop(now).items():
            times_left, loose = tuple(due - now for due in dues), chain.shapes[shape].fate.loose
            for share, after, new in chain.second(shape, times_left, turn if now == end else None):
                if (freed := chain.shapes[after].fate.loose) != loose:
                    gains[now][loose, freed] += chance * share
                if now == end:
                    done[after, tuple(now + left for left in new)] += chance * share
                else:
                    schedule(after, tuple(now + left for left in new), chance * share)
    return done
