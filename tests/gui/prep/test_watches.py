"""The forms for watches and events."""

from PySide6.QtWidgets import QComboBox, QLineEdit

from core.model.times import HOUR
from gui.prep.rota_marks import event_text, shift_text, watch_text
from gui.prep.scale import TimeScale
from gui.prep.watch_dialog import WatchDialog
from tests.gaols import ONE_PRISONER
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
    assert watch_text(gm.encounter, watch).endswith("In sight of North cell, −5 to notice")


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


def camp(starts="20:00"):
    watchers = ", ".join(f"{{name: {name}, role: captor}}" for name in ("Ann", "Bo", "Cy", "Di", "Ed"))
    prisoners = ", ".join(f"{{name: Orc {number}}}" for number in range(12))
    return f"ruleset: srd52\nstarts: {starts}\ncharacters: [{watchers}, {prisoners}]"


def turns(gm):
    return [shift_text(gm.encounter, watch).replace(": ", " ") for watch in gm.encounter.watches]


def test_a_quiet_event_is_set_on_a_day_after_a_late_start(gm):
    gm.open(camp())
    gm.press("Ctrl+3")
    gm.click("Starts day 1 20:00")
    gm.fill("starts", "day 15 20:00")
    gm.click("OK")
    assert gm.find("Starts day 15 20:00")
    assert (4 * HOUR, "Day 16") in TimeScale(gm.encounter, 10 * HOUR).ticks(10)
    gm.click("+ Event")
    gm.fill("when", "day 17 08:00")
    gm.click("Do not stop")
    assert gm.top.verdict.text() == "It next happens on day 17 08:00."
    gm.click("OK")
    [event] = gm.encounter.events
    assert (event.when, event.quiet) == (36 * HOUR, True)
    assert "day 17 08:00" in event_text(gm.encounter, event)


def test_the_watch_of_one_who_is_dead_is_a_gap_to_fill(gm):
    gm.open(camp() + "\nwatches: {who: Ann, for: 2h}")
    gm.command("mark Ann state=dead")
    assert watch_text(gm.encounter, gm.encounter.watches[0]).endswith("Not there to stand it")
    gm.press("Shift+W")
    gm.click("OK")
    assert turns(gm)[1] == "Bo 20:00 to 22:00"


def test_a_watch_is_not_offered_over_the_watchers(gm):
    gm.open(ONE_PRISONER)
    gm.press("Shift+W")
    assert list(gm.top.form.editors["over"].boxes) == ["ysolde"]
    gm.click("Ysolde")
    gm.click("OK")
    assert gm.encounter.watches[0].over == ("ysolde",)
