"""The window's half of the promise. The files' half is in tests/core/storage."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from core import history
from core.storage import folders
from core.storage.file import EncounterFile
from tests.gui.driver import GM, LEFT, PLAIN

TEXT = "ruleset: legends\ncharacters:\n  # the ringleader\n  - {name: Vex, tries: false}\n"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "scenes").mkdir()
    path = tmp_path / "scenes" / "ford.yaml"
    path.write_text(TEXT)
    return path


@pytest.fixture
def gm(launch, file):
    return GM(launch(file).windows[0])


def copies():
    return list(folders.recovery().glob("*.json"))


def clock_in(path):
    return EncounterFile(path).load().clock


def leave_by(gm, way, tmp_path, answer):
    other = tmp_path / "other.yaml"
    other.write_text("ruleset: action\n")
    if way == "new":
        gm.press("Ctrl+N")
    gm.will_answer(*[other] * (way == "open"), answer)
    {
        "close": gm.window.close,
        "quit": gm.window.menus.actions["quit"].trigger,
        "new": lambda: gm.click("Action"),
        "open": lambda: gm.press("Ctrl+O"),
    }[way]()
    return not gm.window.isVisible() or gm.encounter.ruleset == "action"


@pytest.mark.parametrize("way", ["close", "quit", "new", "open"])
@pytest.mark.parametrize(
    ("answer", "left", "saved"), [("Cancel", False, 0), ("Save", True, 3600), ("Discard", True, 0)]
)
def test_unsaved_work_is_asked_about_on_every_way_out(gm, file, tmp_path, way, answer, left, saved):
    gm.press("H")
    assert leave_by(gm, way, tmp_path, answer) == left
    assert clock_in(file) == saved
    assert left or gm.encounter.clock == 3600


def test_text_still_being_typed_is_saved_with_its_comments(gm, file):
    gm.press("Ctrl+2")
    gm.fill("alias", "The stranger")
    gm.press("Ctrl+S")
    assert "The stranger" in file.read_text()
    assert "# the ringleader" in file.read_text()
    assert not gm.window.isWindowModified()


def test_a_save_that_fails_while_closing_keeps_the_window_and_the_recovery_copy(gm, file, qtbot, monkeypatch):
    gm.press("H")
    qtbot.waitUntil(lambda: bool(copies()))

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    gm.will_answer("Save")
    assert not gm.window.close()
    assert "No space left" in gm.top.text.toPlainText()
    assert file.read_text() == TEXT
    assert copies()


def test_a_clean_quit_leaves_no_recovery_copy_and_the_next_launch_reopens_the_file(gm, launch, file):
    gm.press("H", "Ctrl+S")
    gm.window.menus.actions["quit"].trigger()
    assert not copies()
    again = GM(launch().windows[0])
    assert (again.document.path, again.encounter.clock) == (file, 3600)
    assert "Loose: Vex." in again.banner()


CRASH = """
import sys
from pathlib import Path
from core.encounter import Action, Encounter
from gui.application import open_desk
from PySide6.QtWidgets import QApplication

desk = open_desk(Path(sys.argv[1]))
desk.windows[0].document.do(Action(verb="wait", args={"for": 90}))
untitled = desk.new_window().document
untitled.start(Encounter(ruleset="action"))
untitled.do(Action(verb="add", args={"name": "Jo"}))
print(flush=True)
QApplication.exec()
"""


def test_after_a_kill_every_encounter_is_back_with_no_question_asked(launch, file):
    command, root = [sys.executable, "-c", CRASH, str(file)], Path(__file__).parents[2]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=root) as child:
        child.stdout.readline()
        while len(copies()) < 2 and child.poll() is None:
            time.sleep(0.02)
        child.kill()
    named, untitled = (window.document for window in launch().windows)
    assert QApplication.activeModalWidget() is None
    assert (named.path, named.encounter.clock, named.unsaved) == (file, 90, True)
    assert (untitled.path, list(untitled.encounter.characters)) == (None, ["jo"])


def test_the_window_follows_a_file_that_is_being_typed(gm, file, qtbot):
    file.write_text(f"{TEXT}  - {{name: Odo, role: gard}}\n")
    qtbot.waitUntil(lambda: "line 5" in gm.banner())
    assert list(gm.encounter.characters) == ["vex"]
    file.write_text(f"{TEXT}  - {{name: Odo}}\n")
    qtbot.waitUntil(lambda: "odo" in gm.encounter.characters)
    assert not gm.document.unsaved


def test_a_file_changed_elsewhere_is_never_overwritten_unasked(gm, file, qtbot):
    gm.press("H")
    theirs = f"{TEXT}  - {{name: Odo}}\n"
    file.write_text(theirs)
    qtbot.waitUntil(lambda: "changed by another program" in gm.banner())
    gm.will_answer("Cancel")
    gm.press("Ctrl+S")
    assert (file.read_text(), gm.encounter.clock) == (theirs, 3600)
    gm.click("Load the file")
    assert "odo" in gm.encounter.characters
    gm.press("Ctrl+Z")
    assert gm.encounter.clock == 3600


def test_an_earlier_save_is_restored_from_the_file_menu(gm, file):
    gm.press("H", "Ctrl+S", "H", "Ctrl+S")
    gm.from_menu_bar("File", "Restore an Earlier Save")
    assert "day 1 01:00" in gm.top.preview.text()
    gm.click("Restore")
    assert (gm.encounter.clock, clock_in(file)) == (3600, 7200)


def test_a_bad_file_gets_all_its_mistakes_and_changes_nothing(gm, tmp_path):
    bad, text = (
        tmp_path / "bad.yaml",
        "ruleset: legends\ncharacters:\n  - {name: A, boddy: x}\n  - {name: A}\n",
    )
    bad.write_text(text)
    gm.press("H")
    gm.will_answer(bad)
    gm.press("Ctrl+O")
    problems = gm.top.text.toPlainText()
    assert "line 3" in problems and '"body"' in problems and "line 4" in problems
    assert (bad.read_text(), gm.encounter.clock) == (text, 3600)


def test_a_bug_in_an_action_keeps_the_encounter_and_writes_a_log(gm, monkeypatch):
    gm.press("M")
    monkeypatch.setattr(history, "apply", lambda *_: 1 / 0)
    gm.press("H")
    assert "Your encounter is safe" in gm.banner()
    assert gm.encounter.clock == 60
    assert "ZeroDivisionError" in folders.error_log().read_text()


def test_a_bad_gear_pack_is_reported_and_does_not_block_the_launch(launch):
    folders.gear_packs().mkdir(parents=True)
    (folders.gear_packs() / "mine.yaml").write_text("ruleset: legends\ngear:\n  - {id: cord, nme: Cord}\n")
    notice = launch().windows[0].welcome.notice
    assert notice.isVisible() and "mine.yaml, line 3" in notice.title.text()


# Later Qt deprecates the only constructor that 6.8 has for this event.
@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")
def test_a_dropped_file_opens(launch, file):
    gm, data = GM(launch().windows[0]), QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(file))])
    drag = (Qt.DropAction.CopyAction, data, LEFT, PLAIN)
    QApplication.sendEvent(gm.window, QDragEnterEvent(gm.window.rect().center(), *drag))
    QApplication.sendEvent(gm.window, QDropEvent(QPointF(gm.window.rect().center()), *drag))
    gm.settle()
    assert gm.document.path == file
