import gc

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from gui.app.window_manager import WindowManager
from tests.gui.driver import GM


@pytest.fixture(autouse=True)
def no_garbage_collection():
    """Keep what a test leaves until exit.

    On Python 3.11 a collection can start inside one of Qt's destructors, and deleting an earlier test's
    Qt objects from there can hang. The app leaves none to be collected, which `app/test_garbage.py` holds.
    """
    gc.disable()
    yield
    gc.freeze()
    gc.enable()


@pytest.fixture(autouse=True)
def nothing_left_behind(no_garbage_collection):
    """A modal dialog that outlived its test would take the next test's clicks.

    With no event loop running, widgets that await deletion would pile up, and each be restyled by a launch.
    """
    yield
    while dialog := QApplication.activeModalWidget():
        dialog.hide()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture(autouse=True)
def no_progress_by_the_clock(monkeypatch):
    """On a busy machine any work could bring up its progress, and take a click meant for the next dialog."""
    monkeypatch.setattr("gui.session.operations.DIALOG_DELAY", 3600)


@pytest.fixture
def launch(qapp, qtbot):
    """Starts the application as the `gaoler` command does, and returns its manager."""
    managers = []
    font, palette = qapp.font(), qapp.palette()

    def start(path=None):
        managers.append(WindowManager(qapp))
        managers[-1].launch(path)
        for window in managers[-1].windows:
            window.showNormal()
            window.resize(1366, 768)
        return managers[-1]

    yield start
    while popup := QApplication.activePopupWidget():
        popup.close()
    for manager in managers:
        for window in manager.windows:
            window.document.close()
            window.hide()
            window.deleteLater()
        manager.appearance.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    qapp.setStyleSheet("")
    qapp.setFont(font)
    qapp.setPalette(palette)


@pytest.fixture
def manager(launch):
    return launch()


@pytest.fixture
def gm(manager):
    return GM(manager.windows[0])
