"""Leaping over a run of failures, so that a month of retries costs no more than a minute of them.

A captive is cycling once they are seen twice at the start of the same attempt with nothing changed
but one more failure. Whole cycles are then skipped, always leaving one real failure to write the
log line, so the result is exactly that of playing each.
"""

from msgspec.structs import replace

from core.model.encounter import Character, Timer
from core.rules.draft import Draft

_CYCLIC = ("effort", "retry")


def _essence(who: Character) -> Character:
    """All that could make the next attempt differ from the last."""
    timers = tuple(replace(t, began=0, due=0) if t.kind == "effort" else t for t in who.timers)
    return replace(who, timers=timers, draws={}, run=None)


class RetrySkipper:
    """Good for one stretch in which no watch turns and no event fires."""

    def __init__(self) -> None:
        self._starts: dict[str, tuple[int, int, Character]] = {}  # clock, misses and essence
        self._cycles: dict[str, tuple[int, str]] = {}  # length and verb

    def skip(self, draft: Draft, horizon: int) -> None:
        now = draft.now
        for who in now.characters.values():
            if who.run:
                self._observe(who, now.clock)
        if not self._cycles:
            return
        horizon = min(horizon, self._first_change(draft))
        if horizon <= now.clock:
            return
        for identifier, (cycle, verb) in self._cycles.items():
            who = draft[identifier]
            latest = max(timer.began for timer in who.timers if timer.kind in _CYCLIC)
            if (skipped := (horizon - max(latest, now.clock)) // cycle - 1) > 0:
                self._skip(draft, who, verb, skipped, skipped * cycle)

    def _observe(self, who: Character, clock: int) -> None:
        effort = who.timer("effort")
        if not (who.run and effort and effort.action and effort.unbidden and effort.began == clock):
            return
        essence, last = _essence(who), self._starts.get(who.id)
        self._starts[who.id] = (clock, who.run.misses, essence)
        if last and last[2] == essence and (who.id in self._cycles or last[1] + 1 == who.run.misses):
            self._cycles.setdefault(who.id, (clock - last[0], effort.action.verb))
        else:
            self._cycles.pop(who.id, None)

    def _first_change(self, draft: Draft) -> int:
        """A time up to which nothing happens but the failures of those who cycle."""
        clock, moments = draft.now.clock, []
        for who in draft.now.characters.values():
            others = [t.due for t in who.timers if who.id not in self._cycles or t.kind not in _CYCLIC]
            moments += others
            if who.id in self._cycles:
                began = [timer.began for timer in who.timers if timer.kind in _CYCLIC]
                if not (who.run and began and _unchanged(who, self._starts[who.id][2])):
                    del self._cycles[who.id]
                    return clock
                moments.append(max(clock, *began) + who.run.left * self._cycles[who.id][0])
        return min(moments)

    @staticmethod
    def _skip(draft: Draft, who: Character, verb: str, count: int, seconds: int) -> None:
        def later(timer: Timer) -> Timer:
            cyclic = timer.kind in _CYCLIC
            return replace(timer, began=timer.began + seconds, due=timer.due + seconds) if cyclic else timer

        assert who.run
        draft.change(
            who.id,
            timers=tuple(map(later, who.timers)),
            run=replace(who.run, left=who.run.left - count, misses=who.run.misses + count),
            draws={**who.draws, verb: who.draws[verb] + count},
        )
        draft.touched.pop(who.id)


def _unchanged(who: Character, essence: Character) -> bool:
    return (who.restraints, who.states) == (essence.restraints, essence.states)
