"""The nonlethal game, played through the window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from gui.play.tab.sections import TickButton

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
    gm.click("Surrender triggers")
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
    assert gm.timers()[0].startswith("Sable: Needs food, 2 h")
    gm.click("Food met")
    assert gm.timers() == []


SQUAD = "ruleset: nonlethal\ncharacters: [{name: Al}, {name: Bo}, {name: Cy}, {name: Di}]"


def test_one_roll_for_a_group_asks_each_thing_once(gm):
    gm.open(SQUAD)
    gm.command("press captives surrender roll=7")
    assert "Al, Bo, Cy and Di" in gm.page.prompt.title.text()
    gm.click("Take pressure")
    assert not gm.encounter.prompts and "Al, Bo, Cy and Di" in gm.log()[0]


def test_a_groups_question_can_be_answered_for_each(gm):
    gm.open(SQUAD)
    gm.command("press captives surrender roll=7")
    gm.click("Ask for each")
    gm.click("Only partial control")
    gm.click("Take pressure")
    assert ["surrendered" in gm.of(name)["states"] for name in ("Al", "Bo")] == [False, True]
    assert len(gm.encounter.prompts) == 2


def test_an_answer_that_settles_the_rest_of_a_group_is_given_once(gm):
    gm.open(SQUAD)
    gm.command("press Al,Bo surrender roll=8")
    gm.click("The rest flee")
    assert not gm.encounter.prompts and "gone" in gm.of("Di")["states"]


def in_view(widget):
    return widget.isVisible() and widget.visibleRegion().boundingRect() == widget.rect()


def test_play_shows_what_the_roll_needs_and_folds_the_rest(gm):
    gm.open(ROOF + "scene: {dangers: [terrain]}")
    contests = gm.page.play.column.contests.content
    chips = [chip for chip in gm.page.play.findChildren(TickButton) if chip.isVisible()]
    assert [chip.text() for chip in chips] == ["Control", "Safety", "Means", "Decision"]
    assert contests.warning.text() == "Name the danger first: dangerous terrain."
    assert [band.text() for band in contests.outcomes.bands][::4] == [
        "Trouble\n1–3 · 30%",
        "Breakthrough\n10 · 10%",
    ]
    gm.tab_to(contests.more.link)
    gm.press("Space")
    rule(gm, "Trip or throw", "clean")
    assert "off-balance" in gm.of("Sable")["states"]


def test_with_the_heaviest_bonds_the_roll_and_the_first_escape_are_in_view(gm):
    gm.window.resize(1366, 768)
    begin(gm, "Odo")
    for worn in ("ward neck", "manacles feet", "gag", "blindfold", "rope to=post"):
        gm.command(f"wear Odo {worn}")
    gm.command("danger Odo kind=weapon,terrain,fragile,magic,crowd,equipment")
    assert in_view(gm.find("Capture")) and in_view(gm.find("Break free: cuffs"))
    rule(gm, "Capture", "breakthrough")
    assert in_view(gm.find("Break free: cuffs")) and in_view(gm.find("Food"))
    assert not gm.page.play.column.contests.content.outcomes.isVisible()


def test_preparing_the_selected_moves_their_odds_on_prep_and_their_roll_in_play(gm):
    begin(gm)
    gm.select("Thug", Qt.KeyboardModifier.ControlModifier)
    gm.press("Ctrl+3")
    panel, chance = gm.page.prep.content.stakes, gm.page.prep.content.headline.chance
    assert chance.text() == "37.5%"
    place = gm.find("Sedation").geometry()
    gm.click("Ambush")
    assert (chance.text(), gm.find("Sedation").geometry()) == ("58.3%", place)
    gm.tab_to(gm.find("Panic or crowd"))
    gm.press("Space")
    assert [(row.chance.text(), row.names.text(), row.ticked.text()) for row in panel.targets] == [
        ("58.3%", "Sable and Thug", "Ambush · Panic or crowd"),
        ("50%", "Odo", "Panic or crowd"),
    ]
    gm.press("Ctrl+1")
    assert "+1 preparation" in gm.page.play.column.contests.content.outcomes.roll.text()


def test_a_tick_goes_to_all_who_are_selected(gm):
    def having(state):
        return [name for name in ("Sable", "Thug") if state in gm.of(name)["states"]]

    begin(gm)
    gm.click("Safety")
    gm.select("Thug", Qt.KeyboardModifier.ControlModifier)
    assert not gm.find("Safety").isChecked()
    for box in ("Safety", "Means", "Control"):
        gm.click(box)
        assert gm.find(box).isChecked()
    assert having("captured") == ["Sable", "Thug"]
    gm.command("need Thug food for=1h")
    assert not gm.find("Food").isChecked()
    gm.click("Food")
    assert gm.find("Food").isChecked() and len(gm.timers()) == 2
    gm.click("Food")
    assert gm.timers() == []
    gm.click("Safety")
    assert having("safety") == []
