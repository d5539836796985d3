"""Single-letter shortcuts, with key events as each system sends them under other layouts."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from core.model.times import HOUR, MINUTE
from gui.app import letter_keys

PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
# The scan code and the virtual key of the keys that are M, H and E on a US keyboard.
PLACES = {
    "linux": {"M": (58, 0), "H": (43, 0), "E": (26, 0)},
    "win32": {"M": (50, 0x4D), "H": (35, 0x48), "E": (18, 0x45)},
    "darwin": {"M": (0, 0x2E), "H": (0, 0x04), "E": (0, 0x0E)},
}


@pytest.fixture(params=PLACES)
def press(request, gm, monkeypatch):
    """Presses the key in a US letter's place, which types `text`. Qt offers it as a shortcut first."""
    monkeypatch.setattr(letter_keys, "sys", SimpleNamespace(platform=request.param))
    gm.open("ruleset: legends\ncharacters: [{name: Vex}, {name: Mara, role: captor}]")
    gm.select("Vex")

    def send(place, text, modifiers=PLAIN):
        focused = gm.top.focusWidget()  # the key may open a dialog, which has no focus until it is shown
        for kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            event = QKeyEvent(kind, ord(text.upper()), modifiers, *PLACES[request.param][place], 0, text)
            QApplication.sendEvent(focused, event)
        gm.settle()

    return send


def test_a_letter_of_another_script_does_what_its_keys_latin_letter_does(gm, press):
    press("M", "ь")
    assert gm.encounter.clock == MINUTE
    press("H", "η")
    assert gm.encounter.clock == MINUTE + HOUR


def test_shift_counts(gm, press):
    press("E", "У", SHIFT)
    assert "event" in gm.top.windowTitle().lower() and gm.top.focusWidget()


def test_a_field_gets_the_letter(gm, press):
    press("M", "ь")
    gm.press("Ctrl+K")
    press("M", "ь")
    assert (gm.page.command_bar.text(), gm.encounter.clock) == ("ь", MINUTE)


def test_an_item_that_is_disabled_does_nothing(gm, press):
    gm.press("Ctrl+N")
    press("M", "ь")
    assert gm.encounter.clock == 0


@pytest.mark.parametrize("text", [",", "ö", "ğ", "q"])
def test_a_latin_layout_does_not_also_get_the_us_letters(gm, press, text):
    press("M", text)
    assert gm.encounter.clock == 0
