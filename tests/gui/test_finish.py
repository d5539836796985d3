"""Looks, legibility and access."""

import ctypes
import os
import re
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextDocumentFragment
from PySide6.QtTest import QAbstractItemModelTester
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

import gui
from core.rules.ruleset import SHIPPED
from core.storage.examples import examples
from gui import system, theme
from tests.gui.driver import GM, words

TONES = ("text", "muted", "link", "danger", "warning", "good", "secret", "info")
MARKUP = "<b>Vex</b> &amp; {co}"


def luminance(colour):
    channels = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]
    )
    return sum(weight * channel for weight, channel in zip((0.2126, 0.7152, 0.0722), channels, strict=True))


def contrast(*colours):
    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("colours", [theme.DARK, theme.LIGHT], ids=["dark", "light"])
def test_all_text_meets_wcag_aa(colours):
    pairs = product(TONES, ("canvas", "panel", "card", "hover", "selected"))
    assert [(a, b) for a, b in pairs if contrast(getattr(colours, a), getattr(colours, b)) < 4.5] == []
    assert contrast("#ffffff", colours.accent) >= 4.5


def test_theme_text_size_and_layout_are_remembered(launch):
    gm = GM(launch().windows[0])
    gm.click("Legends")
    usual = gm.page.cast.view.font().pointSizeF()
    gm.from_menu_bar("View", "Theme", "Dark")
    gm.press("Ctrl+=")
    gm.page.columns.setSizes([330, 700, 330])
    left = gm.page.columns.sizes()[0]
    gm.window.close()
    again = GM(launch().windows[0])
    again.click("Legends")
    assert theme.current() is theme.DARK
    assert again.page.cast.view.font().pointSizeF() > usual
    assert again.page.columns.sizes()[0] == left


def shown_widgets(gm, kind=QWidget):
    return [widget for widget in gm.window.findChildren(kind) if widget.isVisible()]


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.open().title)
def test_nothing_is_cut_off_in_a_small_window_with_long_names(gm, example):
    gm.document.start(example.open())
    for number, who in enumerate(gm.encounter.characters.values()):
        gm.command(f'set "{who.name}" name={number}{"Wm" * 30}')
    gm.window.resize(1280, 720)
    for keys in (["Ctrl+1"], ["Ctrl+2"], ["Ctrl+1", "L", "Ctrl+A"]):
        gm.press(*keys)
        assert gm.window.size().toTuple() == (1280, 720)
        for widget in shown_widgets(gm, QAbstractButton):
            assert widget.width() >= widget.sizeHint().width() or not widget.text(), words(widget)
            assert widget.geometry().right() < widget.parentWidget().width(), words(widget)


def test_every_control_has_a_name_and_is_reached_by_tab(gm):
    gm.click("The bell tower")
    gm.command("press sev capture roll=8")
    for tab in ("Ctrl+1", "Ctrl+2"):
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


def test_help_lists_every_shortcut_and_no_two_share_keys(gm):
    gm.press("F1")
    listed = gm.top.text.toPlainText()
    keys = [keys.toString() for action in gm.window.menus.actions.values() for keys in action.shortcuts()]
    assert len(keys) == len(set(keys))
    assert all(re.search(rf"(^|\n| or ){re.escape(key)}(\n| or )", listed) for key in keys)


def test_about_carries_the_credits_and_the_licence(gm):
    gm.from_menu_bar("Help", "About")
    text = gm.top.text.toPlainText()
    assert all(word in text for word in ("Lur-Asko", "Keith Baker", "SRD 5.2.1", "15. COPYRIGHT NOTICE"))


def test_markup_in_a_name_shows_as_typed(gm):
    cast = f"[{{name: '{MARKUP}', notes: '{MARKUP}'}}, {{name: Odo}}]"
    gm.open(f"ruleset: legends\ntitle: '{MARKUP}'\ncharacters: {cast}")
    gm.command("bind captives rope hands force")
    gm.command(f'tether odo to="{MARKUP}"')
    gm.select("Odo")
    gm.command(f'guard odo by="{MARKUP}"')
    assert words(gm.page.play.guarded).startswith("Guarded by <b>Vex</b> &amp")
    assert MARKUP in gm.log()[0]
    assert MARKUP in gm.window.windowTitle()
    effects = gm.page.play.column.effects.text.toPlainText()
    assert MARKUP in effects.replace("\xa0", " ")
    gm.select(MARKUP)
    gm.press("M")
    assert MARKUP in QTextDocumentFragment.fromHtml(gm.page.play.name.toolTip()).toPlainText()
    tip = gm.page.cast.model.index(1).data(Qt.ItemDataRole.ToolTipRole)
    assert MARKUP in QTextDocumentFragment.fromHtml(tip).toPlainText()
    holding = [label for label in gm.window.findChildren(QLabel) if "<b>Vex" in label.text()]
    assert holding and all(label.textFormat() == Qt.TextFormat.PlainText for label in holding)


def test_the_models_hold_through_a_scene(gm, qtmodeltester):
    gm.click("The salt road")
    models = (gm.page.cast.model, gm.page.timers.model(), gm.page.log.model(), gm.page.play.comparison)
    warn = QAbstractItemModelTester.FailureReportingMode.Warning
    watching = [QAbstractItemModelTester(model, warn, gm.window) for model in models]
    for command in (
        "add Thug count=3",
        "leave captives",
        "wait 20s",
        "set pim role=other",
        "remove thug*",
        "wait 9h",
    ):
        gm.command(command)
        gm.press("L", "Ctrl+A")
    gm.press(*["Ctrl+Z"] * 3)
    for tester in watching:
        qtmodeltester.check(tester.model())
    assert all(model.rowCount() for model in models)


def test_the_selection_and_the_scroll_stay_through_a_change(gm):
    gm.open("ruleset: legends\ncharacters: [{name: Mara, role: captor}]")
    gm.command("add Bandit count=60")
    gm.select("Bandit 40")
    scrolled = gm.page.cast.view.verticalScrollBar().value()
    gm.command('remove "Bandit 59"')
    assert gm.page.cast.view.currentIndex().data().startswith("Bandit 40,")
    assert gm.page.cast.view.verticalScrollBar().value() == scrolled > 0


def test_the_window_names_no_game():
    source = "".join(path.read_text("utf-8") for path in Path(gui.__file__).parent.rglob("*.py"))
    assert [game for game in SHIPPED if game != "action" and re.search(rf"\b{game}\b", source, re.I)] == []


def test_a_missing_system_library_is_named_with_its_package(monkeypatch):
    def load(library):
        if "cursor" in library:
            raise OSError(library)

    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr(ctypes, "CDLL", load)
    assert system.diagnosis("no platform plugin").endswith("sudo apt install libxcb-cursor0")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_with_no_display_it_says_so_and_does_not_hang():
    env = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    program = "import sys, gui.terminal; sys.exit(gui.terminal.main([]))"
    root = Path(gui.__file__).parents[1]
    done = subprocess.run(
        [sys.executable, "-c", program], env=env, cwd=root, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 2
    assert re.search("no display|sudo apt install", done.stderr)
