"""Watches over cells, and a sentry's bonus."""

from PySide6.QtWidgets import QComboBox, QLineEdit

from gui.prep.dialogs import WatchDialog
from gui.prep.lanes import watch_lane
from tests.scenes import scene

JAIL = """
ruleset: srd52
cells: [{name: North cell}, {name: South cell}]
characters: [{name: Vex, cell: North cell}, {name: Mott, role: captor}]
"""


def test_a_dozing_sentry_is_set_over_one_cell(gm):
    gm.open(JAIL)
    gm.press("Shift+W")
    assert not gm.top.findChild(QLineEdit, "bonus").isVisible()
    gm.pick(gm.top.findChild(QComboBox, "reach"), "In sight")
    gm.fill("bonus", "-5")
    gm.click("North cell")
    gm.click("OK")
    [watch] = gm.encounter.watches
    assert (watch.cells, watch.bonus) == (("north-cell",), -5)
    assert watch_lane(gm.encounter, watch).detail == "In sight of North cell, −5 to notice"


def test_a_watch_that_is_opened_and_saved_is_unchanged(qtbot):
    jail = scene(JAIL + "watches: {who: Mott, for: 4h, reach: sight, bonus: 2, over: [South cell, Vex]}")
    qtbot.addWidget(dialog := WatchDialog(None, jail, jail.watches[0]))
    assert dialog.read() == jail.watches[0]


def test_the_next_watch_is_like_the_last_and_follows_it(gm):
    gm.open(JAIL + "watches: {who: Mott, for: 2h, reach: sight}")
    gm.press("Shift+W")
    gm.click("OK")
    assert [(each.start, each.length, each.reach) for each in gm.encounter.watches] == [
        (0, 7200, "sight"),
        (7200, 7200, "sight"),
    ]
