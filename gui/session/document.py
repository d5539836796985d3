"""One open encounter: its history, its file and its recovery copy. Every change goes through here."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from core.model.encounter import Action, Encounter
from core.model.errors import BadInput, GaolerError
from core.model.progress import Progress, stage
from core.play.edits import Restore
from core.play.engine import Change, Result
from core.play.history import History, is_behind
from core.rules.ruleset import SHIPPED
from core.storage import disk
from core.storage.borrowing import Origins, origins_without_file
from core.storage.file import Basis, EncounterFile
from core.storage.recovery import RecoveryCopy
from gui.session import bugs
from gui.session.operations import Cancelled, Operations

T = TypeVar("T")

_RECOVERY_DELAY = 400  # ms; long enough to stay out of the frame that shows a change
RETRY_DELAY = 3000  # ms between tries at a recovery copy that failed
_SETTLING_DELAY = 150  # ms; editors save in several steps


class Document(QObject):
    changed = Signal()  # the encounter is another than before
    opened = Signal()  # it is another encounter altogether; `changed` comes first
    applied = Signal(Result)
    refused = Signal(str)
    saved_state_changed = Signal()
    recovery_failed = Signal(str)
    recovery_kept = Signal()  # for the first time, or after a failure
    reloaded = Signal()
    conflicted = Signal(str)  # the file changed elsewhere, and why it was not reloaded
    file_lost = Signal()
    file_agreed = Signal()  # after either of those, the file holds the window's last save again

    def __init__(self, window: QWidget | None = None) -> None:
        super().__init__(window)
        self.is_open = False
        self.file: EncounterFile | None = None
        self.history = History(Encounter(ruleset=SHIPPED[0]))
        self.operations = Operations(self, window)
        self.operations.ended.connect(self._catch_up)
        self._postponed: list[Callable[[], object]] = []
        self._saved: Encounter | None = self.history.present
        self._untitled_gear = Origins()
        self._file_differs = False  # from what was last loaded or saved
        self._last_seen: str | None = ""  # what the file held when it was last dealt with
        self._recovery = RecoveryCopy()
        self._listen_to_recovery()
        self._recovery_timer = self._single_shot(_RECOVERY_DELAY, self._keep_recovery_copy)
        self._retry_timer = self._single_shot(RETRY_DELAY, self._retry_recovery_copy)
        self.recovery_failed.connect(self._plan_retry)
        self._watch_timer = self._single_shot(_SETTLING_DELAY, self.look_at_file)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self.look_soon)
        self._watcher.directoryChanged.connect(self.look_soon)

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
        return self._file_differs or self.encounter != self._saved

    @property
    def recovery_problem(self) -> str:
        return self._recovery.failure

    @property
    def has_recovery_copy(self) -> bool:
        return self._recovery.kept

    # Changes.

    def do(self, *changes: Change, label: str = "") -> bool:
        """Apply them as one undo step. A refusal, a bug or a cancel changes nothing.

        A change that comes during an operation, such as typing that a timer commits, waits for its end.
        """
        if self.operations.busy:
            self._postponed.append(partial(self.do, *changes, label=label))
            return False
        waits = any(isinstance(change, Action) and change.verb == "wait" for change in changes)
        return self._attempt(
            "Passing time" if waits else label or "Making the change",
            lambda progress: self.history.do(*changes, label=label, progress=progress),
        )

    def reroll(self) -> bool:
        return self._attempt("Rolling again", self.history.reroll)

    def run_operation(self, title: str, operation: Callable[[Progress], T]) -> T | None:
        """Run something that may be long. None if it is cancelled, or after announcing why it failed."""
        try:
            return self.operations.run(title, operation)
        except Cancelled:
            pass
        except GaolerError as error:
            self.refused.emit(str(error))
        except Exception as error:
            self.refused.emit(bugs.report(error))
        return None

    def _attempt(self, title: str, step: Callable[[Progress], Result]) -> bool:
        if (result := self.run_operation(title, step)) is None:
            return False
        self._announce()
        self.applied.emit(result)
        return True

    def _catch_up(self) -> None:
        while self._postponed:
            self._postponed.pop(0)()

    def undo(self) -> None:
        if self.history.undo_label and not self.operations.busy:
            self.history.undo()
            self._announce()

    def redo(self) -> None:
        if self.history.redo_label and not self.operations.busy:
            self.history.redo()
            self._announce()

    def _announce(self) -> None:
        if not self._recovery_timer.isActive():
            self._recovery_timer.start()
        self.changed.emit()
        self.saved_state_changed.emit()

    # The file. The caller has dealt with any unsaved work before another encounter takes its place.

    def start(
        self, encounter: Encounter, file: EncounterFile | None = None, *, unsaved: bool = False
    ) -> None:
        self.is_open, self.file = True, file
        self.history = History(encounter)
        self._saved = None if unsaved else encounter
        self._untitled_gear = Origins() if file else origins_without_file(encounter)
        self._file_differs, self._last_seen = False, file.basis.fingerprint if file else ""
        self._watch()
        self._announce()
        self.opened.emit()

    def save(self, path: Path | None = None, *, overwrite: bool = False) -> None:
        """Raises `ChangedOutside`, `SaveFailed` or `Cancelled`."""
        file, encounter = self.file, self.encounter
        if path:
            file = file.moved_to(path) if file else EncounterFile(path, Basis(gear=self._untitled_gear))
        assert file, "an untitled encounter needs a path"
        self.operations.run(
            f"Saving {file.path.name}",
            lambda progress: file.save(encounter, overwrite=overwrite, progress=progress),
        )
        self.file = file
        self._mark_saved(encounter)

    def reload(self) -> None:
        """Take what the file holds now. What the window had is left to Undo and the earlier saves.

        Raises `BadInput` or `Cancelled`.
        """
        self._take(*self._read_file(keep_present=lambda _: True))

    def _read_file(self, keep_present: Callable[[Encounter], bool]) -> tuple[Encounter, Basis]:
        """`keep_present` tells from what was read whether the window's encounter joins the earlier saves."""
        assert self.file
        old, fresh = self.file, EncounterFile(self.file.path)

        def read(progress: Progress) -> Encounter:
            loaded = fresh.load(stage(progress, 0, 0.5))
            if keep_present(loaded):
                old.keep_as_backup(self.encounter, stage(progress, 0.5, 1))
            return loaded

        return self.operations.run(f"Loading {old.path.name}", read), fresh.basis

    def _take(self, loaded: Encounter, basis: Basis) -> None:
        assert self.file
        self.history.do(Restore(encounter=loaded, label="Reload the file"))
        self.file.basis = basis
        self._mark_saved(self.encounter)
        self._announce()
        self.reloaded.emit()

    def close(self) -> None:
        """The work is saved, or the GM chose to discard it."""
        self.is_open = False
        for timer in (self._recovery_timer, self._retry_timer, self._watch_timer):
            timer.stop()
        self._recovery.discard()
        self._watcher.blockSignals(True)

    def _mark_saved(self, encounter: Encounter) -> None:
        assert self.file
        self._saved, self._file_differs, self._last_seen = encounter, False, self.file.basis.fingerprint
        self._watch()
        self._keep_recovery_copy()
        self.saved_state_changed.emit()
        self.file_agreed.emit()

    # The recovery copy.

    def adopt(self, recovery: RecoveryCopy) -> None:
        """Go on with the copy that an earlier launch left, so that there is never a moment with none."""
        self._recovery.discard()
        self._recovery = recovery
        self._listen_to_recovery()
        self.saved_state_changed.emit()

    def flush_recovery_copy(self) -> None:
        """Write it now and wait for it, since it usually runs a moment behind."""
        if self.is_open:
            self._keep_recovery_copy()
            self._recovery.flush()

    def _listen_to_recovery(self) -> None:
        self._recovery.on_failure = self.recovery_failed.emit
        self._recovery.on_success = self.recovery_kept.emit

    def _keep_recovery_copy(self) -> None:
        self._recovery_timer.stop()
        self._recovery.keep(self.encounter, self.file, unsaved=self.unsaved)

    def _plan_retry(self) -> None:
        if self.is_open:  # word of a failure crosses from another thread, and can come after the close
            self._retry_timer.start()

    def _retry_recovery_copy(self) -> None:
        if self.recovery_problem:
            self._keep_recovery_copy()
            self._plan_retry()

    # Changes made to the file elsewhere.

    def _watch(self) -> None:
        """The folder too, since a safe save replaces the file and so ends a watch on it."""
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if self.path:
            real = Path(os.path.realpath(self.path))
            if readable := [str(path) for path in (real, real.parent) if os.access(path, os.R_OK)]:
                self._watcher.addPaths(readable)

    def look_soon(self) -> None:
        if self.is_open and self.file:
            self._watch_timer.start()

    def check_file(self) -> str | None:
        """Bring `unsaved` up to date with the disk, and return what `EncounterFile.on_disk` found."""
        if not self.file:
            return None
        found = self.file.on_disk()
        if (differs := found != self.file.basis.fingerprint) != self._file_differs:
            self._file_differs = differs
            self._keep_recovery_copy()
            self.saved_state_changed.emit()
        return found

    def look_at_file(self) -> None:
        """Follow a change to the file if that loses nothing, and otherwise say what became of it."""
        if self.operations.busy:
            self.look_soon()
            return
        self._watch()
        if not self.file or (found := self.check_file()) == self._last_seen:
            return
        self._last_seen = found
        if not self._file_differs:
            self.file_agreed.emit()
        elif found is None:
            self.file_lost.emit()
        elif why := self._follow(self.file.path):
            self.conflicted.emit(why)

    def _follow(self, path: Path) -> str:
        """Reload the file, or return why not."""
        unsaved_work = "You have unsaved work here, so it was not reloaded."
        if self.encounter != self._saved:
            return unsaved_work
        if disk.is_special(path):
            return "It is no longer an ordinary file."
        log = self.encounter.log
        try:
            loaded, basis = self._read_file(keep_present=lambda other: other.log[: len(log)] != log)
        except BadInput as error:
            return f"It cannot be read as it stands:\n{error}"
        except Cancelled:
            return "It was not reloaded."
        if self.encounter != self._saved:  # typing was handed over meanwhile
            return unsaved_work
        if is_behind(loaded, self.encounter):
            return "It lacks some of the play in this window, so it was not reloaded."
        self._take(loaded, basis)
        return ""
