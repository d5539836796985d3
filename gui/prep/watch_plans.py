"""The watch that the form suggests."""

from collections import Counter
from collections.abc import Sequence

from core.model.encounter import Encounter, Watch
from core.model.times import DAY, HOUR
from core.rules import rota

_SHIFT = 4 * HOUR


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
