"""The nonlethal game, played through the window."""

from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

ROOF = """
ruleset: nonlethal
characters:
  - {name: Sable, traits: [leader]}
  - {name: Thug}
  - {name: Odo, restraints: [{gear: net}, {gear: cuffs, at: hands}, {gear: rope, at: feet}]}
  - {name: Imre, role: captor}
"""


def begin(gm, name="Sable"):
    gm.open(ROOF)
    gm.select(name)


def right_click(gm, text):
    """QTest sends no context menu event after a click, as the window system would."""
    button = gm.find(text)
    point = button.rect().center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, button.mapToGlobal(point))
    QApplication.sendEvent(button, event)
    gm.settle()


def rule(gm, objective, outcome):
    right_click(gm, objective)
    gm.choose(f"Ruling: {outcome}")


def test_the_unconscious_are_ticked_as_under_control(gm):
    begin(gm)
    gm.click("Mark")
    gm.choose("Unconscious")
    assert gm.find("Control").isChecked()


def test_a_card_or_the_body_menu_slips_one_thing(gm):
    begin(gm, "Odo")
    gm.click("Break free: net · body")
    gm.click("OK")
    assert gm.wears("Odo") == ["cuffs@hands", "rope@feet"]
    gm.place("feet", "Break free: rope")
    gm.click("OK")
    assert gm.wears("Odo") == ["cuffs@hands"]


def test_a_stun_is_shown_as_assumed_and_wears_off(gm):
    begin(gm)
    rule(gm, "Stun", "clean")
    assert gm.timers()[0].startswith("Sable: stunned (assumed), 12 s")
    gm.command("wait 2 rounds")
    assert gm.of("Sable")["states"] == [] and not gm.page.prompt.isVisible()


def test_a_ruling_offers_the_five_outcomes(gm):
    begin(gm)
    right_click(gm, "Pin")
    rulings = [item.removeprefix("Ruling: ") for item in gm.menu() if item.startswith("Ruling")]
    assert rulings == ["breakthrough", "clean", "costly", "unstable", "trouble"]


def test_leader_down_and_the_cohesion_prompt_go_with_a_revised_capture(gm):
    begin(gm)
    rule(gm, "Capture", "breakthrough")
    gm.select("Thug")
    assert gm.find("Leader down").isChecked()
    gm.click("Restrained")
    assert not gm.find("Leader down").isChecked()
    gm.click("The target is disarmed too")
    assert "disarmed" in gm.of("Sable")["states"] and not gm.page.prompt.isVisible()


def test_one_who_escapes_is_loose(gm):
    begin(gm, "Odo")
    rule(gm, "Capture", "trouble")
    gm.click("Escapes")
    assert (gm.wears("Odo"), gm.of("Odo")["states"]) == ([], [])


def test_the_time_of_a_need_is_marked_assumed_and_changed_in_the_house_rules(gm):
    begin(gm)
    rule(gm, "Capture", "breakthrough")
    assert "12 h (assumed)" in gm.find("Food").toolTip()
    gm.from_menu_bar("Edit", "House Rules")
    gm.fill("need-food", "2 h")
    gm.click("OK")
    gm.click("Food")
    assert gm.timers()[0].startswith("Sable: Needs food (assumed), 2 h")
    gm.click("Food")
    assert gm.timers() == []
