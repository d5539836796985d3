"""One open encounter and its history. Every change goes through here."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from core.model.action import Action
from core.model.encounter import Encounter
from core.model.errors import GaolerError
from core.model.progress import Progress
from core.play.edits import Restore
from core.play.engine import Change, Result
from core.play.history import History
from core.rules.ruleset import SHIPPED
from core.storage.file import EncounterFile
from gui.session import bugs
from gui.session.operations import Cancelled, Operations
from gui.session.recovery import RecoveryWriter
from gui.session.storage import DocumentStorage

T = TypeVar("T")


class Document(QObject):
    """Applies changes to an encounter and signals them. `storage` has its file, and `recovery` its copy."""

    changed = Signal()  # the encounter differs from before
    opened = Signal()  # it is another encounter altogether; `changed` comes first
    applied = Signal(Result)
    refused = Signal(str)  # the reason
    saved_state_changed = Signal()  # `name`, `path` or `unsaved` may differ

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.is_open = False
        self.history = History(Encounter(ruleset=SHIPPED[0]))
        self.operations = Operations(self, window)
        self.storage = DocumentStorage(self._present, self._restore, self.operations, self)
        self.recovery = RecoveryWriter(self._present, self.storage, self)
        self._postponed: list[Callable[[], object]] = []
        self.operations.ended.connect(self._apply_postponed)
        self.storage.state_changed.connect(self.recovery.write_now)
        self.storage.state_changed.connect(self.saved_state_changed)
        self.storage.reloaded.connect(self._announce)

    @property
    def encounter(self) -> Encounter:
        return self.history.present

    @property
    def path(self) -> Path | None:
        return self.storage.path

    @property
    def name(self) -> str:
        """The encounter's title, or else its file's name."""
        return self.encounter.title or (self.path.stem if self.path else "Untitled")

    @property
    def unsaved(self) -> bool:
        return self.storage.unsaved

    def start(
        self, encounter: Encounter, file: EncounterFile | None = None, *, unsaved: bool = False
    ) -> None:
        """Replace the encounter and its history. The caller has dealt with any unsaved work."""
        self.is_open = True
        self.history = History(encounter)
        self.storage.attach(file, unsaved=unsaved)
        self._announce()
        self.opened.emit()

    def close(self) -> None:
        """Stop watching the file and delete the recovery copy, once the work is saved or discarded."""
        self.is_open = False
        self.storage.watcher.stop()
        self.recovery.discard()

    def do(self, *changes: Change, label: str = "") -> bool:
        """Apply changes as one undo step. Returns False after a refusal, a bug or a cancel.

        A change that comes during an operation, such as typing that a timer commits, waits for its end.
        """
        if self.operations.busy:
            self._postponed.append(partial(self.do, *changes, label=label))
            return False
        waits = any(isinstance(change, Action) and change.verb == "wait" for change in changes)
        return self._run_step(
            "Passing time" if waits else label or "Making the change",
            lambda progress: self.history.do(*changes, label=label, progress=progress),
        )

    def reroll(self) -> bool:
        """Make the last change again with fresh dice. Returns whether it was."""
        return self._run_step("Rolling again", self.history.reroll)

    def run_operation(self, title: str, operation: Callable[[Progress], T]) -> T | None:
        """Run something that may be long.

        Returns None if it is cancelled, or after signalling why it failed.
        """
        try:
            return self.operations.run(title, operation)
        except Cancelled:
            pass
        except GaolerError as error:
            self.refused.emit(str(error))
        except Exception as error:
            self.refused.emit(bugs.report(error))
        return None

    def _run_step(self, title: str, step: Callable[[Progress], Result]) -> bool:
        if (result := self.run_operation(title, step)) is None:
            return False
        self._announce()
        self.applied.emit(result)
        return True

    def _apply_postponed(self) -> None:
        while self._postponed:
            self._postponed.pop(0)()

    def undo(self) -> None:
        """Take back the last step, unless an operation is running."""
        if self.history.undo_label and not self.operations.busy:
            self.history.undo()
            self._announce()

    def redo(self) -> None:
        """Make the last undone step again, unless an operation is running."""
        if self.history.redo_label and not self.operations.busy:
            self.history.redo()
            self._announce()

    def _announce(self) -> None:
        self.recovery.write_soon()
        self.changed.emit()
        self.saved_state_changed.emit()

    def _present(self) -> Encounter:
        return self.encounter

    def _restore(self, loaded: Encounter) -> None:
        """Make a reloaded file an undo step. It is announced once the storage has marked it as saved."""
        self.history.do(Restore(encounter=loaded, label="Reload the file"))
