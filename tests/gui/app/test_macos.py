"""What macOS needs of the window, as far as that shows on any system."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import QTranslator
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QLabel, QLineEdit, QTextEdit, QWidget

from gui.printing import dialog
from tests.gui.driver import GM, words

SCENE = "ruleset: legends\ncharacters: [{name: Vex}]"


class _MacKeys(QTranslator):
    def translate(self, context, text, *_):
        return "⌘" if (context, text) == ("QShortcut", "Ctrl") else text

    def isEmpty(self):
        return False


@pytest.fixture
def mac(qapp, launch):
    """A GM for whom Qt's name for Ctrl is ⌘."""
    keys = _MacKeys()
    qapp.installTranslator(keys)
    yield GM(launch().windows[0])
    qapp.removeTranslator(keys)


def all_text(window):
    return " ".join(
        [
            *(widget.toolTip() for widget in window.findChildren(QWidget)),
            *(widget.text() for widget in window.findChildren(QLabel)),
            *(widget.placeholderText() for widget in window.findChildren(QLineEdit)),
            *(widget.toPlainText() for widget in window.findChildren(QTextEdit)),
        ]
    )


@pytest.mark.parametrize("key", ["M", "Ctrl+I", "Shift+F1"])
def test_hints_and_help_name_the_systems_own_key(mac, key):
    mac.open(SCENE)
    mac.press(key)
    assert "⌘" in all_text(mac.top)
    assert "Ctrl" not in all_text(mac.top)


def test_copy_and_paste_have_the_titles_by_which_qt_gives_them_their_roles(gm):
    assert [words(gm.window.menus.actions[key]) for key in ("copy", "paste")] == ["Copy", "Paste"]


@pytest.mark.parametrize("system", ["darwin", "win32"])
def test_print_says_so_where_no_printer_is_set_up(gm, monkeypatch, system):
    monkeypatch.setattr(dialog, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(QPrinter, "outputFormat", lambda _: QPrinter.OutputFormat.PdfFormat)
    gm.open(SCENE)
    sheets = dialog.open_sheets(gm.document, gm.window)
    gm.click(sheets.print)
    assert sheets.message.text().startswith("No printer is set up")
    assert not sheets.findChild(QPrintDialog)
