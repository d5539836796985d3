"""Nobody reaches an open player window before the GM has had the choice."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from core.storage.file import EncounterFile
from gui.app.terminal import main
from tests.gui.driver import LEFT, PLAIN

CELL = "ruleset: legends\ncharacters: [{name: Vex}, {name: Shade, hidden: true}]"
PLAYER, HIDDEN = "A player's character", "Hidden from the players"
ROSTER = "Name,Dex\nUna,9\n"


@pytest.fixture
def cell(gm):
    gm.open(CELL)
    return gm


@pytest.fixture
def roster(tmp_path):
    (path := tmp_path / "gang.csv").write_text(ROSTER)
    return path


def seen(gm):
    return [who.name for who in gm.window.players.view.characters]


def begin(gm, way, roster):
    if way == "add":
        gm.click("+ Add")
        gm.type("Una")
    elif way == "paste":
        QApplication.clipboard().setText(ROSTER)
        gm.press("Ctrl+V")
    elif way == "import":
        gm.click("Import…")
        gm.will_answer(roster)
        gm.click("Choose files…")
    else:
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(roster)])
        gm.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
        gm.settle()


@pytest.mark.parametrize("way", ["add", "paste", "import", "drop"])
def test_they_start_hidden_unless_the_gm_says_otherwise(cell, roster, way):
    cell.click("Player window")
    begin(cell, way, roster)
    cell.press("Return")
    assert (cell.of("Una")["hidden"], seen(cell)) == (True, ["Vex"])
    cell.click("Undo")
    begin(cell, way, roster)
    cell.click("Hidden from the players")
    cell.press("Return")
    assert seen(cell) == ["Vex", "Una"]


@pytest.mark.parametrize("game", ["nonlethal", "srd52"])
@pytest.mark.parametrize(
    ("clicks", "hidden"),
    [([PLAYER], False), ([PLAYER, PLAYER], True), ([PLAYER, HIDDEN], True), ([HIDDEN, HIDDEN, PLAYER], True)],
)
def test_a_players_character_is_hidden_only_if_the_gm_says_so(gm, game, clicks, hidden):
    gm.open(f"ruleset: {game}\ncharacters: [{{name: Vex}}]")
    gm.click("Player window")
    begin(gm, "add", None)
    for box in clicks:
        gm.click(box)
    gm.press("Return")
    assert gm.of("Una")["hidden"] == hidden


def test_one_click_in_play_shows_someone_hidden(cell):
    cell.click("Player window")
    cell.select("Shade")
    cell.click("Show the players")
    assert seen(cell) == ["Vex", "Shade"]


@pytest.mark.parametrize("way", ["add", "paste"])
def test_with_no_player_window_they_are_not_hidden(cell, roster, way):
    begin(cell, way, roster)
    cell.press("Return")
    assert not cell.of("Una")["hidden"]


def test_copied_characters_wait_to_be_shown_and_the_hidden_stay_hidden(cell):
    cell.click("Player window")
    cell.press("L", "Ctrl+A", "Ctrl+C", "Ctrl+V")
    assert (len(cell.encounter.characters), seen(cell)) == (4, ["Vex"])
    cell.click("Show them now")
    assert seen(cell) == ["Vex", "Vex 2"]


def test_the_terminal_can_import_them_hidden(tmp_path, roster):
    (file := tmp_path / "cell.yaml").write_text(CELL)
    assert main(["import", str(file), str(roster), "--hidden"]) == 0
    assert EncounterFile(file).load().characters["una"].hidden
