"""Starting the window."""

import gc
import os
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QMessageLogContext, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

import resources
from core.model.errors import GaolerError
from gui.app.collector import Collector
from gui.app.interruption import Interruption
from gui.app.system import why_no_window
from gui.app.window_manager import WindowManager

# Qt calls into Python hundreds of times for one frame. While another thread works, each call waits this long
# for its turn, and Python's default is 5 ms.
_SWITCH_INTERVAL = 0.0002  # seconds


class _Application(QApplication):
    """Passes on the files that macOS hands over, which come as events and not as arguments."""

    file_opened = Signal(Path)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def _start_qt() -> _Application:
    complaints: list[str] = []

    def listen(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        complaints.append(message)
        if kind == QtMsgType.QtFatalMsg:  # Qt aborts as soon as this returns
            print(why_no_window(complaints[0]), file=sys.stderr, flush=True)
            os._exit(2)

    qInstallMessageHandler(listen)
    # Fusion is the one style that takes a palette everywhere.
    application = _Application([*sys.argv[:1], "-style", "fusion"])
    qInstallMessageHandler(None)
    # With no display, some builds of Qt open a window that nobody can see.
    if application.platformName() == "offscreen" and not os.environ.get("QT_QPA_PLATFORM"):
        raise GaolerError(why_no_window(complaints[0] if complaints else "no display was found"))
    return application


def start_application(path: Path | None) -> WindowManager:
    """Start Qt and show the first windows, without running the event loop."""
    sys.setswitchinterval(_SWITCH_INTERVAL)
    application = _start_qt()
    application.setApplicationName("Gaoler")
    application.setWindowIcon(QIcon(str(resources.ROOT / "icons" / "gaoler.svg")))
    Collector(application)
    manager = WindowManager(application)
    sys.excepthook = manager.report_bug
    manager.launch(path)
    application.file_opened.connect(manager.open_file)
    gc.freeze()  # what start-up makes lives until exit, and scanning it would cost frames
    return manager


def run(path: Path | None) -> int:
    """Run the application until it quits, and return its exit code."""
    manager = start_application(path)
    Interruption(manager)
    status = QApplication.exec()
    manager.flush_recovery_copies()  # after a signal; Quit leaves no window
    return status
