"""Continuing in a new scene."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel

from core.views.report import gm_json
from tests.gui.driver import GM

GAOL = """
title: The gaol
ruleset: srd52
starts: day 3 20:00
cells: {name: Pit}
characters:
  - {name: Vex, tries: no, cell: Pit, restraints: {gear: manacles, at: hands, by: Mott}}
  - {name: Odo, states: dead}
  - {name: Mott, role: captor}
"""


@pytest.fixture
def gm(gm):
    gm.open(GAOL)
    gm.command("timer Vex 3h")
    gm.press("H")
    gm.from_menu_bar("File", "Continue in a New Scene")
    return gm


def test_whoever_is_unticked_is_said_to_stay_behind_and_has_no_role(gm):
    dialog = gm.top
    gm.tab_to(dialog.cast)
    gm.press("Down")
    assert "Odo stays behind" in [each.text() for each in dialog.findChildren(QLabel)]
    assert not dialog.role.isEnabled()
    gm.press("Space")
    assert "Odo goes on as" in [each.text() for each in dialog.findChildren(QLabel)]
    assert (dialog.role.isEnabled(), dialog.role.currentText()) == (True, "Captive")


def test_the_living_go_on_in_a_window_of_their_own_and_the_old_scene_is_untouched(gm, manager):
    before = gm.encounter
    gm.press("Return")
    new = GM(manager.windows[1])
    assert gm.encounter is before and gm.window.isVisible() and new.window.isVisible()
    assert (new.document.name, new.document.path, new.document.unsaved) == ("The gaol, continued", None, True)
    assert (list(new.encounter.characters), gm_json(new.encounter)["time"]) == (
        ["vex", "mott"],
        "day 3 21:00:00",
    )
    assert (new.of("Vex")["cell"], new.of("Vex")["timers"][0]["left"]) == ("Pit", 7200)


def test_it_says_what_is_lost_with_someone_left_behind(gm, manager):
    cast = gm.top.cast
    rect = cast.visualItemRect(cast.item(2))
    gm.click_at(cast.viewport(), QPoint(rect.left() + 9, rect.center().y()))
    assert gm.top.preview.text() == "Mott keeps the keys for Vex."
    gm.click("They stay in their cells")
    gm.click("Start the scene")
    scene = manager.windows[1].document.encounter
    assert (list(scene.characters), scene.cells) == (["vex"], {})


@pytest.mark.parametrize(
    ("typed", "time"),
    [("day 10 08:00", "day 10 08:00:00"), ("08:00", "day 4 08:00:00"), ("", "day 3 21:00:00")],
)
def test_the_cast_and_the_start_are_chosen_by_keyboard(gm, manager, typed, time):
    gm.press("Tab", "Backspace")
    gm.type(typed)
    gm.tab_to(gm.top.cast)
    gm.press("Down", "Space", "Return")
    scene = manager.windows[1].document.encounter
    assert (gm_json(scene)["time"], list(scene.characters)) == (time, ["vex", "odo", "mott"])


def test_it_cannot_start_with_nobody_or_at_no_time(gm, manager):
    gm.click("Nobody")
    assert not gm.top.start.isEnabled()
    gm.click("All present")
    gm.fill("starts", "soon")
    assert not gm.top.start.isEnabled() and "not a time" in gm.top.preview.text()
    gm.press("Esc")
    assert len(manager.windows) == 1
