"""Skipping a streak of failures, so that a month of retries costs no more than a minute of them.

A captive is cycling once they are seen twice at the start of the same attempt with nothing changed
but one more failure. Whole cycles are then skipped, always leaving one real failure to write the
log line, so the result is exactly that of playing each.
"""

from msgspec.structs import replace

from core.model.encounter import Character
from core.model.timers import Effort, gear_waits, is_of_attempts, moved
from core.play.noticing import STEALTH_DICE
from core.rules.changes.draft import Draft


def _without_times(who: Character) -> Character:
    """All that could make the next attempt differ from the last."""
    timers = tuple(replace(t, began=0, due=0) if isinstance(t, Effort) else t for t in who.timers)
    return replace(who, timers=timers, draws={STEALTH_DICE: who.draws.get(STEALTH_DICE, 0)}, streak=None)


class RetrySkipper:
    """Skips failures within one stretch of time in which no watch turns and no event fires."""

    def __init__(self) -> None:
        self._starts: dict[str, tuple[int, int, Character]] = {}  # clock, misses and timeless
        self._cycles: dict[str, tuple[int, str]] = {}  # length and verb

    def skip(self, draft: Draft, horizon: int) -> None:
        """Move each cycling captive's timers on by whole cycles, stopping short of `horizon`."""
        now = draft.now
        for who in now.characters.values():
            if who.streak:
                self._observe(who, now.clock)
        if not self._cycles:
            return
        horizon = min(horizon, self._first_change(draft))
        if horizon <= now.clock:
            return
        for identifier, (cycle, verb) in self._cycles.items():
            who = draft[identifier]
            latest = max(timer.began for timer in who.timers if is_of_attempts(timer))
            # The real failure must come before the horizon, where another may get the bond off first.
            if (skipped := (horizon - 1 - max(latest, now.clock)) // cycle - 1) > 0:
                self._skip(draft, who, verb, skipped, skipped * cycle)

    def _observe(self, who: Character, clock: int) -> None:
        effort = who.effort
        if not (who.streak and effort and effort.automatic and effort.began == clock):
            return
        timeless, last = _without_times(who), self._starts.get(who.id)
        self._starts[who.id] = (clock, who.streak.misses, timeless)
        if last and last[2] == timeless and (who.id in self._cycles or last[1] + 1 == who.streak.misses):
            self._cycles.setdefault(who.id, (clock - last[0], effort.action.verb))
        else:
            self._cycles.pop(who.id, None)

    def _first_change(self, draft: Draft) -> int:
        """A time up to which nothing happens but the failures of those who cycle."""
        clock, moments = draft.now.clock, []
        for who in draft.now.characters.values():
            others = [t.due for t in who.timers if who.id not in self._cycles or not is_of_attempts(t)]
            moments += others
            if who.id in self._cycles:
                began = [timer.began for timer in who.timers if is_of_attempts(timer)]
                if not (who.streak and began and _unchanged(who, self._starts[who.id][2])):
                    del self._cycles[who.id]
                    return clock
                moments.append(max(clock, *began) + who.streak.left * self._cycles[who.id][0])
        return min(moments)

    @staticmethod
    def _skip(draft: Draft, who: Character, verb: str, count: int, seconds: int) -> None:
        assert who.streak
        draft.change(
            who.id,
            timers=tuple(moved(timer, seconds) if is_of_attempts(timer) else timer for timer in who.timers),
            streak=replace(who.streak, left=who.streak.left - count, misses=who.streak.misses + count),
            draws={**who.draws, verb: who.draws[verb] + count},
        )
        draft.touched.pop(who.id)


def _unchanged(who: Character, timeless: Character) -> bool:
    quiet = who.draws.get(STEALTH_DICE, 0) == timeless.draws[STEALTH_DICE]
    alike = (who.restraints, who.states) == (timeless.restraints, timeless.states)
    return quiet and alike and gear_waits(who.timers) == gear_waits(timeless.timers)
