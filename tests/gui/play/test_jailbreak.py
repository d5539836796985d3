"""Helping, sentries, cells and belongings, by mouse and keyboard."""

import pytest
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

JAIL = """
ruleset: srd52
cells: [{name: North cell, door: iron-door, key: Mott}, {name: South cell, door: bars, key: Mott}]
characters:
  - {name: Wren, player: true, cell: North cell, carries: [a spellbook, a ring]}
  - {name: Ash, player: true, cell: North cell, carries: [an axe], restraints: [{gear: rope, at: hands}]}
  - {name: Mott, role: captor}
watches: [{who: Mott, reach: sight}]
"""
CAMP = """
ruleset: srd52
characters:
  - {name: Snik, restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]}
  - {name: Mara, role: captor, player: true}
watches: [{who: Mara, reach: sight}]
"""


@pytest.fixture
def jail(gm):
    gm.open(JAIL)
    return gm


def enter(gm, *numbers):
    for number in numbers:
        gm.type(str(number))
        gm.press("Return")


def fellow_cards(gm):
    return [card.title for card in gm.page.play.column.fellows.content.cards]


def test_a_captive_with_free_hands_unties_a_fellow_from_their_own_card(jail):
    assert fellow_cards(jail) == ["Untie Ash's rope · hands"]
    jail.click("Untie Ash's rope")
    enter(jail, 20)  # to keep it from the sentry
    assert jail.wears("Ash") == []
    assert not jail.page.play.column.fellows.isVisible()


def test_more_fellows_than_fit_are_in_a_menu(gm):
    gm.open("ruleset: srd52\ncharacters: [{name: Wren}]")
    gm.command("add Farmer count=5")
    gm.command("bind farmer* rope hands force=true result=success")
    gm.select("Wren")
    assert len(fellow_cards(gm)) == 3
    gm.click("All 5")
    gm.choose("Farmer 5", "Untie")
    assert gm.wears("Farmer 5") == []


def test_a_quiet_attempt_asks_for_the_stealth_total_too(jail):
    jail.select("Ash")
    jail.click("Slip the rope")
    enter(jail, 18, 12)
    assert (jail.wears("Ash"), jail.of("Ash")["states"]) == ([], [])


def test_one_who_is_caught_is_secured_and_then_let_try_again(jail):
    jail.select("Ash")
    jail.click("Slip the rope")
    enter(jail, 18, 3)
    assert (jail.wears("Ash"), jail.of("Ash")["states"]) == (["rope@hands"], ["caught"])
    jail.click("Secure them")
    jail.click("Lying low: let them try again")
    assert jail.of("Ash")["states"] == []


def test_a_player_left_alone_is_asked_for_both_rolls(jail):
    jail.select("Ash")
    jail.click("Tries when told to")
    jail.choose("Whatever the odds")
    jail.press("M")
    enter(jail, 18, 3)
    assert jail.of("Ash")["states"] == ["caught"]


def test_the_keys_are_lifted_and_the_door_unlocked_quietly(jail):
    jail.more("Steal", "Steal the keys from Mott")
    enter(jail, 15)
    jail.click("Unlock the iron door")
    assert list(jail.top.edits) == ["stealth"]
    enter(jail, 14)
    assert jail.encounter.cells["north-cell"].open
    jail.click("Cell")
    jail.choose("Shut North cell")
    assert not jail.encounter.cells["north-cell"].open


def test_a_captors_menu_lists_who_could_steal_from_them(jail):
    jail.select("Mott")
    jail.more("Steal", "Wren: steal the keys")
    enter(jail, 2)
    assert jail.of("Wren")["states"] == ["caught"]


def test_the_form_for_a_theft_unfolds_the_dice_of_a_player(jail):
    jail.select("Mott")
    jail.more("Steal", "Steal from Mott")
    jail.pick(jail.top.findChild(QComboBox, "by"), "Mott")
    assert not jail.top.buttons.buttons()[0].isEnabled()
    jail.pick(jail.top.findChild(QComboBox, "by"), "Wren")
    assert jail.top.findChild(QLineEdit, "total").isVisible()


