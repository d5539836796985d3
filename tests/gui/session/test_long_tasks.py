"""Long work shows its progress and can be given up. With no patience, every task counts as long."""

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from core.model.action import Action
from gui.kit.progress_dialog import ProgressDialog
from gui.printing.dialog import CustodySheetDialog
from gui.session import operations
from tests.gui.driver import GM, LEFT

TEXT = """\
ruleset: legends
characters:
  - {name: Vex, tries: false, restraints: {gear: rope, at: hands}}
  - {name: Odo, tries: false, restraints: {gear: rope, at: hands}}
  - {name: Mara, role: captor}
watches:
  - {who: Mara, from: 1m, for: 5m, every: 10m}
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "ford.yaml").write_text(TEXT)
    return tmp_path / "ford.yaml"


@pytest.fixture
def gm(launch, file):
    return GM(launch(file).windows[0])


@pytest.fixture
def part_way(monkeypatch):
    """Has something happen, through the event loop, once the next task shows that it is under way."""

    def plan(happen):
        seen, show_share = [], ProgressDialog.show_share

        def watch(dialog, share):
            show_share(dialog, share)
            if share > 0 and not seen:
                seen.append(dialog.title.text())
                QTimer.singleShot(0, dialog, happen)

        monkeypatch.setattr(operations, "DIALOG_DELAY", 0)
        monkeypatch.setattr(operations, "EVENT_INTERVAL", 0)
        monkeypatch.setattr(ProgressDialog, "show_share", watch)
        return seen

    return plan


def cancel(gm):
    return lambda: QTest.mouseClick(gm.find("Cancel"), LEFT)


def test_a_quick_change_shows_nothing(gm, monkeypatch):
    monkeypatch.setattr(operations, "monotonic", lambda: 0)
    monkeypatch.setattr(ProgressDialog, "__init__", lambda *_: pytest.fail("a dialog was made"))
    gm.press("H")
    assert gm.encounter.clock == 3600


@pytest.mark.parametrize("command", ["wait 1h", "slip captives now"])
def test_a_cancelled_command_changes_nothing_and_stays_in_the_bar(gm, part_way, command):
    before, seen = gm.encounter, part_way(cancel(gm))
    gm.press("Ctrl+K")
    gm.type(command)
    gm.press("Return")
    assert seen and gm.encounter is before and gm.top is gm.window
    assert (gm.document.history.undo_label, gm.page.command_bar.text()) == ("", command)


@pytest.mark.parametrize(("key", "clock"), [("Escape", 0), ("Return", 3600), ("Space", 3600), ("H", 3600)])
def test_escape_cancels_and_keys_typed_ahead_do_nothing(gm, part_way, key, clock):
    seen = part_way(lambda: QTest.keyClick(gm.top.focusWidget() or gm.top, getattr(Qt.Key, f"Key_{key}")))
    gm.press("H")
    assert (seen, gm.encounter.clock) == (["Passing time…"], clock)


def test_a_cancelled_reroll_leaves_the_step_as_it_was(gm, part_way):
    gm.command("slip captives now")
    rolled, seen = gm.encounter, part_way(cancel(gm))
    gm.press("Ctrl+R")
    assert seen and gm.encounter is rolled
    assert gm.document.history.undo_label and not gm.document.history.redo_label


def test_nothing_else_happens_in_the_middle_of_a_task(gm, file, part_way):
    gm.press("M")
    before, found = gm.encounter, []

    def meddle():
        file.write_text("ruleset: action\n")
        gm.document.storage.follow_file()
        gm.document.undo()
        gm.document.do(Action(verb="set", targets=("vex",), args={"notes": "Typed"}))
        found.extend((gm.window.close(), gm.document.reroll(), gm.encounter is before))

    part_way(meddle)
    gm.press("H")
    assert found == [False, False, True]
    assert (gm.encounter.clock, gm.encounter.characters["vex"].notes) == (3660, "Typed")


def test_a_cancelled_save_leaves_the_file_and_the_window(gm, file, part_way):
    gm.press("H")
    seen = part_way(cancel(gm))
    gm.press("Ctrl+S")
    assert (seen, file.read_text(), gm.document.unsaved) == (["Saving ford.yaml…"], TEXT, True)


def test_a_cancelled_open_keeps_the_encounter(gm, file, tmp_path, part_way):
    (tmp_path / "other.yaml").write_text("ruleset: action\n")
    seen = part_way(cancel(gm))
    gm.will_answer(tmp_path / "other.yaml")
    gm.press("Ctrl+O")
    assert (seen, gm.document.path) == (["Opening other.yaml…"], file)


def test_a_cancelled_layout_opens_no_sheet(gm, part_way):
    seen = part_way(cancel(gm))
    gm.press("Ctrl+P")
    assert seen == ["Laying out the sheet…"] and not gm.window.findChild(CustodySheetDialog)


def test_a_cancelled_export_writes_no_file(gm, tmp_path, part_way):
    gm.press("Ctrl+P")
    dialog, seen = gm.top, part_way(cancel(gm))
    gm.click("Export PDF")
    name = dialog.findChild(QFileDialog).findChild(QLineEdit, "fileNameEdit")
    name.setText(str(tmp_path / "out.pdf"))
    gm.press("Return", to=name)
    assert (seen, dialog.message.text()) == (["Exporting out.pdf…"], "Cancelled.")
    assert not (tmp_path / "out.pdf").exists() and QApplication.activeModalWidget() is dialog


def test_a_command_for_a_huge_cast_is_not_rehearsed_at_each_key(gm):
    gm.open("ruleset: legends\ncharacters:\n" + "".join(f"  - name: Bandit {n}\n" for n in range(201)))
    gm.press("Ctrl+K")
    gm.type("mark captives stunned")
    assert "too many to preview" in gm.page.command_bar.preview
    gm.press("Return")
    assert all("stunned" in who.states for who in gm.encounter.characters.values())
