"""The window's half of the promise. The files' half is in tests/core/storage."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QWidget

from core.play import history
from core.storage import folders
from core.storage.file import EncounterFile
from core.storage.recovery import RecoveryCopy
from gui.session import recovery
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
from core.model.encounter import Action, Encounter
from gui.app.application import start_application
from PySide6.QtWidgets import QApplication

manager = start_application(Path(sys.argv[1]))
manager.windows[0].document.do(Action(verb="wait", args={"for": 90}))
untitled = manager.new_window().document
untitled.start(Encounter(ruleset="action"))
untitled.do(Action(verb="add", args={"name": "Jo"}))
print(flush=True)
QApplication.exec()
"""


def test_after_a_kill_every_encounter_is_back_with_no_question_asked(launch, file):
    command, root = [sys.executable, "-c", CRASH, str(file)], Path(__file__).parents[3]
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


MISHAPS = {
    "deleted": lambda file: file.unlink(),
    "emptied": lambda file: file.write_text(""),
    "garbled": lambda file: file.write_text("ruleset: ["),
    "older": lambda file: file.write_text(TEXT),
    "a folder": lambda file: (file.unlink(), file.mkdir()),
    "a loop": lambda file: (file.unlink(), file.symlink_to(file)),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_play_that_the_file_no_longer_holds_is_unsaved_and_among_the_backups(gm, file, qtbot, mishap):
    gm.press("H", "Ctrl+S")
    MISHAPS[mishap](file)
    qtbot.waitUntil(lambda: gm.banner().startswith("The file was"))
    assert gm.window.isWindowModified() and gm.page.status.text().startswith("Unsaved")
    qtbot.waitUntil(lambda: any(b'"unsaved":true' in copy.read_bytes() for copy in copies()))
    assert gm.encounter.clock == gm.document.storage.file.backups()[0].load().clock == 3600


@pytest.mark.parametrize("mishap", MISHAPS)
def test_closing_asks_even_before_the_watch_has_noticed(gm, file, mishap):
    gm.press("H", "Ctrl+S")
    MISHAPS[mishap](file)
    gm.will_answer("Cancel")
    assert not gm.window.close()


def test_a_moved_folder_is_noticed_when_the_window_comes_to_the_front(gm, file, qtbot):
    qtbot.addWidget(file_manager := QWidget())
    with qtbot.waitActive(file_manager):
        file_manager.show()
        file_manager.activateWindow()
    file.parent.rename(file.parent.with_name("elsewhere"))
    gm.settle()
    qtbot.waitUntil(lambda: "deleted or moved" in gm.banner())
    assert gm.window.isWindowModified()


def test_a_deleted_file_is_saved_again_from_the_banner(gm, file, qtbot):
    gm.press("H", "Ctrl+S")
    file.unlink()
    qtbot.waitUntil(lambda: "deleted" in gm.banner())
    gm.click("Save it again")
    assert (clock_in(file), gm.page.status.text(), gm.banner()) == (3600, "Saved", "")


def test_a_file_that_comes_back_counts_as_saved_again(gm, file, qtbot):
    file.unlink()
    qtbot.waitUntil(lambda: gm.document.unsaved)
    file.write_text(TEXT)
    qtbot.waitUntil(lambda: gm.page.status.text() == "Saved")
    assert gm.banner() == ""


def test_loading_an_older_file_leaves_even_unsaved_play_among_the_backups(gm, file, qtbot):
    gm.press("H", "Ctrl+S", "H")
    file.write_text(TEXT)
    qtbot.waitUntil(lambda: "another program" in gm.banner())
    gm.click("Load the file")
    assert (gm.encounter.clock, gm.page.status.text()) == (0, "Saved")
    gm.from_menu_bar("File", "Restore an Earlier Save")
    gm.click("Restore")
    assert gm.encounter.clock == 7200


def test_play_saved_elsewhere_is_kept_when_other_play_replaces_it(launch, file, qtbot):
    file.write_text(f"{TEXT}log: [{{at: 0s, text: Ours.}}]\n")
    gm = GM(launch(file).windows[0])
    file.write_text(f"{TEXT}log: [{{at: 0s, text: Theirs.}}]\n")
    qtbot.waitUntil(lambda: "was reloaded" in gm.banner())
    assert gm.document.storage.file.backups()[0].load().log[0].text == "Ours."


def test_a_crash_and_then_an_older_file_lose_no_play(launch, file):
    saved, copy = EncounterFile(file), RecoveryCopy()
    saved.save(played := replace(saved.load(), clock=60))
    copy.keep(played, saved, unsaved=False)
    copy.close()
    file.write_text(TEXT)
    gm = GM(launch().windows[0])
    assert (gm.encounter.clock, gm.document.unsaved) == (60, True)


def test_a_failed_recovery_copy_shows_in_the_status_and_is_tried_again(launch, file, qtbot, monkeypatch):
    monkeypatch.setattr(recovery, "RETRY_DELAY", 10)
    folders.root().mkdir()
    folders.recovery().write_text("in the way")
    gm = GM(launch(file).windows[0])
    gm.press("H")
    assert "kept" not in gm.page.status.text()
    qtbot.waitUntil(lambda: gm.page.status.text() == "Unsaved · no recovery copy")
    assert "Cannot keep" in gm.banner()
    folders.recovery().unlink()
    qtbot.waitUntil(lambda: gm.page.status.text() == "Unsaved · recovery copy kept")
    assert copies() and gm.banner() == ""


def test_typed_gear_that_nobody_wears_survives_a_save_and_a_copy_of_the_scene(launch, file, tmp_path):
    file.write_text(f"{TEXT}gear:\n  - {{id: vine, name: Vine, places: [hands]}}\n")
    gm = GM(launch(file).windows[0])
    gm.press("H", "Ctrl+S")
    gm.window.files.start_copy()
    gm.save_as(tmp_path / "copy.yaml")
    assert "id: vine" in file.read_text() and "id: vine" in (tmp_path / "copy.yaml").read_text()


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
    assert "was not finished" in gm.banner()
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
