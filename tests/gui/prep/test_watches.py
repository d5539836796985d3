"""The forms for watches and events."""

import pytest
from PySide6.QtWidgets import QComboBox, QLineEdit

from core.model.times import DAY, HOUR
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
    assert dialog.read() == jail.watches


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


def test_a_night_is_split_among_four_sentries_in_eight_inputs_and_one_step(gm):
    gm.open(camp())
    gm.press("Ctrl+3")
    for step in ("+ Watch", "Di", "Bo", "Cy"):
        gm.click(step)
    gm.pick(gm.top.findChild(QComboBox, "reach"), "In sight")
    assert gm.top.verdict.text().splitlines()[1] == "Di: 00:00 to 02:00"
    gm.click("OK")
    assert gm.inputs <= 8
    assert turns(gm) == ["Ann 22:00 to 00:00", "Di 00:00 to 02:00", "Bo 02:00 to 04:00", "Cy 04:00 to 06:00"]
    assert {watch.reach for watch in gm.encounter.watches} == {"sight"}
    gm.press("Ctrl+Z")
    assert not gm.encounter.watches


def test_typed_times_are_kept_and_split_by_keyboard_every_night(gm):
    gm.open(camp())
    gm.press("Shift+W")
    gm.fill("from", "23:00")
    gm.fill("to", "06:00")
    for name in ("Bo", "Cy"):
        gm.tab_to(gm.find(name))
        gm.press("Space")
    gm.tab_to(gm.top.findChild(QComboBox, "repeats"))
    gm.press("Down", "Return")
    assert [(w.start, w.length, w.every) for w in gm.encounter.watches] == [
        (3 * HOUR + turn * 8400, 8400, DAY) for turn in range(3)
    ]


@pytest.mark.parametrize(
    ("starts", "expected"),
    [
        ("day 15 02:00", ["Ann 02:00 to 04:00", "Bo 04:00 to 06:00"]),
        ("06:00", ["Ann 22:00 to 02:00", "Bo 02:00 to 06:00"]),
    ],
)
def test_the_night_is_the_coming_one_or_what_is_left_of_it(gm, starts, expected):
    gm.open(camp(starts))
    gm.press("Shift+W")
    gm.click("Bo")
    gm.click("OK")
    assert turns(gm) == expected


def test_a_watch_without_an_end_cannot_be_split(gm):
    gm.open(camp())
    gm.press("Shift+W")
    gm.click("Bo")
    gm.fill("to", " ")
    assert gm.top.verdict.text() == "Say when it ends, so that it can be split."
    assert not gm.find("OK").isEnabled()


def test_a_watch_that_is_on_the_rota_is_split_in_its_place(gm):
    gm.open(camp() + "\nwatches: [{who: Ed, for: 4h}, {who: Cy, from: 4h, for: 1h}]")
    gm.press("Ctrl+3")
    gm.tab_to(gm.page.prep.content.rota.timeline.marks[0])
    gm.press("Return")
    gm.click("Ann")
    gm.click("OK")
    assert turns(gm) == ["Ed 20:00 to 22:00", "Ann 22:00 to 00:00", "Cy 00:00 to 01:00"]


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
    gm.click("Quiet")
    assert gm.top.verdict.text() == "It is next logged on day 17 08:00."
    gm.click("OK")
    [event] = gm.encounter.events
    assert (event.when, event.quiet) == (36 * HOUR, True)
    assert "day 17 08:00" in event_text(gm.encounter, event)


def test_the_watch_of_one_who_is_dead_is_a_gap_to_fill(gm):
    gm.open(camp() + "\nwatches: {who: Ann, for: 2h}")
    gm.command("mark Ann state=dead")
    gm.press("Shift+W")
    assert "ann" not in gm.top.form.editors["split"].boxes
    gm.click("OK")
    assert turns(gm)[1] == "Bo 20:00 to 22:00"
    assert watch_text(gm.encounter, gm.encounter.watches[0]).endswith("Not there to stand it")


def test_among_many_captors_the_turns_are_in_the_order_typed(gm):
    gm.open(camp())
    gm.command("add Guard count=200 role=captor")
    gm.press("Shift+W")
    gm.fill("split", "Guard 12, Bo")
    gm.click("OK")
    assert turns(gm) == ["Ann 22:00 to 00:40", "Guard 12 00:40 to 03:20", "Bo 03:20 to 06:00"]


def test_a_watch_is_not_offered_over_the_watchers(gm):
    gm.open(ONE_PRISONER)
    gm.press("Shift+W")
    assert list(gm.top.form.editors["over"].boxes) == ["ysolde"]
    gm.click("Ysolde")
    gm.click("OK")
    assert gm.encounter.watches[0].over == ("ysolde",)
