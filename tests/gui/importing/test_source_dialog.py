import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtWidgets import QApplication

BLOCK = "Dock Hand\nMedium humanoid\nAC 12\nSTR DEX CON INT WIS CHA\n15 12 12 9 14 9\nSkills Stealth +3"


@pytest.fixture
def gm(gm):
    gm.open("ruleset: srd51\ncharacters: {name: Vex}")
    return gm


def names(gm):
    return [who.name for who in gm.encounter.characters.values()]


def test_a_stat_block_is_pasted_by_keyboard(gm):
    QApplication.clipboard().setText(BLOCK)
    gm.press("Ctrl+I", "Ctrl+V", "Ctrl+Return", "Return")
    stats = gm.encounter.characters["dock-hand"].stats
    assert (stats["wis"], stats["stealth"]) == (14, 3)
    assert gm.top is gm.window


def test_stat_blocks_are_gathered_by_mouse(gm):
    gm.click("Import…")
    assert not gm.find("Preview").isEnabled()
    for text in (BLOCK, BLOCK.replace("Dock Hand", "Bosun")):
        QApplication.clipboard().setText(text)
        gm.click("Paste")
    gm.click("Preview")
    gm.click("Import 2")
    assert names(gm) == ["Vex", "Dock Hand", "Bosun"]


def test_text_that_is_refused_is_kept_to_be_mended(gm):
    QApplication.clipboard().setText(BLOCK.partition(" CHA")[0])
    gm.press("Ctrl+I", "Ctrl+V", "Ctrl+Return")
    assert "Nothing was imported" in gm.top.text()
    gm.click("OK")
    gm.type(" CHA 15 12 12 9 14 9")
    gm.press("Ctrl+Return", "Return")
    assert names(gm) == ["Vex", "Dock Hand"]


def test_a_cell_that_cannot_be_read_is_marked_and_the_rest_come_in(gm, tmp_path):
    path = tmp_path / "gang.csv"
    path.write_text("Name,Dex\nMara,9\nOdo,quick")
    gm.click("Import…")
    gm.will_answer(path)
    gm.click("Choose files…")
    assert [gm.top.model.index(row, 2).data() for row in (0, 1)] == ["9", "unreadable"]
    assert 'Odo (row 3): Dex is left at the default: "quick"' in gm.top.remarks.toPlainText()
    gm.click("Import 2")
    assert names(gm) == ["Vex", "Mara", "Odo"]


def test_a_file_given_to_the_box_is_read(gm, tmp_path):
    (tmp_path / "hand.txt").write_text(BLOCK)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "hand.txt")])
    gm.press("Ctrl+I")
    gm.top.text.insertFromMimeData(data)
    gm.settle()
    assert gm.top.model.index(0, 0).data(Qt.ItemDataRole.DisplayRole) == "Dock Hand"
