"""A document's file: saving it, reloading it, and following what other programs do to it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.model.progress import Progress, stage
from core.play.history import is_behind
from core.storage import disk
from core.storage.borrowing import Origins, origins_without_file
from core.storage.file import Basis, EncounterFile
from gui.session.file_watcher import FileWatcher
from gui.session.operations import Cancelled, Operations

MISSING = "The file was deleted or moved."
EMPTIED = "The file was emptied by another program."
_UNSAVED_WORK = "You have unsaved work here, so it was not reloaded."


class DocumentStorage(QObject):
    """Knows which file an encounter belongs to, and whether the two agree."""

    state_changed = Signal()  # `file` or `unsaved` may differ
    reloaded = Signal()
    conflicted = Signal(str)  # the file changed elsewhere, and why it was not reloaded
    file_lost = Signal(str)  # how: `MISSING` or `EMPTIED`
    file_agreed = Signal()  # after either of those, the file holds the window's last save again

    def __init__(
        self,
        present: Callable[[], Encounter],
        restore: Callable[[Encounter], None],
        operations: Operations,
        parent: QObject,
    ) -> None:
        """Start with no file.

        `present` gives the window's encounter, and `restore` replaces it with one from the file.
        """
        super().__init__(parent)
        self._present = present
        self._restore = restore
        self._operations = operations
        self.file: EncounterFile | None = None
        self._saved: Encounter | None = present()
        self._untitled_gear = Origins()
        self._file_differs = False  # from what was last loaded or saved
        self._last_seen: str | None = ""  # the file's fingerprint when it was last dealt with
        self.watcher = FileWatcher(self)
        self.watcher.touched.connect(self.follow_file)

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def unsaved(self) -> bool:
        """Whether the encounter or the file has changed since the last load or save."""
        return self._file_differs or self._present() != self._saved

    def attach(self, file: EncounterFile | None, *, unsaved: bool) -> None:
        """Begin afresh with the present encounter, which came from this file or from none."""
        self.file = file
        self._saved = None if unsaved else self._present()
        self._untitled_gear = Origins() if file else origins_without_file(self._present())
        self._file_differs, self._last_seen = False, file.basis.fingerprint if file else ""
        self.watcher.watch(self.path)

    def save(self, path: Path | None = None, *, overwrite: bool = False) -> None:
        """Save to `path`, or else to the same file. Raises `ChangedOutside`, `SaveFailed` or `Cancelled`."""
        file, encounter = self.file, self._present()
        if path:
            file = file.moved_to(path) if file else EncounterFile(path, Basis(gear=self._untitled_gear))
        assert file, "an untitled encounter needs a path"
        self._operations.run(
            f"Saving {file.path.name}",
            lambda progress: file.save(encounter, overwrite=overwrite, progress=progress),
        )
        self.file = file
        self._mark_saved(encounter)

    def reload(self) -> None:
        """Load what the file holds now. Undo and the backups keep what the window had.

        Raises `BadInput` or `Cancelled`.
        """
        self._accept(*self._read(needs_backup=lambda _: True))

    def compare_with_disk(self) -> str | None:
        """Bring `unsaved` up to date with the disk, and return what `EncounterFile.on_disk` found."""
        if not self.file:
            return None
        found = self.file.on_disk()
        if (differs := found != self.file.basis.fingerprint) != self._file_differs:
            self._file_differs = differs
            self.state_changed.emit()
        return found

    def follow_file(self) -> None:
        """Reload a changed file if that loses nothing, and otherwise signal what became of it."""
        if self._operations.busy:
            self.watcher.signal_soon()
            return
        self.watcher.watch(self.path)
        if not self.file or (found := self.compare_with_disk()) == self._last_seen:
            return
        self._last_seen = found
        if not self._file_differs:
            self.file_agreed.emit()
        elif found is None:
            self.file_lost.emit(MISSING)
        elif self.file.is_empty():
            self.file_lost.emit(EMPTIED)
        elif why := self._reload_if_safe(self.file.path):
            self.conflicted.emit(why)

    def _reload_if_safe(self, path: Path) -> str | None:
        """Reload the file, or return why not."""
        if self._present() != self._saved:
            return _UNSAVED_WORK
        if disk.is_special(path):
            return "It is no longer an ordinary file."
        log = self._present().log
        try:
            loaded, basis = self._read(needs_backup=lambda other: other.log[: len(log)] != log)
        except BadInput as error:
            return f"It cannot be read as it stands:\n{error}"
        except Cancelled:
            return "It was not reloaded."
        if self._present() != self._saved:  # a field committed its text meanwhile
            return _UNSAVED_WORK
        if is_behind(loaded, self._present()):
            return "It lacks some of the play in this window, so it was not reloaded."
        self._accept(loaded, basis)
        return None

    def _read(self, needs_backup: Callable[[Encounter], bool]) -> tuple[Encounter, Basis]:
        """Read the file. `needs_backup` tells from what was read whether to back up the present encounter."""
        assert self.file
        old, fresh = self.file, EncounterFile(self.file.path)

        def read(progress: Progress) -> Encounter:
            loaded = fresh.load(stage(progress, 0, 0.5))
            if needs_backup(loaded):
                old.keep_as_backup(self._present(), stage(progress, 0.5, 1))
            return loaded

        return self._operations.run(f"Loading {old.path.name}", read), fresh.basis

    def _accept(self, loaded: Encounter, basis: Basis) -> None:
        assert self.file
        self._restore(loaded)
        self.file.basis = basis
        self._mark_saved(self._present())
        self.reloaded.emit()

    def _mark_saved(self, encounter: Encounter) -> None:
        assert self.file
        self._saved, self._file_differs, self._last_seen = encounter, False, self.file.basis.fingerprint
        self.watcher.watch(self.path)
        self.state_changed.emit()
        self.file_agreed.emit()
