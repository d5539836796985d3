"""From a stolen key to the next scene, by clicks."""

import pytest
from PySide6.QtCore import Qt

MINE = """
ruleset: srd35
starts: "20:00"
characters:
  - {name: Isolde, player: true, hides: lockpick, stats: {open-lock: 11}}
  - {name: Tam, states: caught, knows: A way, restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]}
  - {name: Miner, restraints: {gear: manacles, at: feet}}
  - {name: Kroll, role: captor}
"""


@pytest.fixture
def gm(gm):
    gm.open(MINE)
    return gm


def test_whoever_asks_rolls_and_the_one_questioned_stays_in_view(gm):
    gm.select("Tam")
    gm.click("Roll a check")
    editors = gm.top.form.editors
    assert editors["roller"].value() == "isolde" and gm.top.focusWidget() is editors["stat"].widget
    gm.pick(editors["roller"].widget, "Kroll")
    gm.fill("modifier", "30")
    gm.fill("against", "15")
    gm.press("Return")
    assert "Kroll passes the check (questioning Tam)" in gm.log()[0] and gm.page.play.view.name == "Tam"


def test_one_who_is_marked_caught_is_let_try_again_in_one_click(gm):
    gm.select("Tam")
    gm.click("Lying low: let them try again")
    assert "caught" not in gm.of("Tam")["states"]


def test_a_new_cell_takes_in_the_selected(gm):
    gm.select("Tam")
    gm.select("Miner", Qt.KeyboardModifier.ControlModifier)
    gm.press("Ctrl+4")
    gm.click("+ Add a cell")
    gm.click("OK")
    assert [gm.of(name)["cell"] for name in ("Isolde", "Tam", "Miner")] == [None, "Cell 1", "Cell 1"]


def test_a_key_ranks_the_cards_again(gm):
    gm.command("cell Store holds=Isolde")
    gm.select("Isolde")
    assert next(iter(gm.cards())).startswith("Pick")
    gm.command("give Isolde item=key")
    assert next(iter(gm.cards())).startswith("Unlock")


def test_a_find_gets_a_banner_with_no_wait(gm):
    gm.command("release Tam at=feet by=Isolde")
    gm.command("guard Tam")
    assert gm.banner().startswith("Found out\nKroll finds Tam partly free")


def test_every_handover_names_who_is_relieved(gm):
    watches = "[{who: Kroll, from: '21:00', to: '22:00'}, {who: Pike, from: '22:00', to: '23:00'}]"
    gm.open(f"{MINE}  - {{name: Pike, role: captor}}\nwatches: {watches}")
    assert any("Pike relieves Kroll" in timer for timer in gm.timers())


def test_a_hostage_goes_on_as_a_captive_and_nobody_as_caught(gm, manager):
    gm.command("bind Kroll manacles hands force")
    gm.from_menu_bar("File", "Continue in a New Scene")
    gm.tab_to(gm.top.cast)
    gm.press("Down", "Down")
    gm.pick(gm.top.role, "Other")
    gm.click("Start the scene")
    cast = manager.windows[1].document.encounter.characters
    assert [who.role for who in cast.values()] == ["captor", "captive", "other", "captive"]
    assert not cast["tam"].states
