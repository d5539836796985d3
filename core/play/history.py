"""Undo is a list of past states."""

from collections import deque
from collections.abc import Iterator

from msgspec.structs import replace

from core.model.action import Action
from core.model.encounter import Encounter, Entry
from core.model.errors import Refusal
from core.model.progress import Progress, each_stage, unwatched
from core.model.record import Record
from core.play.engine import Change, Result, apply
from core.play.getaway.intentions import Intentions

DEPTH = 300


def shared_start(old: tuple[Entry, ...], new: tuple[Entry, ...]) -> int:
    """Return how many lines two logs begin with alike."""
    length = start = min(len(old), len(new))
    while old[:start] != new[:start]:  # a change is near the end, so it is sought from there
        start = max(start - 8 * (length - start + 1), 0)
    return next((index for index in range(start, length) if old[index] != new[index]), length)


def is_behind(other: Encounter, played: Encounter) -> bool:
    """Whether `other` has seen less play, by its clock or by its log."""
    return other.clock < played.clock or len(other.log) < len(played.log)


class Step(Record, frozen=True):
    """One step to undo. Its two states leave off their first `shared` log lines, to save memory."""

    before: Encounter
    after: Encounter
    shared: int
    changes: tuple[Change, ...]
    label: str


class History:
    """The present encounter, with the steps that lead back from it and forward again."""

    def __init__(self, encounter: Encounter) -> None:
        self.present = encounter
        self.intentions = Intentions()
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

    def actions(self) -> Iterator[Action]:
        """Yield the actions that can be undone, the latest first."""
        for step in reversed(self._past):
            yield from (change for change in reversed(step.changes) if isinstance(change, Action))

    def do(self, *changes: Change, label: str = "", progress: Progress = unwatched) -> Result:
        """Apply the changes, all or none, as one step. With no `label` it is named for the last."""
        result = _applied(self.present, changes, progress, self.intentions)
        self._record(result.encounter, changes, label or result.label)
        return result

    def _record(self, encounter: Encounter, changes: tuple[Change, ...], label: str) -> None:
        if encounter != self.present:
            shared = shared_start(self.present.log, encounter.log)
            before, after = (replace(state, log=state.log[shared:]) for state in (self.present, encounter))
            self._past.append(Step(before, after, shared, changes, label))
            self._future.clear()
            self.present = encounter

    def undo(self) -> None:
        step = self._past.pop()
        self._future.append(step)
        self.present = self._whole(step.before, step.shared)

    def redo(self) -> None:
        step = self._future.pop()
        self._past.append(step)
        self.present = self._whole(step.after, step.shared)

    def _whole(self, state: Encounter, shared: int) -> Encounter:
        return replace(state, log=self.present.log[:shared] + state.log)

    def reroll(self, progress: Progress = unwatched) -> Result:
        """Take the last step again with fresh dice. It stands as it was if that is refused or cancelled."""
        if not self.can_reroll:
            raise Refusal("The last step threw no dice.")
        step = self._past[-1]
        # The seed moves on from the present one, so that each reroll of a step differs from the last.
        before = replace(self._whole(step.before, step.shared), seed=self.present.seed)
        fresh = apply(before, Action(verb="reroll")).encounter
        result = _applied(fresh, step.changes, progress, self.intentions)
        self.undo()
        self._record(result.encounter, step.changes, result.label)
        return result


def _applied(
    encounter: Encounter, changes: tuple[Change, ...], progress: Progress, intentions: Intentions
) -> Result:
    news: list[Entry] = []
    for change, part in each_stage(changes, progress):
        result = apply(encounter, change, part, intentions)
        encounter = result.encounter
        news += result.news
    return replace(result, news=tuple(news))
