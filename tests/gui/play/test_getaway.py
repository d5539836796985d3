"""A night's watch over captives who mean to get away."""

import pytest
from PySide6.QtWidgets import QComboBox

from core.model.times import HOUR
from core.views.log.lines import recap
from core.views.public import public_view

NIGHT = """
ruleset: srd52
starts: 22:00
characters:
{captives}
  - {{name: Sefa, role: captor, player: true, stats: {{perception: 30}}}}
  - {{name: Quill, role: captor, player: true, stats: {{perception: 10}}}}
watches:
  - {{who: Sefa, from: 22:00, for: 4h, reach: sight}}
  - {{who: Quill, from: 02:00, for: 2h, reach: sight}}
  - {{who: Sefa, from: 04:00, for: 2h, reach: arm}}
"""
CAPTIVE = "  - {{name: {}, stats: {{acrobatics: 30, stealth: {}}}, restraints: [{{gear: rope, at: feet}}]}}"
TWO, TWELVE = ("Snag", "Tick"), tuple(f"Goblin {number}" for number in range(1, 13))
SURE, HOPELESS = 20, -5  # Stealth, against Quill


def camp(gm, names=TWO, stealth=SURE):
    gm.open(NIGHT.format(captives="\n".join(CAPTIVE.format(name, stealth) for name in names)))
    gm.select(names[0])


def select_all(gm, names):
    gm.select(names[0])
    gm.press("L", *["Shift+Down"] * (len(names) - 1))


def captives(gm):
    return [who for who in gm.encounter.characters.values() if who.role == "captive"]


def wait_for_morning(gm):
    gm.click("Wait…")
    gm.fill("until", "05:00")
    gm.click("OK")
    gm.click("Go on for")  # past the stop for the bond


def status(gm, row=0):
    model = gm.page.cast.model
    return next(
        text for n in range(model.rowCount()) if captives(gm)[row].name in (text := model.index(n).data())
    )


def test_a_whole_getaway(gm):
    camp(gm, ["Snag"])
    assert gm.timers()[0] == "Snag waits, 4 h\nfor Quill's watch, 02:00"
    wait_for_morning(gm)
    assert gm.page.prompt.isVisible() and gm.page.prompt.hint.isVisible()
    assert "about to run" not in gm.banner()
    gm.click("Let Snag go")
    assert "not yet missed" in status(gm) and "not yet missed: Snag" in recap(gm.encounter)
    seen = public_view(gm.encounter).characters[0]
    assert seen.held and seen.restraints == (("rope", "feet"),)
    gm.click("Go on for")
    assert gm.encounter.clock == 6 * HOUR and gm.banner().count("finds Snag gone") == 1
    assert "not yet missed" not in status(gm) and not public_view(gm.encounter).characters[0].held


def test_a_player_rolls_for_their_sentry(gm):
    camp(gm, ["Snag"])
    wait_for_morning(gm)
    gm.click("Let Quill roll")
    gm.type("60")
    gm.press("Return")
    gm.click("Secure them")
    assert gm.wears("Snag") == ["rope@feet"] and "Caught" in status(gm)


def test_a_whole_alarm_leaves_one_timer_for_all_who_lie_low(gm):
    camp(gm, TWELVE, HOPELESS)
    assert sum("for Quill's watch" in row for row in gm.timers()) == 1
    gm.click(gm.page.play.tries)
    gm.choose("Whatever the odds")
    gm.click("+ 1 h")
    assert gm.page.prompt.y() < gm.page.banner.y()
    gm.click("Secure them")
    assert not gm.page.prompt.isVisible() and all(who.restraints for who in captives(gm))
    assert "Caught" in status(gm) and "Lying low" in status(gm, 1)
    [row] = [number for number, text in enumerate(gm.timers()) if "Lying low" in text]
    timers = gm.page.timers
    timers.scrollTo(index := timers.model().index(row))
    gm.click_at(timers.viewport(), timers.visualRect(index).center())
    assert gm.page.play.name.text() == "12 selected"


def test_passing_time_takes_the_first_choice_and_says_so(gm):
    camp(gm, ["Snag"])
    wait_for_morning(gm)
    gm.press("M")
    assert captives(gm)[0].absent and gm.banner().count("Snag gets away") == 1


