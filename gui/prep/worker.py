"""Work on another thread, one job at a time.

The thread touches no Qt object. A timer on this side collects what it has found, so nothing can be
delivered to a widget that is gone.
"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from queue import SimpleQueue

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal

from core.model.errors import GaolerError
from core.model.progress import Progress
from gui.session import bugs

Work = Callable[[Progress], Iterator[object]]

_POLL = 15  # ms
_PROGRESS_DELAY = 0.4  # seconds of work before its progress is worth showing


class _Job:
    def __init__(self, work: Work) -> None:
        self.found: SimpleQueue[object] = SimpleQueue()
        self.done = 0.0
        self.cancelled = False
        self.began = time.monotonic()
        self._work = work

    def run(self) -> None:
        self._progress(0)
        for result in self._work(self._progress):
            self.found.put(result)

    def _progress(self, done: float) -> None:
        if self.cancelled:
            raise CancelledError
        self.done = done


class _Thread:
    """A worker's thread and its current job. It is no `QObject`, so it can be closed as its worker dies."""

    def __init__(self) -> None:
        self.job: _Job | None = None
        self.future: Future[None] | None = None
        self._pool = ThreadPoolExecutor(max_workers=1, thread_name_prefix="forecast")

    def start(self, work: Work) -> None:
        self.cancel()
        self.job = _Job(work)
        self.future = self._pool.submit(self.job.run)

    def cancel(self) -> None:
        if self.job:
            self.job.cancelled, self.job = True, None

    def go_idle(self) -> None:
        self.job = self.future = None

    def close(self) -> None:
        """Cancel the job and wait for it. Work checks often for a cancel, so the wait is short."""
        self.cancel()
        if self.future:
            self.future.exception()
        self.go_idle()


class Worker(QObject):
    """Runs a generator on another thread, and signals what it yields on this one."""

    found = Signal(object)  # each thing that the work yields
    failed = Signal(str)
    progressed = Signal(float)  # only once the work has taken a while
    finished = Signal()  # not after `cancel`

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = thread = _Thread()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._collect)
        self.destroyed.connect(lambda: thread.close())
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self._quit)

    @property
    def busy(self) -> bool:
        return self._thread.future is not None

    def start(self, work: Work) -> None:
        """Start work, cancelling any that is under way."""
        self._thread.start(work)
        self._timer.start(_POLL)

    def cancel(self) -> None:
        self._thread.cancel()

    def _quit(self) -> None:
        self._thread.close()

    def _collect(self) -> None:
        job, future = self._thread.job, self._thread.future
        ended = future is None or future.done()
        while job and not job.cancelled and not job.found.empty():
            self.found.emit(job.found.get())
        if future is not self._thread.future:  # what was found has set off new work
            return
        if not ended:
            if job and time.monotonic() - job.began > _PROGRESS_DELAY:
                self.progressed.emit(job.done)
            return
        self._timer.stop()
        self._thread.go_idle()
        if job and future:
            if error := future.exception():
                self.failed.emit(str(error) if isinstance(error, GaolerError) else bugs.report(error))
            self.finished.emit()
