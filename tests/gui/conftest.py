import gc

import pytest
import shiboken6
from PySide6.QtCore import QEvent, QObject
from PySide6.QtTest import QAbstractItemModelTester
from PySide6.QtWidgets import QApplication, QWidget

from gui.app.window_manager import WindowManager
from tests.gui.driver import GM


def is_orphan(thing):
    """Whether it is a living Qt object that only Python's collector would ever delete."""
    return issubclass(type(thing), QObject) and shiboken6.isValid(thing) and shiboken6.ownedByPython(thing)


@pytest.fixture(autouse=True)
def no_orphans(qapp):
    """Fails a test that leaves a Qt object without an owner.

    The collector runs as usual, but keeps what it finds until the check, so that no orphan escapes it.
    """
    gc.freeze()  # so that only this test's objects are looked at
    gc.set_debug(gc.DEBUG_SAVEALL)
    yield
    orphans = [each for each in gc.get_objects() if is_orphan(each)]
    # pytest-qt gives its model tester no parent.
    names = [type(each).__name__ for each in orphans if not isinstance(each, QAbstractItemModelTester)]
    for orphan in filter(shiboken6.isValid, orphans):
        shiboken6.delete(orphan)
    gc.set_debug(0)
    gc.garbage.clear()
    gc.collect()
    assert names == []


@pytest.fixture(autouse=True)
def nothing_left_behind(no_orphans):
    """A modal dialog that outlived its test would take the next test's clicks.

    With no event loop running, widgets that await deletion would pile up, and each be restyled by a launch.
    """
    yield
    while dialog := QApplication.activeModalWidget():
        dialog.hide()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def owner():
    """Stands for the window, as the parent of what a test makes."""
    widget = QWidget()
    yield widget
    if shiboken6.isValid(widget):
        widget.deleteLater()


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
        manager.deleteLater()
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
