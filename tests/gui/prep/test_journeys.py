"""A journey or a stay, its daily routine, and its nights."""

import pytest
from PySide6.QtWidgets import QComboBox

from core.model.times import DAY, HOUR
from core.rules.guarding import guards
from core.rules.look_ahead import horizon_of
from gui.prep.rota_marks import shift_text

CAPTIVE = (
    "{name: Snag, stats: {dex: 3}, restraints: [{gear: manacles, at: hands}, {gear: manacles, at: feet}]}"
)


def camp(starts="20:00"):
    watchers = ", ".join(f"{{name: {name}, role: captor}}" for name in ("Ann", "Bo", "Cy", "Di"))
    return f"ruleset: srd52\nstarts: {starts}\ncharacters: [{CAPTIVE}, {watchers}]"


def turns(gm):
    return [shift_text(gm.encounter, watch) for watch in gm.encounter.watches if watch.reach == "sight"]


def test_three_nights_are_shared_among_four_with_the_days_guarded_in_six_inputs(gm):
    gm.open(camp())
    gm.press("Ctrl+3")
    gm.click("Journey or stay")
    gm.type("3")
    gm.click("OK")
    assert gm.inputs <= 6
    assert turns(gm)[1:3] == ["Bo: 00:00 to 02:00, daily", "Cy: 02:00 to 04:00, daily"]
    assert horizon_of(gm.encounter) == 2 * DAY + 10 * HOUR
    assert len(guards(gm.encounter, gm.encounter.characters["snag"])) == 4
    gm.press("Ctrl+Z")
    assert not (gm.encounter.watches or gm.encounter.look_ahead)


@pytest.mark.parametrize("by_key", [False, True])
def test_a_night_in_which_nothing_happens_takes_one_input(gm, by_key):
    gm.open(camp())
    gm.press("J", "Return")
    gm.inputs = 0
    gm.press("Z") if by_key else gm.click("Until dawn")
    assert (gm.inputs, gm.encounter.clock, gm.banner().strip()) == (1, 10 * HOUR, "Dawn. Nothing happened.")


def test_the_turns_follow_the_ticks_and_replace_the_last_journey(gm):
    gm.open(camp("02:00"))
    gm.press("J", "Return", "J")
    for name in ("Ann", "Cy", "Di", "Ann"):
        gm.tab_to(gm.find(name))
        gm.press("Space")
    gm.pick(gm.top.findChild(QComboBox, "by-day"), "Away")
    gm.click("OK")
    assert turns(gm)[:2] == ["Bo: 02:00 to 04:00", "Ann: 04:00 to 06:00"]
    assert len(gm.encounter.watches) == 4


def test_a_journey_needs_someone_to_keep_watch(gm):
    gm.open(f"ruleset: srd52\ncharacters: [{CAPTIVE}]")
    gm.press("J")
    assert not gm.find("OK").isEnabled()


def test_a_daily_march_is_picked_from_a_list_and_opens_again_as_picked(gm):
    gm.open(camp())
    gm.press("J", "Return", "Shift+E")
    gm.fill("note", "To town")
    gm.pick(gm.top.findChild(QComboBox, "what"), "March")
    gm.click("OK")
    [event] = gm.encounter.events
    assert (event.when, event.every, event.quiet, event.note) == (12 * HOUR, DAY, True, "To town")
    gm.press("Z", "H", "H", "H", "Ctrl+4")
    assert gm.wears("Snag") == ["manacles@hands"]
    assert "pace" in next(iter(gm.page.scene.content.road.lines)).said.text()
    gm.press("Ctrl+1")
    gm.click("Bind them again now")
    assert len(gm.wears("Snag")) == 2
    gm.press("Ctrl+Z", "Z", "Ctrl+3")
    assert len(gm.wears("Snag")) == 2
    gm.page.prep.content.rota.timeline.edit_asked.emit(event)
    gm.settle()
    assert gm.top.read() == event and not gm.top.commands.isVisible()


def test_the_day_is_one_bar_that_is_removed_for_all(gm):
    gm.open(camp("06:00"))
    gm.press("J", "Return", "Ctrl+3")
    marks = gm.page.prep.content.rota.timeline.marks
    assert len(marks) == 5
    gm.tab_to(marks[-1])
    gm.press("Delete")
    assert len(gm.encounter.watches) == len(turns(gm)) == 4
