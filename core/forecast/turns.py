"""Playing one turn of the rota, and the events of that second, in a sandbox."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from core.forecast.branching import Branch
from core.forecast.sandbox import Sandbox, readable, recasts
from core.forecast.spans import Turn
from core.model.action import Action
from core.model.encounter import Encounter, Watch
from core.model.errors import GaolerError
from core.play.clock import change_watch, commands_of, run_action


def take_turn(draft: Branch, sandbox: Sandbox, turn: Turn) -> bool:
    """Returns whether dice were thrown for anyone but the sandbox's captives."""
    if turn.ended or turn.begun:
        ended, begun, on_watch = (_kept(draft.now, w) for w in (turn.ended, turn.begun, turn.on_watch))
        change_watch(draft, ended, begun, on_watch)
    shared_dice = False
    for number in turn.cues:
        draft.set(watches=draft.now.on_watch)  # taking someone out of the cast reads the rota afresh
        for action in _actions(draft, sandbox, number):
            rolled = len(draft.rollers)
            with suppress(GaolerError):  # as in play, a refused command is skipped
                run_action(draft, action)
            others = not set(action.targets) <= set(sandbox.captives)
            shared_dice |= others and len(draft.rollers) > rolled
    return shared_dice


def _actions(draft: Branch, sandbox: Sandbox, number: int) -> Iterator[Action]:
    """What one cue does. Where the cast may have changed, its commands are read afresh."""
    if not sandbox.cues[number].do:
        yield from sandbox.cues[number].actions
        return
    for command in commands_of(draft, number):
        for action in readable(draft.now, [command]):
            targets = tuple(target for target in action.targets if target not in sandbox.bystanders)
            if recasts(action) or not action.targets:
                yield action
            elif targets:
                yield replace(action, targets=targets)


def _kept(scene: Encounter, watches: tuple[Watch, ...]) -> tuple[Watch, ...]:
    """Those whose keeper no event has removed."""
    return tuple(watch for watch in watches if watch.who in scene.characters)
