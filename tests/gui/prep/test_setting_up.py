"""Saying what captives already wear, on the Prep tab and on the diagram."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from core.rules.ruleset import SHIPPED
from tests.scenes import scene

TEN = [f"Orc {number}" for number in range(1, 11)]


def gaol(game, each=""):
    captives = ", ".join(f"{{name: {name}, {each}}}" for name in TEN)
    return f"ruleset: {game}\ncharacters: [{captives}, {{name: Mott, role: captor}}]"


def select_ten(gm):
    gm.select(TEN[0])
    gm.select(TEN[-1], Qt.KeyboardModifier.ShiftModifier)


@pytest.mark.parametrize("tab", ["Play", "Prep"])
@pytest.mark.parametrize("game", SHIPPED)
def test_ten_selected_captives_are_in_manacles_in_three_clicks(gm, game, tab):
    gear = "shackles" if game == "legends" else "manacles"
    gm.open(gaol(game))
    gm.press("Ctrl+3" if tab == "Prep" else "Ctrl+1")
    select_ten(gm)
    gm.inputs = 0
    if tab == "Prep":
        gm.click("Already bound")
        gm.choose("Hands", gear.capitalize())
    else:
        gm.place("hands", "Already bound", gear.capitalize())
    assert gm.inputs == 3
    assert gm.encounter == scene(gaol(game, f"restraints: {{gear: {gear}, at: hands}}"))
    gm.press("Ctrl+Z")
    assert gm.encounter == scene(gaol(game))


def test_it_goes_on_and_comes_off_by_keyboard(gm):
    gm.open(gaol("srd35"))
    gm.press("Ctrl+3")
    setup = gm.page.prep.content.setup
    gm.tab_to(setup.wearing)
    gm.press("Space", "Down", "Right", "Return")
    assert (gm.wears("Orc 1"), setup.worn.text()) == (["rope@hands"], "Orc 1: rope (hands)")
    gm.press("Space", "Down", "Right", "Up", "Return")
    assert gm.encounter == scene(gaol("srd35"))


def test_the_form_sets_a_lock_and_who_put_it_on(gm):
    gm.open(gaol("srd35"))
    gm.place("feet", "Already bound", "All options")
    gm.click("More options")
    for key, choice in (("gear", "Manacles"), ("lock", "Good"), ("by", "Mott")):
        gm.pick(gm.top.findChild(QComboBox, key), choice)
    gm.click("OK")
    [worn] = gm.encounter.characters["orc-1"].restraints
    assert (worn.gear, worn.at, worn.details, worn.key_holder) == (
        "manacles",
        "feet",
        {"lock": "good"},
        "mott",
    )


def test_a_tether_asks_what_it_is_tied_to(gm):
    gm.open(gaol("srd35"))
    gm.place("tether", "Already bound", "To something else")
    gm.type("the wall")
    gm.press("Return")
    assert [(worn.gear, worn.to) for worn in gm.encounter.characters["orc-1"].restraints] == [
        ("chain", "the wall")
    ]


def test_one_whom_it_does_not_fit_is_skipped_with_the_reason(gm):
    gm.open(gaol("srd52").replace("Orc 4, ", "Orc 4, size: huge"))
    select_ten(gm)
    gm.place("hands", "Already bound", "Manacles")
    assert "Orc 4 is Huge" in gm.banner()
    assert [name for name in TEN if not gm.wears(name)] == ["Orc 4"]
    gm.press("Ctrl+3")
    assert gm.page.prep.content.setup.worn.text().endswith("manacles (hands) on 9")


def test_the_form_shows_only_what_the_gear_takes(gm):
    def rows():
        return [key for key, editor in gm.top.form.editors.items() if editor.widget.isVisible()]

    gm.open(gaol("legends"))
    gm.place("feet", "Already bound", "All options")
    gm.click("More options")
    assert rows() == ["gear", "at", "by", "force"]
    gm.pick(gm.top.findChild(QComboBox, "gear"), "Shackles")
    assert rows() == ["gear", "at", "material", "fit", "by", "key", "force"]
    gm.pick(gm.top.findChild(QComboBox, "material"), "Coral")
    gm.pick(gm.top.findChild(QComboBox, "gear"), "Rope")
    gm.click("OK")
    assert gm.wears("Orc 1") == ["rope@feet"]
