"""What the window shows of a party of captives on the road."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QComboBox

from gui.diagram.badges import fitting_badge

ROPED = "restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}, {gear: gag, at: mouth}]"
CAMP = f"""
ruleset: srd52
starts: 20:00
characters:
  - {{name: Tick, tries: no, spells: [Command], knows: [The mill], {ROPED}}}
  - {{name: Snag, tries: no, {ROPED}}}
  - {{name: Ann, role: captor}}
"""


def test_the_last_dawn_says_once_that_they_have_arrived(gm):
    gm.open(CAMP)
    gm.press("J")
    gm.type("2")
    gm.press("Return", "Z")
    assert "arrived" not in gm.banner()
    gm.press("Z")
    assert gm.banner().count("arrived, with 2 of 2") == 1


def test_with_several_selected_the_effects_are_the_first_ones(gm):
    gm.open(CAMP)
    gm.select("Tick")
    gm.select("Snag", Qt.KeyboardModifier.ControlModifier)
    [line] = (line for line in gm.page.play.column.effects.lines if "no spell" in line.text)
    assert line.sign != "tick"


def test_the_form_for_a_meal_warns_of_a_caster(gm):
    gm.open(CAMP)
    gm.press("Shift+E")
    gm.pick(gm.top.findChild(QComboBox, "what"), "Meal")
    assert "Tick" in gm.top.verdict.text() and gm.find("OK").isEnabled()


def test_a_tick_for_one_who_is_gagged_waits_to_be_overruled(gm):
    gm.open(CAMP)
    things = gm.page.play.knowledge.content.list
    gm.tab_to(things)
    gm.press("Home", "Space")
    assert things.item(0).checkState() == Qt.CheckState.Unchecked
    gm.choose("Overrule")
    assert gm.encounter.characters["tick"].knows[0].told
    assert things.item(0).checkState() == Qt.CheckState.Checked


def test_the_buttons_that_pass_time_hold_still(gm):
    gm.open(CAMP)
    before = gm.find("Until dawn").pos()
    gm.command("knock-out Tick")
    assert gm.find("Until dawn").pos() == before


def test_one_remedy_for_several_cards_is_offered_once(gm):
    gm.open(CAMP)
    gm.command("knock-out Tick")
    cards = gm.cards().values()
    assert len(cards) > 1 == sum(card.link.isVisible() and "Wake" in card.link.text() for card in cards)


def test_a_badge_gives_way_to_a_name(gm):
    assert [fitting_badge("Loose, in secret", "Loose", QFont(), room) for room in (500, 40)] == [
        "Loose, in secret",
        "Loose",
    ]
