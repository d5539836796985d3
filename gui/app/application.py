"""Starting the window."""

import builtins
import gc
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import resources
from core.model.errors import GaolerError
from gui.app.system import diagnosis

if TYPE_CHECKING:
    from gui.app.window_manager import WindowManager


def _start_qt() -> QApplication:
    complaints: list[str] = []

    def listen(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        complaints.append(message)
        if kind == QtMsgType.QtFatalMsg:  # Qt aborts as soon as this returns
            print(diagnosis(complaints[0]), file=sys.stderr, flush=True)
            os._exit(2)

    qInstallMessageHandler(listen)
    application = QApplication(
        [*sys.argv[:1], "-style", "fusion"]
    )  # the one style that takes a palette everywhere
    qInstallMessageHandler(None)
    # With no display, some builds of Qt open a window that nobody can see.
    if application.platformName() == "offscreen" and not os.environ.get("QT_QPA_PLATFORM"):
        raise GaolerError(diagnosis(complaints[0] if complaints else "no display was found"))
    return application


def _remove_feature_import_hook() -> None:
    """Stop PySide from reading the source of every module that is imported, which is 7% of a launch.

    It is looking for `from __feature__ import ...`, which neither Gaoler nor its libraries use.
    """
    if getattr(builtins.__import__, "__name__", "") == "__feature_import__":
        builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def start_application(path: Path | None) -> "WindowManager":
    """Start Qt and show the first windows, without running the event loop."""
    # All that start-up makes lives until exit. Scanning it for garbage would cost time now, and frames later.
    gc.disable()
    _remove_feature_import_hook()
    from gui.app.window_manager import WindowManager

    application = _start_qt()
    application.setApplicationName("Gaoler")
    application.setWindowIcon(QIcon(str(resources.ROOT / "icons" / "gaoler.svg")))
    manager = WindowManager(application)
    sys.excepthook = manager.report_bug
    manager.launch(path)
    gc.freeze()
    gc.enable()
    return manager


def run(path: Path | None) -> int:
    """Run the application until it quits, and return its exit code."""
    manager = start_application(path)
    from gui.app.interruption import Interruption

    Interruption(manager)
    status = QApplication.exec()
    manager.flush_recovery_copies()  # after a signal; Quit leaves no window
    return status
