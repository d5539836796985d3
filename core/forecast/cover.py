"""When a captive really has a guard within reach or a sentry in sight, which the rota alone does not say.

A watcher may have been sent away, be out cold or be called off by an event, and a guard may be posted
with no watch at all. So the sandbox is played through with nobody trying to escape, and with each roll
falling its likeliest way, until only the rota is left to matter.
"""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from core.forecast.branching import Branch, ways
from core.forecast.sandbox import Sandbox
from core.forecast.spans import calendar_of, timeless
from core.forecast.turns import take_turn
from core.model.encounter import Character, Encounter, Reach, Watch
from core.model.timers import is_of_attempts
from core.play.clock import next_due, run_timers
from core.rules import rota
from core.rules.ability import can
from core.rules.checks import Check, Outcome
from core.rules.guarding import can_keep_watch, guards, sentries

_MOST_STEPS = 200  # past these, the rota is taken at its word


class _Likeliest(Branch):
    def roll(self, identifier: str, verb: str, check: Check) -> Outcome:
        return max(ways(check), key=lambda way: way[1])[0]


def cover_of(sandbox: Sandbox, captive: str, horizon: int) -> tuple[Watch, ...]:
    """The times at which one of its captives is guarded or in sight, as watches that count from now."""
    calendar = calendar_of(sandbox)
    draft = _Likeliest(_idle(sandbox.scene), ())
    take_turn(draft, sandbox, calendar.opening())
    steps: list[tuple[int, Reach | None]] = []  # each moment, and how they are watched from then on
    while captive in draft.now.characters:
        now = draft.now
        near, far = guards(now, draft[captive]), sentries(now, draft[captive])
        steps.append((now.clock, "arm" if near else "sight" if far else None))
        if len(steps) == _MOST_STEPS or now.clock >= horizon or _is_routine(sandbox, now, draft[captive]):
            return (*_stints(steps), *_from_now_on(sandbox, now, draft[captive]))
        moment, turn = next(calendar.turns(now.clock, horizon), (horizon, None))
        draft.set(clock=max(next_due(now, moment), now.clock + 1))
        run_timers(draft)
        if turn and draft.now.clock == moment:
            take_turn(draft, sandbox, turn)
    return tuple(_stints([*steps, (draft.now.clock, None)]))


def _idle(scene: Encounter) -> Encounter:
    def idle(who: Character) -> Character:
        return replace(who, timers=tuple(t for t in who.timers if not is_of_attempts(t)))

    cast = {key: idle(who) for key, who in scene.characters.items()}
    return replace(scene, characters=cast, on_watch=timeless(scene.on_watch))


def _is_routine(sandbox: Sandbox, scene: Encounter, captive: Character) -> bool:
    """Whether nothing is left that could make their guard differ from the rota."""
    if any(rota.next_firing(cue, scene.clock) is not None for cue in sandbox.cues):
        return False
    if any(who.timers for who in scene.characters.values()):
        return False
    relieved = {captive.guard, *captive.excused, *(who.held_by for who in scene.characters.values())}
    return rota.next_turn([w for w in sandbox.watches if w.who in relieved], scene.clock) is None


def _stints(steps: list[tuple[int, Reach | None]]) -> Iterator[Watch]:
    """The watched stretches up to the last step."""
    changes = [next(alike) for _, alike in groupby(steps, key=lambda step: step[1])]
    ends = [*(moment for moment, _ in changes[1:]), steps[-1][0]]
    for (start, reach), end in zip(changes, ends, strict=True):
        if reach and end > start:
            yield Watch(who="", start=start, length=end - start, reach=reach)


def _from_now_on(sandbox: Sandbox, scene: Encounter, captive: Character) -> Iterator[Watch]:
    """The rest of the rota, for those who are fit to stand it, and any guard who is posted."""
    keepers = {captive.guard, *(w.who for w in sandbox.watches)}
    fit = {who.id for who in map(scene.find, keepers) if who and can_keep_watch(scene, who)}
    clock = scene.clock
    if captive.guard in fit:
        ends = [rota.next_end(watch, clock) for watch in sandbox.watches if watch.who == captive.guard]
        end = min((end for end in ends if end is not None), default=None)
        yield Watch(who="", start=clock, length=end and end - clock)
    if captive.held_by and not captive.timers:
        yield Watch(who="", start=clock)
    for watch in sandbox.watches:
        if not (watch.who in fit and rota.covers(watch, captive)):
            continue
        if watch.reach == "sight" and not can(scene, scene.characters[watch.who], "see"):
            continue
        if rota.under_way([watch], clock) and watch.who not in captive.excused:
            end = rota.next_end(watch, clock)
            yield Watch(who="", start=clock, length=end and end - clock, reach=watch.reach)
        if (start := rota.next_start(watch, clock)) is not None:
            yield Watch(who="", start=start, length=watch.length, every=watch.every, reach=watch.reach)
