"""The part of the smoke test that runs inside the app: `Gaoler --tour FOLDER ENCOUNTER`.

It imports the modules listed in the folder's modules.txt, goes through the window, and leaves a picture
of each stop in the folder.
"""

import sys
import time
import traceback
from importlib import import_module
from pathlib import Path

from PySide6.QtGui import QImageReader
from PySide6.QtWidgets import QApplication, QWidget

import resources
from gui.app.application import start_application
from gui.app.window import MainWindow
from gui.prep.worker import Worker
from gui.session import bugs


def main(folder: str, encounter: str) -> int:
    """Take the tour, and return the exit code."""
    try:
        for name in Path(folder, "modules.txt").read_text(encoding="utf-8").split():
            import_module(name)
        manager = start_application(Path(encounter))
        with bugs.raised_from_slots():
            _visit(manager.windows[0], Path(folder))
        manager.quit()
    except Exception:  # which on Windows PyInstaller would show in a dialog, and wait
        traceback.print_exc(file=sys.stderr)
        return 1
    return 0


def _visit(window: MainWindow, folder: Path) -> None:
    assert window.document.is_open, "The encounter did not open"
    assert b"svg" in QImageReader.supportedImageFormats(), "The style sheet's pictures cannot be read"
    assert not window.windowIcon().pixmap(32).isNull(), "The icon cannot be read"
    assert (resources.manual() / "images/play.png").is_file(), "The manual is missing"
    for item in ("play", "sheet", "scene-tab", "prep"):
        window.menus.actions[item].trigger()
        _photograph(window, folder / f"{item}.png")
    assert window.findChildren(Worker), "The Prep tab did not start a forecast"
    for item in ("players", "sheets", "homebrew", "manual", "about"):
        before = _windows()
        window.menus.actions[item].trigger()
        [opened] = _windows() - before
        _photograph(opened, folder / f"{item}.png")
        opened.close()


def _windows() -> set[QWidget]:
    return {widget for widget in QApplication.topLevelWidgets() if widget.isVisible()}


def _photograph(window: QWidget, path: Path) -> None:
    """Save a picture of the window, once any forecast in it is done."""
    QApplication.processEvents()
    while any(worker.busy for worker in window.findChildren(Worker)):
        time.sleep(0.02)
        QApplication.processEvents()
    QApplication.processEvents()
    assert window.grab().save(str(path)), f"{path} cannot be written"
