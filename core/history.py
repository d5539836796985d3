"""Undo is a list of past states."""

from collections import deque

from msgspec.structs import replace

from core.encounter import Action, Encounter, Entry, Record
from core.engine import Change, Result, apply
from core.errors import Refusal

DEPTH = 300


class Step(Record, frozen=True):
    before: Encounter
    after: Encounter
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

    def do(self, *changes: Change, label: str = "") -> Result:
        """Apply them, all or none, as one step. With no `label` it is named for the last."""
        encounter = self.present
        news: list[Entry] = []
        for change in changes:
            result = apply(encounter, change)
            encounter = result.encounter
            news += result.news
        if encounter != self.present:
            self._past.append(Step(self.present, encounter, changes, label or result.label))
            self._future.clear()
            self.present = encounter
        return replace(result, news=tuple(news))

    def undo(self) -> None:
        self._future.append(self._past.pop())
        self.present = self._future[-1].before

    def redo(self) -> None:
        self._past.append(self._future.pop())
        self.present = self._past[-1].after

    def reroll(self) -> Result:
        """Take the last step again with fresh dice."""
        if not self.can_reroll:
            raise Refusal("The last step threw no dice.")
        changes = self._past[-1].changes
        self.undo()
        return self.do(Action(verb="reroll"), *changes)
