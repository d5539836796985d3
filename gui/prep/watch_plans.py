"""The watches that the form suggests, and one watch shared out among several."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from core.model.encounter import Encounter, Watch
from core.model.errors import BadInput
from core.model.times import DAY, HOUR, MINUTE
from core.rules import rota

_SHIFT = 4 * HOUR
_BEDTIME, _NIGHT = 22 * HOUR, 8 * HOUR


def next_watch(encounter: Encounter) -> Watch:
    """One like the last, in the first gap, for the unbound captor with the fewest watches."""
    cast, watches, clock = encounter.characters.values(), encounter.watches, encounter.clock
    turns = Counter(watch.who for watch in watches)
    who = min(cast, key=lambda who: (who.absent, who.role != "captor", who.bound, turns[who.id]))
    last = watches[-1] if watches else Watch(who=who.id, start=clock)
    as_near = [watch for watch in rota.stood(encounter) if watch.reach in ("arm", last.reach)]
    start, end = _first_gap(as_near, clock)
    shift = max(last.length or _SHIFT, HOUR) if last.every in (0, DAY) else _SHIFT
    length = shift if end is None else min(end - start, shift)
    every = DAY if any(watch.every == DAY for watch in watches) else 0
    return Watch(who=who.id, start=start, length=min(length, DAY), every=every, reach=last.reach)


def _first_gap(watches: Sequence[Watch], clock: int) -> tuple[int, int | None]:
    """When nobody is first on watch, and until when. With no gap in the coming day, it is from now on."""
    moment: int | None = clock
    while moment is not None and moment < clock + DAY:
        turn = rota.next_turn(watches, moment)
        if not rota.under_way(watches, moment):
            return moment, turn
        moment = turn
    return clock, None


def over_the_night(encounter: Encounter, watch: Watch) -> Watch:
    """The watch moved to the coming night or, once that has fallen, to what is left of it."""
    clock = encounter.clock
    left = (_BEDTIME + _NIGHT - encounter.starts - clock) % DAY or DAY
    length = min(left, _NIGHT)
    return replace(watch, start=clock + left - length, length=length)


def split(watch: Watch, watchers: Sequence[str]) -> tuple[Watch, ...]:
    """An equal turn for each, in this order. They change over on a whole minute where that is fair."""
    count = len(watchers)
    if count == 1:
        return (replace(watch, who=watchers[0]),)
    if watch.length is None:
        raise BadInput("Say when it ends, so that it can be split.")
    if watch.length < count:
        raise BadInput(f"That is too short to split among {count}.")
    step = MINUTE if watch.length >= 10 * MINUTE * count else 1
    edges = [*(watch.length * turn // count // step * step for turn in range(count)), watch.length]
    return tuple(
        replace(watch, who=who, start=watch.start + begins, length=ends - begins)
        for who, (begins, ends) in zip(watchers, pairwise(edges), strict=True)
    )
