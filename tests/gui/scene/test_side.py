"""The cell's panel, the watch and the confiscated gear."""

from PySide6.QtWidgets import QLineEdit

from gui.scene.board_model import Head

NORTH = Head("north-cell")


def cards(keep):
    return {card.title: card.value for card in keep.panel.cards}


def test_a_cell_shows_who_can_get_through_its_door(gm, keep):
    keep.click(NORTH)
    assert cards(keep) == {
        "Unlock · Jailer Mott": "",
        "Pick · Wren": "15%",
        "Burst · Hodrick": "5%",
        "Strike · Hodrick…": "",
    }
    assert keep.selected == ("wren",)
    gm.pick(keep.panel.worker, "Sella")
    assert "Burst · Sella" in cards(keep)
    keep.click("wren")
    assert not keep.panel.isVisible()


def test_a_door_is_picked_with_real_dice_and_shut_again(gm, keep):
    keep.click(NORTH)
    gm.click("Pick · Wren")
    gm.type("32")
    gm.press("Return")
    assert keep.panel.picture.figure.open and not cards(keep)
    assert keep.text("hodrick").startswith("Hodrick, a player's character, loose")
    gm.click("Shut and lock")
    assert not gm.encounter.cells["north-cell"].open


def test_the_keys_reach_a_cells_cards_and_come_back(gm, keep):
    gm.press("Up", "Return", "Return")
    assert gm.encounter.cells["north-cell"].open
    gm.press("Esc")
    assert keep.board.hasFocus() and not keep.panel.isVisible()


def test_a_cell_is_added_changed_renamed_and_removed(gm, keep):
    gm.click("+ Add a cell…")
    gm.press("Return")
    new = Head("cell-3")
    keep.right_click(new)
    gm.choose("Put Wren here")
    gm.click("Change…")
    gm.pick(gm.top.form.editors["door"].widget, "Bars")
    gm.click("OK")
    gm.click("More")
    gm.choose("Rename…")
    assert gm.top.findChild(QLineEdit).selectedText() == "Cell 3"
    gm.type("<b>Rats & mice")
    gm.press("Return")
    assert keep.text(new).startswith("<b>Rats & mice, shut, 1 inside\nBars")
    assert keep.panel.name.text() == "<b>Rats & mice"
    keep.right_click(new)
    gm.choose("Remove")
    assert keep.cell_of("wren") is None and not keep.panel.isVisible()


def test_gear_is_taken_and_given_back(gm, keep):
    confiscated = keep.tab.confiscated
    keep.click("maelis")
    gm.press("Shift+Up", "Space")
    gm.choose("Confiscate")
    gm.type("the chest")
    gm.press("Return")
    assert confiscated.rows.index(1).data() == "Maelis\na spellbook\nKept in the chest"
    link = confiscated.link_rect(confiscated.rows.index(0)).center()
    gm.click_at(confiscated.viewport(), link)
    gm.click_again(confiscated.viewport().mapTo(gm.window, link))
    assert confiscated.rows.keys == ["maelis"]
    gm.tab_to(confiscated)
    gm.press("Return")
    assert gm.encounter.characters["maelis"].carries == ("a spellbook",)


def test_a_guard_is_selected_from_the_watch(gm, keep):
    duties = keep.tab.duties
    first = duties.rows.index(0)
    assert first.data() == "Sentry Voss, on watch\nOver The pit\nIn sight, until 04:00"
    gm.click_at(duties.viewport(), duties.visualRect(first).center())
    assert (keep.selected, keep.board.selected_ids()) == (("sentry-voss",), [])
    gm.tab_to(duties)
    gm.press("Down", "Return")
    assert gm.page.play.name.text() == "Jailer Mott"


def test_unlock_names_only_someone_who_has_the_key(gm, keep):
    gm.command('mark "Jailer Mott" unconscious')
    keep.click(Head("north-cell"))
    assert {card.title: card.detail for card in keep.panel.cards}[
        "Unlock · Jailer Mott"
    ] == "Jailer Mott is unconscious."
    gm.command("remove captors")
    keep.click(Head("north-cell"))
    assert [card.title for card in keep.panel.cards if card.title.startswith("Unlock")] == ["Unlock"]
