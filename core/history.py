"""Undo is a list of past states."""

from collections import deque

from msgspec.structs import replace

from core.encounter import Action, Encounter, Entry, Record
from core.engine import Change, Result, apply
from core.errors import Refusal
from core.meter import Progress

DEPTH = 300


def shared_start(old: tuple[Entry, ...], new: tuple[Entry, ...]) -> int:
    """How many lines two logs begin with alike."""
    length = min(len(old), len(new))
    if old[:length] == new[:length]:
        return length
    return next(index for index in range(length) if old[index] != new[index])


class Step(Record, frozen=True):
    """Its states leave off the log lines that they share, or each step would list the whole log."""

    before: Encounter
    after: Encounter
    shared: int
    changes: tuple[Change, ...]
    label: str


class History:
    def __init__(self, encounter: Encounter) -> None:
        self.present = encounter
        self._past: deque[Step] = deque(maxlen=DEPTH)
        self._future: list[Step] = []

    @property
    def undo_label(self) -> str:
        return self._past[-1].label if self._past else ""

    @property
    def redo_label(self) -> str:
        return self._future[-1].label if self._future else ""

    @property
    def can_reroll(self) -> bool:
        """Whether the app threw dice in the last step."""
        if not self._past or not all(isinstance(change, Action) for change in self._past[-1].changes):
            return False
        before, after = self._past[-1].before.characters, self._past[-1].after.characters
        return any(
            who.draws != before[key].draws for key, who in after.items() if who.draws and key in before
        )

    def do(self, *changes: Change, label: str = "", progress: Progress | None = None) -> Result:
        """Apply them, all or none, as one step. With no `label` it is named for the last."""
        encounter = self.present
        news: list[Entry] = []
        for change in changes:
            result = apply(encounter, change, progress)
            encounter = result.encounter
            news += result.news
        if encounter != self.present:
            shared = shared_start(self.present.log, encounter.log)
            before, after = (replace(state, log=state.log[shared:]) for state in (self.present, encounter))
            self._past.append(Step(before, after, shared, changes, label or result.label))
            self._future.clear()
            self.present = encounter
        return replace(result, news=tuple(news))

    def undo(self) -> None:
        step = self._past.pop()
        self._future.append(step)
        self._return_to(step.before, step.shared)

    def redo(self) -> None:
        step = self._future.pop()
        self._past.append(step)
        self._return_to(step.after, step.shared)

    def _return_to(self, state: Encounter, shared: int) -> None:
        self.present = replace(state, log=self.present.log[:shared] + state.log)

    def reroll(self) -> Result:
        """Take the last step again with fresh dice."""
        if not self.can_reroll:
            raise Refusal("The last step threw no dice.")
        changes = self._past[-1].changes
        self.undo()
        return self.do(Action(verb="reroll"), *changes)
