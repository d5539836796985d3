"""Every Qt object has an owner. The collector could delete an orphan even inside a destructor of Qt's."""

import gc

import shiboken6
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from tests.gaols import gaol
from tests.gui.driver import GM


def left_to_the_collector():
    gc.set_debug(gc.DEBUG_SAVEALL)
    gc.collect()
    gc.set_debug(0)
    alive = (each for each in gc.garbage if isinstance(each, QObject) and shiboken6.isValid(each))
    names = [type(each).__name__ for each in alive if shiboken6.ownedByPython(each)]
    gc.garbage.clear()
    return names


def test_a_window_used_and_closed_leaves_no_qt_object_to_the_collector(manager):
    gc.freeze()  # so that only this test's objects are looked at
    window = manager.new_window()
    window.show()
    gm = GM(window)
    gm.document.start(gaol("srd52", 2))
    gm.press("Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+1", "A", "Esc", "Ctrl+Shift+P")
    gm.select("Wren")
    gm.click("Mark")
    gm.press("Esc")
    window.close()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not shiboken6.isValid(window)
    del window, gm
    assert left_to_the_collector() == []
