"""Work on another thread, one job at a time.

The thread touches no Qt object. A timer on this side collects what it has found, so nothing can be
delivered to a widget that is gone.
"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from queue import SimpleQueue

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal

from core.model.errors import GaolerError
from core.model.progress import Progress
from gui.session import bugs

Work = Callable[[Progress], Iterator[object]]

_POLL = 15  # ms
_PROGRESS_DELAY = 0.4  # seconds of work before its progress is worth showing


class _Job:
    """Work that has been handed to a thread, and what it has found so far."""

    def __init__(self, work: Work, thread: Executor) -> None:
        self.found: SimpleQueue[object] = SimpleQueue()
        self.done = 0.0
        self.cancelled = False
        self.began = time.monotonic()
        self.future = thread.submit(self._run, work)

    def _run(self, work: Work) -> None:
        self._progress(0)
        for result in work(self._progress):
            self.found.put(result)

    def _progress(self, done: float) -> None:
        if self.cancelled:
            raise CancelledError
        self.done = done


class _Thread(ThreadPoolExecutor):
    """A worker's thread and its latest job. It is no `QObject`, so it can be stopped as its worker dies."""

    job: _Job | None = None

    def stop(self) -> None:
        """Cancel the job and wait for it. Work checks often for a cancel, so the wait is short."""
        if self.job:
            self.job.cancelled = True
            self.job.future.exception()


class Worker(QObject):
    """Runs a generator on another thread, and signals what it yields on this one."""

    found = Signal(object)  # each thing that the work yields
    failed = Signal(str)
    progressed = Signal(float)  # only once the work has taken a while
    finished = Signal()  # not after `cancel`

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = thread = _Thread(max_workers=1, thread_name_prefix="forecast")
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._collect)
        self.destroyed.connect(lambda: thread.stop())
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self._quit)

    @property
    def busy(self) -> bool:
        return self._thread.job is not None

    def start(self, work: Work) -> None:
        """Start work, cancelling any that is under way."""
        self.cancel()
        self._thread.job = _Job(work, self._thread)
        self._timer.start(_POLL)

    def cancel(self) -> None:
        if self._thread.job:
            self._thread.job.cancelled = True

    def _quit(self) -> None:
        self._thread.stop()

    def _collect(self) -> None:
        job = self._thread.job
        assert job, "the timer runs only while there is one"
        ended = job.future.done()
        while not (job.cancelled or job.found.empty()):
            self.found.emit(job.found.get())
        if job is not self._thread.job:  # what was found has set off new work
            return
        if not ended:
            if not job.cancelled and time.monotonic() - job.began > _PROGRESS_DELAY:
                self.progressed.emit(job.done)
            return
        self._timer.stop()
        self._thread.job = None
        if not job.cancelled:
            if error := job.future.exception():
                self.failed.emit(str(error) if isinstance(error, GaolerError) else bugs.report(error))
            self.finished.emit()
