"""A sandbox as a Markov chain. Each kind of second is played once, by `core.play.clock`, and remembered.

A situation is a shape and the time left on its timers. A shape is the sandbox with no deadlines. To
play a second, each timer that is not due gets a deadline so far off that it can be told again in the
result. So one playing serves for any time left, and all the rest is arithmetic on whole seconds.
"""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from core.forecast.branching import Branch, branches
from core.forecast.sandbox import Sandbox, stripped
from core.forecast.spans import Turn, timeless
from core.forecast.turns import take_turn
from core.model.encounter import Encounter
from core.model.errors import Refusal
from core.model.record import Record
from core.model.timers import is_of_attempts
from core.model.values import Value
from core.play.automatic import Intentions, is_left_alone, start_attempts
from core.play.clock import run_timers

TimesLeft = tuple[int, ...]  # the seconds left on each timer, in the order of the cast
Result = tuple[float, int, TimesLeft]  # a chance, a shape and its timers

# Two ends, each both a shape and a situation. The second is for one who has left the encounter, and
# for chances too small to follow.
LOOSE, LOST = 0, 1
MOST_PLAYS = 20_000
_FAR = 2**40


class TooManyOutcomes(Refusal):
    """There are more situations than can be followed."""


class _Options(dict[str, Value]):
    """House rules that note which of them are read."""

    def __init__(self, options: Iterable[tuple[str, Value]], read: set[str]) -> None:
        super().__init__(options)
        self._read = read

    def get(self, key: str, default: Any = None, /) -> Any:
        self._read.add(key)
        return super().get(key, default)


class _Shape(Record, frozen=True):
    scene: Encounter
    attempt: tuple[
        bool, ...
    ]  # for each timer, whether it is an effort or a retry wait, whose time left no rule reads


def restored(times_left: TimesLeft, before: TimesLeft) -> TimesLeft:
    """Put the true time left, from `before`, back into the timers that `Chain.masked` set far off."""
    found = []
    for left in times_left:
        mark = (left + _FAR // 2) // _FAR
        found.append(left + before[mark - 1] - mark * _FAR if mark else left)
    return tuple(found)


class Chain:
    """The situations of one sandbox, numbered as they are met, and where each second leads from them."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.situations: list[tuple[int, TimesLeft]] = [(LOOSE, ()), (LOST, ())]
        self.pulse: Callable[[], None] = lambda: None
        self.plays = 0
        self.most_plays = MOST_PLAYS
        # What was seen on the way.
        self.pace = 0  # the longest attempt, or wait between two
        self.unattended = False
        self.shared_dice = False  # a roll for someone else, which other captives' chances may rest on too
        self.options_read: set[str] = set()
        self._sandbox = sandbox
        self._intentions = Intentions()
        self._numbers = {situation: number for number, situation in enumerate(self.situations)}
        self._shapes = [_Shape(sandbox.scene, ())] * 2
        self._shape_numbers: dict[bytes, int] = {}
        self._played: dict[tuple[int, TimesLeft, Turn | None], list[Result]] = {}

    def start(self) -> tuple[int, TimesLeft]:
        scene = self._sandbox.scene
        return self._split(replace(scene, on_watch=timeless(scene.on_watch)))

    def number(self, shape: int, times_left: TimesLeft) -> int:
        situation = (shape, times_left)
        if situation not in self._numbers:
            self._numbers[situation] = len(self.situations)
            self.situations.append(situation)
        return self._numbers[situation]

    def masked(self, shape: int, times_left: TimesLeft, within: int, eventful: bool) -> TimesLeft:
        """With each timer set far off whose time left cannot matter for the next `within` seconds."""
        timers = list(zip(times_left, self._shapes[shape].attempt, strict=True))
        # A command may weigh what is left of a state, as a second dose does.
        weighed = eventful or any(left <= within and not attempt for left, attempt in timers)
        return tuple(
            left if left <= within or (weighed and not attempt and left < _FAR // 2) else mark * _FAR
            for mark, (left, attempt) in enumerate(timers, 1)
        )

    def second(self, shape: int, times_left: TimesLeft, turn: Turn | None) -> list[Result]:
        """Where one second leads, in which the timers with no time left fall due."""
        key = (shape, self.masked(shape, times_left, 0, bool(turn and turn.cues)), turn)
        if key not in self._played:
            self._played[key] = self._play(*key)
        return [(chance, after, restored(new, times_left)) for chance, after, new in self._played[key]]

    def _play(self, shape: int, times_left: TimesLeft, turn: Turn | None) -> list[Result]:
        scene, dues = self._shapes[shape].scene, iter(times_left)
        cast = {
            key: replace(who, timers=tuple(replace(timer, due=next(dues)) for timer in who.timers))
            for key, who in scene.characters.items()
        }
        chances: dict[tuple[int, TimesLeft], float] = {}
        for branch in branches(replace(scene, characters=cast), lambda draft: self._step(draft, turn)):
            self.pulse()
            self.plays += len(self._sandbox.captives)
            if self.plays > self.most_plays:
                raise TooManyOutcomes(
                    "The prepared events lead to too many different situations to follow. Look less far "
                    "ahead, or settle their dice with roll= or result=."
                )
            after = self._ending(branch.now) or self._split(branch.now)
            chances[after] = chances.get(after, 0.0) + branch.chance
        return [(chance, *after) for after, chance in chances.items()]

    def _step(self, draft: Branch, turn: Turn | None) -> None:
        """One second, in the order of `core.play.clock.pass_time`."""
        captives, options = self._sandbox.captives, draft.now.options
        draft.set(options=(noting := _Options(options.items(), self.options_read)))
        run_timers(draft)
        draft.set(options=options if draft.now.options is noting else draft.now.options)
        self.shared_dice |= any(roller not in captives for roller in draft.rollers)
        if turn:
            self.shared_dice |= take_turn(draft, self._sandbox, turn)
        cast = draft.now.characters
        draft.set(characters={key: stripped(who, tries=key in captives) for key, who in cast.items()})
        self.unattended |= any(is_left_alone(draft.now, draft[key]) for key in captives if key in cast)
        start_attempts(draft, self._intentions)

    def _ending(self, scene: Encounter) -> tuple[int, TimesLeft] | None:
        present = [scene.characters[key] for key in self._sandbox.captives if key in scene.characters]
        if not present:
            return LOST, ()
        return None if not any(map(scene.is_loose, present)) else (LOOSE, ())

    def _split(self, scene: Encounter) -> tuple[int, TimesLeft]:
        timers = [timer for who in scene.characters.values() for timer in who.timers]
        cast = {
            key: replace(who, timers=tuple(replace(timer, due=0) for timer in who.timers))
            for key, who in scene.characters.items()
        }
        scene = replace(scene, characters=cast, watches=(), prompts=(), seed=0)
        number = self._shape_numbers.setdefault(
            msgspec.msgpack.encode(scene, order="sorted"), len(self._shapes)
        )
        if number == len(self._shapes):
            self._shapes.append(_Shape(scene, tuple(map(is_of_attempts, timers))))
        self.pace = max((self.pace, *(t.due for t in timers if is_of_attempts(t) and t.due < _FAR // 2)))
        return number, tuple(max(timer.due, 0) for timer in timers)
