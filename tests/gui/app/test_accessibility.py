"""Every control fits a small window, has a name and can be reached by keyboard."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QWidget

from core.storage.examples import examples
from tests.gui.driver import words


def shown_widgets(gm, kind=QWidget):
    return [widget for widget in gm.window.findChildren(kind) if widget.isVisible()]


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.open().title)
def test_nothing_is_cut_off_in_a_small_window_with_long_names(gm, example):
    gm.document.start(example.open())
    for number, who in enumerate(gm.encounter.characters.values()):
        gm.command(f'set "{who.name}" name={number}{"Wm" * 30}')
    gm.window.resize(1280, 720)
    for keys in (["Ctrl+1"], ["Ctrl+2"], ["Ctrl+4"], ["Home"], ["Ctrl+1", "L", "Ctrl+A"]):
        gm.press(*keys)
        assert gm.window.size().toTuple() == (1280, 720)
        for widget in shown_widgets(gm, QAbstractButton):
            assert widget.width() >= widget.sizeHint().width() or not widget.text(), words(widget)
            assert widget.geometry().right() < widget.parentWidget().width(), words(widget)


def test_every_control_has_a_name_and_is_reached_by_tab(gm):
    gm.click("The bell tower")
    gm.command("press sev capture roll=8")
    for tab in ("Ctrl+1", "Ctrl+2", "Ctrl+4"):
        gm.press(tab, "L")
        stops = {w for w in shown_widgets(gm) if w.focusPolicy() & Qt.FocusPolicy.TabFocus and w.isEnabled()}
        stops = {widget for widget in stops if not widget.focusProxy()}
        reached = set()
        for _ in range(len(stops) + 2):
            gm.press("Tab")
            reached.add(gm.window.focusWidget())
        assert stops <= reached
        unnamed = [
            w for w in stops if not (w.accessibleName() or (isinstance(w, QAbstractButton) and w.text()))
        ]
        assert unnamed == []
