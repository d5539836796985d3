"""One open encounter: its history, its file and its recovery copy. Every change goes through here."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from core.edits import Restore
from core.encounter import Encounter
from core.engine import Change, Result
from core.errors import BadInput, GaolerError
from core.history import History
from core.ruleset import SHIPPED
from core.storage.file import EncounterFile
from core.storage.recovery import RecoveryCopy
from gui import faults

_RECOVERY_DELAY = 400  # ms; long enough to stay out of the frame that shows a change
_SETTLING_DELAY = 150  # ms; editors save in several steps


class Document(QObject):
    changed = Signal()  # the encounter is another than before
    opened = Signal()  # it is another scene altogether; `changed` comes first
    applied = Signal(Result)
    refused = Signal(str)
    saved_state_changed = Signal()
    recovery_failed = Signal(str)
    reloaded = Signal()
    conflicted = Signal(str)  # the file changed elsewhere, and why it was not reloaded

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.is_open = False
        self.file: EncounterFile | None = None
        self.history = History(Encounter(ruleset=SHIPPED[0]))
        self._saved: Encounter | None = self.history.present
        self._recovery = RecoveryCopy(self.recovery_failed.emit)
        self._recovery_timer = self._single_shot(_RECOVERY_DELAY, self._keep_recovery_copy)
        self._watch_timer = self._single_shot(_SETTLING_DELAY, self._look_at_file)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self._file_touched)
        self._watcher.directoryChanged.connect(self._file_touched)

    def _single_shot(self, interval: int, slot: Callable[[], None]) -> QTimer:
        timer = QTimer(self)
        timer.setSingleShot(True)
        timer.setInterval(interval)
        timer.timeout.connect(slot)
        return timer

    @property
    def encounter(self) -> Encounter:
        return self.history.present

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def name(self) -> str:
        return self.encounter.title or (self.path.stem if self.path else "Untitled")

    @property
    def unsaved(self) -> bool:
        return self.encounter != self._saved

    @property
    def recovery_problem(self) -> str:
        return self._recovery.failure

    # Changes.

    def do(self, *changes: Change, label: str = "") -> bool:
        """Apply them as one undo step. A refusal, or a bug, is announced and changes nothing."""
        return self._attempt(lambda: self.history.do(*changes, label=label))

    def reroll(self) -> bool:
        return self._attempt(self.history.reroll)

    def _attempt(self, step: Callable[[], Result]) -> bool:
        try:
            result = step()
        except GaolerError as error:
            self.refused.emit(str(error))
            return False
        except Exception as error:
            self.refused.emit(faults.report(error))
            return False
        self._announce()
        self.applied.emit(result)
        return True

    def undo(self) -> None:
        if self.history.undo_label:
            self.history.undo()
            self._announce()

    def redo(self) -> None:
        if self.history.redo_label:
            self.history.redo()
            self._announce()

    def _announce(self) -> None:
        if not self._recovery_timer.isActive():
            self._recovery_timer.start()
        self.changed.emit()
        self.saved_state_changed.emit()

    # The file. The caller has dealt with any unsaved work before another scene takes its place.

    def start(
        self, encounter: Encounter, file: EncounterFile | None = None, *, unsaved: bool = False
    ) -> None:
        self.is_open, self.file = True, file
        self.history = History(encounter)
        self._saved = None if unsaved else encounter
        self._watch()
        self._announce()
        self.opened.emit()

    def adopt(self, recovery: RecoveryCopy) -> None:
        """Go on with the copy that an earlier launch left, so that there is never a moment with none."""
        self._recovery.discard()
        self._recovery = recovery
        recovery.on_failure = self.recovery_failed.emit

    def save(self, path: Path | None = None, *, overwrite: bool = False) -> None:
        """Raises `ChangedOutside` or `SaveFailed`."""
        file = self.file
        if path:
            file = file.moved_to(path) if file else EncounterFile(path)
        assert file, "an untitled encounter needs a path"
        file.save(self.encounter, overwrite=overwrite)
        self.file = file
        self._mark_saved()

    def reload(self) -> None:
        """Take what the file holds now. Undo brings back what the window had. Raises `BadInput`."""
        assert self.file
        self.history.do(Restore(encounter=self.file.load(), label="Reload the file"))
        self._mark_saved()
        self._announce()
        self.reloaded.emit()

    def close(self) -> None:
        """The work is saved, or the GM chose to discard it."""
        self._recovery_timer.stop()
        self._watch_timer.stop()
        self._recovery.discard()
        self._watcher.blockSignals(True)

    def _mark_saved(self) -> None:
        self._saved = self.encounter
        self._watch()
        self._keep_recovery_copy()
        self.saved_state_changed.emit()

    def _keep_recovery_copy(self) -> None:
        self._recovery_timer.stop()
        self._recovery.keep(self.encounter, self.file, unsaved=self.unsaved)

    def _watch(self) -> None:
        """The folder too, since a safe save replaces the file and so ends a watch on it."""
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if self.path:
            real = self.path.resolve()
            if existing := [str(path) for path in (real, real.parent) if path.exists()]:
                self._watcher.addPaths(existing)

    def _file_touched(self) -> None:
        self._watch_timer.start()

    def _look_at_file(self) -> None:
        self._watch()
        if not (self.file and self.file.changed_outside()):
            return
        if self.unsaved:
            self.conflicted.emit("You have unsaved work here, so it was not reloaded.")
            return
        try:
            self.reload()
        except BadInput as error:
            self.conflicted.emit(f"It cannot be read as it stands:\n{error}")
