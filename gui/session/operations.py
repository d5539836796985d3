"""Work that may turn out to be long, with a progress dialog and a way out once it does.

The work stays on the window's thread and reports often. At first a report only reads the clock. After a while
each also runs the event loop, behind a dialog that blocks all other input. Timers still fire then, so
whatever they could start must look at `Operations.busy`.
"""

from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QCoreApplication, QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from core.model.progress import Progress

if TYPE_CHECKING:  # it loads on first use
    from gui.kit.progress_dialog import ProgressDialog

T = TypeVar("T")

DIALOG_DELAY = 0.2  # seconds of work before the dialog shows
EVENT_INTERVAL = 0.03  # seconds of work between turns of the event loop


class Cancelled(Exception):
    """The GM cancelled an operation. It is no `GaolerError`, so that nothing takes it for a refusal."""


class _Operation:
    def __init__(self, title: str, window: QWidget) -> None:
        self._title = title
        self._window = window
        self._due = monotonic() + DIALOG_DELAY
        self._dialog: ProgressDialog | None = None

    def progress(self, share: float) -> None:
        if monotonic() < self._due:
            return
        if self._dialog is None:
            from gui.kit.progress_dialog import ProgressDialog

            self._dialog = ProgressDialog(self._title, QApplication.activeModalWidget() or self._window)
            self._dialog.show()
        self._dialog.show_share(share)
        QCoreApplication.processEvents()
        if self._dialog.cancelled:
            raise Cancelled
        self._due = monotonic() + EVENT_INTERVAL

    def end(self) -> None:
        if self._dialog:
            self._dialog.hide()
            self._dialog.deleteLater()


class Operations(QObject):
    """Runs one window's operations, one at a time."""

    ended = Signal()

    def __init__(self, parent: QObject, window: QWidget) -> None:
        super().__init__(parent)
        self._window = window
        self.busy = False

    def run(self, title: str, work: Callable[[Progress], T]) -> T:
        """Run `work`, and return its result.

        Its progress reports may raise `Cancelled`, so it must change nothing before the last of them.
        """
        if self.busy:
            raise Cancelled
        operation, self.busy = _Operation(title, self._window), True
        try:
            return work(operation.progress)
        finally:
            operation.end()
            self.busy = False
            self.ended.emit()
