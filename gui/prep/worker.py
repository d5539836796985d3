"""Work on another thread, one job at a time.

The thread touches no Qt object. A timer on this side collects what it has found, so nothing can be
delivered to a widget that is gone.
"""

import gc
import sys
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
_SWITCH_INTERVAL = 0.0002  # seconds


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


class _InterpreterTuning(QObject):
    """Sets the interpreter up to share its time with the window, for as long as any thread is working.

    Qt calls into Python hundreds of times for one frame, and by default each call would wait 5 ms for
    its turn. And the cycle collector runs on whichever thread sets it off, where it must not find Qt objects.
    Both settings belong to the process, so there is one of these, a child of the application.
    """

    def __init__(self, application: QCoreApplication) -> None:
        super().__init__(application)
        self._users: set[object] = set()
        self._usual_interval = sys.getswitchinterval()

    @classmethod
    def of_application(cls) -> "_InterpreterTuning":
        application = QCoreApplication.instance()
        assert application
        return application.findChild(cls) or cls(application)

    def acquire(self, user: object) -> None:
        self._users.add(user)
        gc.disable()
        sys.setswitchinterval(_SWITCH_INTERVAL)

    def release(self, user: object) -> None:
        self._users.discard(user)
        if not self._users:
            gc.enable()
            sys.setswitchinterval(self._usual_interval)


class _Thread:
    """A worker's thread and its current job. It is no `QObject`, so it can be closed as its worker dies."""

    def __init__(self) -> None:
        self.job: _Job | None = None
        self.future: Future[None] | None = None
        self._pool = ThreadPoolExecutor(max_workers=1, thread_name_prefix="forecast")
        self._tuning = _InterpreterTuning.of_application()

    def start(self, work: Work) -> None:
        self.cancel()
        self._tuning.acquire(self)
        self.job = _Job(work)
        self.future = self._pool.submit(self.job.run)

    def cancel(self) -> None:
        if self.job:
            self.job.cancelled, self.job = True, None

    def go_idle(self) -> None:
        self.job = self.future = None
        self._tuning.release(self)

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
        # The collector is off, and the garbage of long work would hold up the window if left to the end.
        gc.collect(1)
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
