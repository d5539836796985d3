"""Skipping streaks of failures, so that a month of retries costs no more than a minute of them.

A scene is cycling once it is seen twice with nothing changed but the time and the count of failures. The
whole cast is compared, since captives aid each other and take turns. Whole cycles are then skipped, always
leaving a real one to write the log, so the result is exactly that of playing each.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from core.model.encounter import Character, Encounter
from core.model.timers import moved
from core.rules.changes.draft import Draft


class RetrySkipper:
    """Skips failures within one stretch of time in which no watch turns and no event fires.

    It finds a cycle by Brent's method: each step is compared with one that is remembered for ever longer.
    """

    def __init__(self) -> None:
        self._earlier: Encounter | None = None
        self._steps, self._patience = 0, 1

    def skip(self, draft: Draft, horizon: int) -> None:
        """Move the timers of a cycling scene on by whole cycles, stopping short of `horizon`."""
        earlier, now = self._earlier, draft.now
        self._steps += 1
        if earlier and _is_repeat(earlier, now):
            if (cycles := min(_cycles_left(earlier, now, horizon)) - 1) > 0:
                self._skip(draft, earlier, cycles)
            self._earlier, self._steps, self._patience = None if cycles > 0 else now, 0, 1
        elif self._steps >= self._patience:
            self._earlier, self._steps, self._patience = now, 0, 2 * self._patience

    @staticmethod
    def _skip(draft: Draft, earlier: Encounter, cycles: int) -> None:
        seconds = cycles * (draft.now.clock - earlier.clock)
        cast = {
            key: _later(earlier.characters[key], draft[key], cycles, seconds) for key in earlier.characters
        }
        draft.set(characters=cast)


def _is_repeat(earlier: Encounter, now: Encounter) -> bool:
    period = now.clock - earlier.clock
    alike = period > 0 and earlier.cells == now.cells and earlier.characters.keys() == now.characters.keys()
    return alike and all(
        _has_only_failed(earlier.characters[k], who, period) for k, who in now.characters.items()
    )


def _failures(before: Character, who: Character) -> int:
    return before.streak.left - who.streak.left if before.streak and who.streak else 0


def _has_only_failed(before: Character, who: Character, period: int) -> bool:
    """Whether each roll since `before` failed in one streak, and each timer has stood or come round."""
    if before is who:
        return True
    rolls = sum(who.draws.values()) - sum(before.draws.values())
    misses = who.streak.misses - before.streak.misses if before.streak and who.streak else 0
    return (
        rolls == misses == _failures(before, who)
        and len(before.timers) == len(who.timers)
        and all(new in (old, moved(old, period)) for old, new in zip(before.timers, who.timers, strict=True))
        and who == replace(before, timers=who.timers, draws=who.draws, streak=who.streak)
    )


def _cycles_left(earlier: Encounter, now: Encounter, horizon: int) -> Iterator[int]:
    """Yield the whole cycles before each thing that would end them: the horizon, a timer or a success."""
    period = now.clock - earlier.clock
    yield (horizon - 1 - now.clock) // period
    for key, who in now.characters.items():
        before = earlier.characters[key]
        yield from ((timer.due - 1 - now.clock) // period for timer in who.timers if timer in before.timers)
        if who.streak and (failures := _failures(before, who)):
            yield who.streak.left // failures


def _later(before: Character, who: Character, cycles: int, seconds: int) -> Character:
    """Return the character as they will be after so many more cycles like the one since `before`."""
    failures = cycles * _failures(before, who)
    streak = who.streak and replace(
        who.streak, left=who.streak.left - failures, misses=who.streak.misses + failures
    )
    return replace(
        who,
        timers=tuple(timer if timer in before.timers else moved(timer, seconds) for timer in who.timers),
        draws={
            verb: count + cycles * (count - before.draws.get(verb, 0)) for verb, count in who.draws.items()
        },
        streak=streak,
    )
