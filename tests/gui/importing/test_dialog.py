import json

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from gui.importing.dialog import import_paths, import_text
from gui.session.document import Document
from tests.gaols import ONE_PRISONER
from tests.scenes import scene

LEFT = Qt.MouseButton.LeftButton
BESTIARY = json.dumps(
    [
        {"name": f"{kind} {n}", "strength": 14, "dexterity": n, "cr": 1}
        for kind in ("Orc", "Imp")
        for n in range(1, 21)
    ]
)


@pytest.fixture
def document(owner):
    made = Document(owner)
    made.start(scene("ruleset: srd51\ncharacters: {name: Vex}"))
    yield made
    made.close()


@pytest.fixture
def parent(qtbot):
    made = QWidget()
    qtbot.addWidget(made)
    return made


def cast(document):
    return [(who.name, who.role) for who in document.encounter.characters.values()]


def test_a_roster_comes_in_as_one_undo_step(qtbot, document, parent, tmp_path):
    path = tmp_path / "gang.csv"
    path.write_text("Name;Role;Dex\nVex;Captive;12\nMara;Captor;9\nOdo;Other;8\n")
    dialog = import_paths(document, [path], parent)
    row = dialog.table.visualRect(dialog.model.index(2, 0))
    qtbot.mouseClick(dialog.table.viewport(), LEFT, pos=QPoint(row.left() + 10, row.center().y()))
    qtbot.mouseClick(dialog.confirm, LEFT)
    assert cast(document) == [("Vex", "captive"), ("Vex 2", "captive"), ("Mara", "captor")]
    document.undo()
    assert cast(document) == [("Vex", "captive")]


def test_a_bestiary_is_searched_and_picked_from_by_keyboard(qtbot, document, parent):
    dialog = import_text(document, BESTIARY, parent)
    qtbot.waitUntil(dialog.isActiveWindow)
    assert not dialog.confirm.isEnabled()
    for words in ("20 IMP", "orc 7"):
        dialog.search.selectAll()
        qtbot.keyClicks(dialog.search, words)
        qtbot.keyClick(dialog.search, Qt.Key.Key_Down)
        qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Space)
    qtbot.keyClick(dialog.choices["role"], Qt.Key.Key_Down)
    qtbot.keyClick(dialog.table, Qt.Key.Key_Return)
    assert cast(document)[1:] == [("Orc 7", "captor"), ("Imp 20", "captor")]


def test_the_preview_marks_values_in_words_as_well_as_colour(document, parent, qtmodeltester):
    dialog = import_text(document, BESTIARY, parent)
    model = dialog.model
    row = {
        model.headerData(n, Qt.Orientation.Horizontal): model.index(0, n).data()
        for n in range(model.columnCount())
    }
    assert (row["Str"], row["Athletics"], row["AC"]) == ("14", "(2)", "default 10")
    assert row["Size"] == "default Medium"
    assert model.index(0, 1).data(Qt.ItemDataRole.FontRole).italic()
    assert "Athletics 2 (the Str modifier)" in dialog.notes.toPlainText()
    qtmodeltester.check(model)


def test_cancelling_changes_nothing(qtbot, document, parent):
    qtbot.keyClick(import_text(document, "Name\nMara", parent), Qt.Key.Key_Escape)
    assert not document.unsaved


def test_a_refusal_is_given_as_plain_text(document, parent):
    box = import_text(document, '[{"name": "<b>Vex"}]', parent)
    assert isinstance(box, QMessageBox)
    assert box.textFormat() == Qt.TextFormat.PlainText
    assert "<b>Vex has no ability scores" in box.text()
    assert not document.unsaved


def test_a_bad_file_among_several_is_named_in_the_preview(document, parent, tmp_path):
    (tmp_path / "gang.csv").write_text("Name\nMara")
    dialog = import_paths(document, [tmp_path / "gang.csv", tmp_path / "gone.json"], parent)
    assert dialog.model.rowCount() == 1
    assert "gone.json: Cannot read" in dialog.remarks.toPlainText()


def test_a_row_of_an_import_is_read_without_losing_its_tick(gm):
    gm.open(ONE_PRISONER)
    QApplication.clipboard().setText("Name;Skills\nOda;Perception +7\nFenn;Stealth +6")
    gm.press("Ctrl+V")
    dialog = gm.top
    for column in (0, 1):
        gm.click_at(dialog.table.viewport(), dialog.table.visualRect(dialog.model.index(1, column)).center())
    assert "Fenn" in dialog.notes.toPlainText()
    assert dialog.model.index(0, 2).data() == "default"
    gm.click("Import 2")
    assert len(gm.encounter.characters) == 5


def paste(gm, text):
    gm.open("ruleset: srd51")
    QApplication.clipboard().setText(text)
    gm.press("Ctrl+V")
    return gm.top


def imported(gm):
    return [(who.name, who.stats) for who in gm.encounter.characters.values()]


def test_a_name_is_mended_by_keyboard_and_enter_only_ends_the_edit(gm):
    dialog = paste(gm, "Name,Dex\nOda,9\nFen,12")
    gm.press("Down", "Down", "Right", "F2")
    gm.type("Fenn Ash")
    gm.press("Return")
    assert gm.top is dialog
    gm.press("F2", "Backspace", "Return", "F2", "X", "Esc", "Return")
    assert imported(gm) == [("Oda", {"dex": 9}), ("Fenn Ash", {"dex": 12})]


def test_a_name_that_is_still_being_typed_is_imported(gm):
    paste(gm, "Name,Dex\nOda,9")
    gm.click("Rename")
    gm.type("Odo")
    gm.click("Import 1")
    assert imported(gm) == [("Odo", {"dex": 9})]


def test_columns_are_told_what_they_hold_and_names_and_ticks_stay(gm):
    dialog = paste(gm, "Figur;Geschick\nOda;9\nFenn;12")
    assert not dialog.confirm.isEnabled()
    gm.pick(dialog.columns.boxes[0, "Figur"], "Name")
    gm.tab_to(dialog.table)
    gm.press("Space", "Down", "F2")
    gm.type("Finn")
    gm.press("Return")
    gm.pick(dialog.columns.boxes[1, "Geschick"], "Dex")
    gm.click("Import 1")
    assert imported(gm) == [("Finn", {"dex": 12})]


def test_stepping_through_a_columns_choices_takes_nothing_from_the_others(gm):
    dialog = paste(gm, "Name,Dex,Agility\nOda,9,12")
    gm.tab_to(dialog.columns.boxes[2, "Agility"])
    gm.press("End", "Home", "Down", "Up")
    gm.click("Import 1")
    assert imported(gm) == [("Oda", {"dex": 9})]


def test_a_column_of_players_shows_the_whole_of_its_choice(gm):
    box = paste(gm, "Name,Player\nOda,yes").columns.boxes[1, "Player"]
    assert box.currentData() == "player"
    assert (
        box.width()
        >= box.fontMetrics().horizontalAdvance(box.currentText()) + 2.5 * box.fontMetrics().height()
    )
