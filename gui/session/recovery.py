"""Keeping a window's recovery copy up to date."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from core.model.encounter import Encounter
from core.storage.recovery import RecoveryCopy
from gui.kit.signals import single_shot
from gui.session.storage import DocumentStorage

_WRITE_DELAY = 400  # ms; long enough to stay out of the frame that shows a change
RETRY_DELAY = 3000  # ms between tries at a copy that failed


class RecoveryWriter(QObject):
    """Writes the recovery copy a moment after each change, and tries again for as long as that fails."""

    state_changed = Signal(str)  # writing began to work, or to fail for this reason

    def __init__(self, present: Callable[[], Encounter], storage: DocumentStorage, parent: QObject) -> None:
        super().__init__(parent)
        self._present = present
        self._storage = storage
        self._active = False  # from the first change until `discard`
        self.copy = RecoveryCopy()
        self.copy.on_change = self.state_changed.emit
        self._write_timer = single_shot(self, _WRITE_DELAY, self.write_now)
        self._retry_timer = single_shot(self, RETRY_DELAY, self._retry)
        self.state_changed.connect(self._schedule_retry)

    def write_soon(self) -> None:
        """Write after a short delay, which further changes do not lengthen."""
        self._active = True
        if not self._write_timer.isActive():
            self._write_timer.start()

    def write_now(self) -> None:
        """Start the write, which runs on another thread, and return at once."""
        self._write_timer.stop()
        self.copy.keep(self._present(), self._storage.file, unsaved=self._storage.unsaved)

    def flush(self) -> None:
        """Write now, and wait until that is done."""
        if self._active:
            self.write_now()
            self.copy.flush()

    def adopt(self, copy: RecoveryCopy) -> None:
        """Go on with the copy that a past launch left, so that there is never a moment with none."""
        self.copy.discard()
        self.copy, copy.on_change = copy, self.state_changed.emit
        self.state_changed.emit(copy.failure)

    def discard(self) -> None:
        """Stop writing, and delete the copy."""
        self._active = False
        self._write_timer.stop()
        self._retry_timer.stop()
        self.copy.discard()

    def _schedule_retry(self) -> None:
        # A failure is signalled from another thread, and can arrive after `discard`.
        if self._active and self.copy.failure:
            self._retry_timer.start()

    def _retry(self) -> None:
        if self.copy.failure:
            self.write_now()
            self._retry_timer.start()
