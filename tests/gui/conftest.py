import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from gui.app.window_manager import Desk
from tests.gui.driver import GM


@pytest.fixture
def launch(qapp, qtbot):
    """Starts the application as the `gaoler` command does, and returns its desk."""
    desks = []
    font, palette = qapp.font(), qapp.palette()

    def start(path=None):
        desks.append(Desk(qapp))
        desks[-1].launch(path)
        for window in desks[-1].windows:
            window.showNormal()
            window.resize(1366, 768)
        return desks[-1]

    yield start
    while popup := QApplication.activePopupWidget():
        popup.close()
    for desk in desks:
        for window in desk.windows:
            window.document.close()
            window.hide()
            window.deleteLater()
        desk.appearance.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    qapp.setStyleSheet("")
    qapp.setFont(font)
    qapp.setPalette(palette)


@pytest.fixture
def gm(launch):
    return GM(launch().windows[0])