def test_a_game_with_no_roll_to_frisk_asks_how_it_goes(gm):
    gm.open("ruleset: legends\ncharacters: [{name: Vex, hides: [knife]}, {name: Mara, role: captor}]")
    gm.more("Quick search…")
    result = gm.top.findChild(QComboBox, "result")
    assert result.isVisible()
    gm.pick(result, "Success")
    gm.click("OK")
    assert gm.encounter.characters["vex"].hides == ()


def test_a_players_sentry_rolls_real_dice(gm):
    gm.open(CAMP)
    gm.command("slip Snik at=feet quietly stealth=15 result=success")
    gm.command("run Snik quietly stealth=15")
    gm.click("Let Mara roll to beat 15")
    gm.press("Esc")
    assert gm.encounter.prompts
    gm.click("Let Mara roll to beat 15")
    enter(gm, 3)
    assert "gone" in gm.of("Snik")["states"] and not gm.encounter.prompts


def test_an_unseen_escape_is_shown_to_the_players_in_one_click(gm):
    gm.open(CAMP)
    gm.command("slip Snik at=hands quietly stealth=15 result=success")
    assert gm.encounter.characters["snik"].feigned
    gm.click("Show the players")
    assert not gm.encounter.characters["snik"].feigned


def test_belongings_are_taken_to_one_place_and_given_back(jail):
    line = jail.page.play.secrets
    assert "a spellbook, a ring" in line.text()
    jail.more("Confiscate…")
    enter(jail, "the chest")
    jail.select("Ash")
    jail.more("Confiscate to the chest")
    assert "taken: an axe (the chest)" in line.text()
    jail.tab_to(jail.find("More"))
    jail.press("Space")
    while not jail.top.activeAction().text().startswith("Give back"):
        jail.press("Down")
    jail.press("Return")
    assert jail.encounter.characters["ash"].carries == ("an axe",)


def test_a_captive_is_moved_between_cells_and_let_out(jail):
    for item, cell in (("Put in South cell", "south-cell"), ("Let out", None)):
        jail.click("Cell")
        jail.choose(item)
        assert jail.encounter.characters["wren"].cell == cell


def test_the_sheet_and_the_add_form_take_the_cell_belongings_and_pace(jail):
    jail.command("cell Pit")
    jail.press("A")
    jail.type("Odo")
    jail.pick(jail.top.findChild(QComboBox, "cell"), "South cell")
    jail.click("OK")
    assert jail.encounter.characters["odo"].cell == "south-cell"
    jail.press("Ctrl+2")
    jail.pick(jail.top.findChild(QComboBox, "cell"), "Pit")
    for field, text in (("belongings", "a map, a key ring"), ("pace", "10 min")):
        jail.fill(field, text)
        jail.press("Return")
    jail.click(jail.top.findChild(QCheckBox, "helps"))
    odo = jail.encounter.characters["odo"]
    assert (odo.cell, odo.carries, odo.pace, odo.helps) == ("pit", ("a map", "a key ring"), 600, False)


def test_the_sheet_offers_a_cell_that_was_made_while_it_was_open(gm):
    gm.open(CAMP)
    gm.press("Ctrl+2")
    assert gm.top.findChild(QComboBox, "cell") is None
    gm.command("cell Wagon")
    gm.pick(gm.top.findChild(QComboBox, "cell"), "Wagon")
    assert gm.encounter.characters["snik"].cell == "wagon"


def test_the_sheet_clips_no_trait(jail):
    jail.press("Ctrl+2")
    jail.settle()
    items = jail.top.findChild(QWidget, "traits")
    assert items.rect().contains(items.childrenRect())


def test_a_new_encounter_can_be_begun_with_the_focus_on_a_card(gm):
    gm.open(CAMP)
    gm.select("Snik")
    gm.tab_to(next(iter(gm.page.play.column.attempts.cards)))
    gm.press("Ctrl+N")
    assert gm.window.welcome.isVisible()


def test_when_the_card_with_the_focus_goes_no_other_button_takes_the_next_key(gm):
    gm.open("ruleset: srd52\ncharacters: {name: Vex, player: yes, restraints: {gear: manacles, at: hands}}")
    gm.press("R", "R")
    gm.tab_to(next(iter(gm.page.play.column.attempts.cards)))
    gm.press("Return")
    gm.type("25")
    gm.press("Return")
    freed = gm.encounter
    gm.press("Space")
    assert (gm.wears("Vex"), gm.encounter) == ([], freed)