def test_one_who_does_not_dare_is_listed_and_is_no_timer_to_go_to(gm):
    camp(gm, ["Snag"], HOPELESS)
    gm.click("Next timer")
    assert gm.timers()[0].startswith("Snag does not dare, 0%")
    assert gm.page.timers.timers.next_in == 2 * HOUR


def test_twelve_who_slip_past_a_sentry_one_by_one_take_few_clicks(gm):
    camp(gm, TWELVE)
    gm.command("wait until 03:30")
    gm.click("Skip to the outcome")
    assert not any(who.absent for who in captives(gm))
    gm.press("Y")
    gm.click("Let the rest go too")
    assert all(who.absent for who in captives(gm)) and "not yet missed" in gm.banner()


@pytest.fixture
def running(gm):
    gm.open("ruleset: srd52\ncharacters:\n" + "\n".join(CAPTIVE.format(name, SURE) for name in TWELVE))
    gm.click("+ 1 h")
    gm.click("Go on for")
    assert len(gm.encounter.prompts) == 12
    return gm


@pytest.mark.parametrize(("answer", "gone"), [("Let them go", True), ("They stay", False)])
def test_all_who_run_together_take_one_click_and_one_undo(running, answer, gone):
    running.click(answer)
    assert not running.encounter.prompts
    assert {(who.absent, who.runs) for who in captives(running)} == {(gone, gone)}
    running.click("Undo")
    assert len(running.encounter.prompts) == 12


def test_those_who_run_together_can_be_decided_one_by_one(running):
    running.click("Ask for each")
    running.click("Goblin 1 stays")
    running.click("First choice for all 11")
    assert [who.name for who in captives(running) if not who.absent] == ["Goblin 1"]


def test_one_control_sets_several_captives(gm):
    camp(gm)
    select_all(gm, TWO)
    for path in (["From a moment", "Quill's watch"], ["Frees others"], ["Runs once"]):
        gm.click(gm.page.play.tries)
        gm.choose(*path)
    assert {(who.tries, who.helps, who.runs) for who in captives(gm)} == {(4 * HOUR, False, False)}
    assert "02:00" in gm.page.play.tries.text()
    assert sum("make their move" in row for row in gm.timers()) == 1


def test_the_control_works_by_keyboard_and_takes_a_typed_moment(gm):
    camp(gm)
    gm.press("O", "Down", "Return")
    assert captives(gm)[0].tries == "always"
    gm.press("O", "Down", "Down", "Right", "Up", "Return")
    gm.type("soon")
    assert not gm.find("OK").isEnabled()
    gm.press("Ctrl+A")
    gm.type("day 2 23:00")
    gm.press("Return")
    assert captives(gm)[0].tries == 25 * HOUR


def test_the_sheet_lists_the_words_and_takes_a_time(gm):
    camp(gm)
    gm.press("Ctrl+2")
    tries, pace = (gm.window.findChild(QComboBox, key) for key in ("tries", "pace"))
    assert tries.currentText() == "At a good moment"
    for box, word in ((tries, "Only when told"), (pace, "Until dawn")):
        box.setFocus()
        gm.press("F4")
        gm.pick(box, word)
    assert (captives(gm)[0].tries, captives(gm)[0].pace) == (False, "dawn")
    for key, text in (("tries", "23:00"), ("pace", "2 h")):
        gm.fill(key, text)
        gm.press("Return")
    assert (captives(gm)[0].tries, captives(gm)[0].pace) == (HOUR, 2 * HOUR)
    gm.select("Tick")
    assert (tries.currentText(), pace.currentText()) == ("At a good moment", "")


def test_the_add_form_and_the_house_rules_take_the_same_words(gm):
    camp(gm)
    gm.press("A")
    gm.type("Zed")
    gm.click("More options")
    gm.fill("tries", "whatever the odds")
    gm.fill("pace", "dawn")
    gm.click("OK")
    assert (captives(gm)[-1].tries, captives(gm)[-1].pace) == ("always", "dawn")
    gm.from_menu_bar("Edit", "House Rules")
    gm.fill("pace", "1 h")
    gm.fill("dawn", "05:00")
    gm.click("OK")
    assert (gm.encounter.options["pace"], gm.encounter.options["dawn"]) == (HOUR, "05:00")
