"""Skipping whole rounds of a repeating rota, so that a year of patrols costs no more than a day of them.

Once the encounter is seen twice at the same point of the rota, with nothing changed but more failed
attempts, it will go on repeating. One real cycle is always left to write the log, so the result is
exactly that of playing each.
"""

import math
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from core.model.encounter import Character, Encounter, Watch
from core.model.timers import moved
from core.rules import rota
from core.rules.draft import Draft


class RotaSkipper:
    """Finds a cycle as Brent's method does: it keeps one earlier state, for twice as long each time."""

    def __init__(self, watches: Sequence[Watch]) -> None:
        self._period = math.lcm(*(watch.every for watch in watches if watch.every))
        self._repeats = any(watch.every for watch in watches)
        self._earlier: Encounter | None = None
        self._lines = 0  # how many had been logged by then
        self._patience = 1  # for how many periods it is kept

    def skip(self, draft: Draft, until: int) -> None:
        """To be called after each turn of the rota."""
        if not self._repeats:
            return
        earlier, now = self._earlier, draft.now
        if earlier is None or _next_one_off(earlier, until) <= now.clock:
            self._keep(draft, patience=1)
            return
        length = now.clock - earlier.clock
        if length % self._period:
            return
        if self._lines == len(draft.news) and (cycles := _cycles_ahead(earlier, now, until)) is not None:
            if cycles > 1:
                _skip(draft, earlier, cycles - 1)
            self._keep(draft, patience=1)
        elif length >= self._patience * self._period:
            self._keep(draft, patience=2 * self._patience)

    def _keep(self, draft: Draft, patience: int) -> None:
        self._earlier, self._lines, self._patience = draft.now, len(draft.news), patience


def _next_one_off(encounter: Encounter, until: int) -> int:
    """When something next happens that is no part of the rota's repeating pattern."""

    def moments() -> Iterator[int | None]:
        for event in encounter.events:
            yield rota.next_firing(event, encounter.clock)
        for watch in encounter.watches:
            yield rota.next_turn([replace(watch, every=0)], encounter.clock)

    return min((until, *(moment for moment in moments() if moment is not None)))


def _cycles_ahead(earlier: Encounter, now: Encounter, until: int) -> int | None:
    """How many more times the time since `earlier` is sure to repeat. None if it was no repeat."""
    length = now.clock - earlier.clock
    if earlier.cells != now.cells:
        return None
    end, most = _next_one_off(now, until), until
    for key, who in now.characters.items():
        before = earlier.characters.get(key)
        if before is None or not _is_repeat(before, who, length):
            return None
        end = min((end, *(timer.due for timer in who.timers if timer in before.timers)))
        if who.streak and (misses := _misses(before, who)):
            most = min(most, who.streak.left // misses)
    return min(most, (end - 1 - now.clock) // length)


def _misses(before: Character, who: Character) -> int:
    return who.streak.misses - before.streak.misses if who.streak and before.streak else 0


def _is_repeat(before: Character, who: Character, length: int) -> bool:
    """Whether each timer has stood still or come round again, and every die was a miss in one streak."""
    if before is who:
        return True
    timers = tuple(timer if timer in before.timers else moved(timer, -length) for timer in who.timers)
    same_streak = (who.streak and who.streak.chance) == (before.streak and before.streak.chance)
    thrown = sum(who.draws.values()) - sum(before.draws.values())
    rewound = replace(who, timers=timers, streak=before.streak, draws=before.draws)
    return same_streak and thrown == _misses(before, who) and rewound == before


def _skip(draft: Draft, earlier: Encounter, cycles: int) -> None:
    seconds = cycles * (draft.now.clock - earlier.clock)

    def moved_on(before: Character, who: Character) -> Character:
        misses = cycles * _misses(before, who)
        return replace(
            who,
            timers=tuple(timer if timer in before.timers else moved(timer, seconds) for timer in who.timers),
            streak=who.streak
            and replace(who.streak, left=who.streak.left - misses, misses=who.streak.misses + misses),
            draws={verb: n + cycles * (n - before.draws.get(verb, 0)) for verb, n in who.draws.items()},
        )

    cast = {key: moved_on(earlier.characters[key], who) for key, who in draft.now.characters.items()}
    draft.set(clock=draft.now.clock + seconds, characters=cast)
