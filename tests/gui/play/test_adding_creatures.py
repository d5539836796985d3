"""The Add form in a game with a book of creatures."""

import pytest
from PySide6.QtWidgets import QComboBox, QLineEdit

from tests.gaols import ONE_PRISONER


@pytest.fixture
def form(gm):
    gm.open("ruleset: srd51\ncharacters: {name: Mara, role: captor}")
    gm.window.add_characters()
    gm.settle()
    return gm.top


def added(gm):
    return [(who.name, who.size, who.stats.get("dex")) for who in gm.encounter.characters.values()][1:]


def test_four_goblins_by_keyboard(gm, form):
    gm.type("4 g")
    gm.press("O", "B", "Down", "Return", to=form.completer.popup())
    assert "Goblin: Small, Str 8, Dex 14" in form.preview.text()
    gm.press("Return")
    assert added(gm) == [(f"Goblin {number}", "small", 14) for number in range(1, 5)]


def test_goblins_by_mouse(gm, form):
    gm.fill("name", "2 gob")
    popup = form.completer.popup()
    gm.click_at(popup.viewport(), popup.visualRect(popup.model().index(0, 0)).center())
    gm.click("OK")
    assert added(gm) == [("Goblin 1", "small", 14), ("Goblin 2", "small", 14)]


def test_a_name_that_only_begins_like_a_creatures_is_only_a_name(gm, form):
    gm.type("Gob")
    gm.press("Return", to=form.completer.popup())
    assert added(gm) == [("Gob", "medium", None)]


def test_a_typed_name_and_a_chosen_size_stay(gm, form):
    gm.type("Snik")
    gm.click("More options")
    gm.pick(form.findChild(QComboBox, "like"), "Goblin")
    size = form.findChild(QComboBox, "size")
    assert (size.currentText(), form.findChild(QLineEdit, "stat.dex").placeholderText()) == ("Small", "14")
    gm.pick(size, "Medium")
    gm.click("OK")
    assert added(gm) == [("Snik", "medium", 14)]


def test_the_command_bar_completes_a_creature(gm):
    gm.open("ruleset: srd51\ncharacters: {name: Mara, role: captor}")
    gm.press("Ctrl+K")
    gm.type("add gob")
    gm.press("Tab")
    gm.type("count=2")
    gm.press("Return")
    assert added(gm) == [("Goblin 1", "small", 14), ("Goblin 2", "small", 14)]


def test_the_books_mage_is_added_as_a_caster(gm):
    gm.open(ONE_PRISONER)
    gm.press("A")
    gm.type("archmage")
    assert "caster" in gm.top.preview.text()
    gm.click("OK")
    assert gm.encounter.characters["archmage"].traits == ("caster",)
