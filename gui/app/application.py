"""Starting the window."""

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
    from gui.app.window_manager import Desk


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


def open_desk(path: Path | None) -> "Desk":
    # All that start-up makes lives until exit. Scanning it for garbage would cost time now, and frames later.
    gc.disable()
    from gui.app.window_manager import Desk

    application = _start_qt()
    application.setApplicationName("Gaoler")
    application.setWindowIcon(QIcon(str(resources.ROOT / "icons" / "gaoler.svg")))
    desk = Desk(application)
    sys.excepthook = desk.report_fault
    desk.launch(path)
    gc.freeze()
    gc.enable()
    return desk


def run(path: Path | None) -> int:
    desk = open_desk(path)
    from gui.app.interruption import Interruption, keep_for_next_launch

    Interruption(desk)
    status = QApplication.exec()
    keep_for_next_launch(desk.windows)  # none is left after Quit
    return status
