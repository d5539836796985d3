"""What is typed on the Sheet tab is kept, and goes only where it was meant to."""

from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QApplication

from core.model.action import Action

CTRL = Qt.KeyboardModifier.ControlModifier
CELL = """
ruleset: srd35
characters:
  - {name: Vex, alias: The stranger, notes: Knows the way, hides: [lockpick], stats: {str: 8}}
  - {name: Odo, notes: Owes money, player: true, body: quadruped, stats: {str: 15}}
"""


@pytest.fixture
def cell(gm):
    gm.open(CELL)
    gm.press("M", "Ctrl+2")
    return gm


@pytest.fixture
def both(cell):
    cell.select("Odo", CTRL)
    return cell


def widget(gm, field):
    return gm.page.sheet.content.editors[field].widget


def start_typing(gm, field, text):
    gm.click(widget(gm, field))
    gm.press("Ctrl+A")
    gm.type(text)


def each(gm, fact):
    return [getattr(who, fact) for who in gm.encounter.characters.values()]


@pytest.mark.parametrize("field", ["name", "alias", "notes"])
@pytest.mark.parametrize("change", ["+ 1 h", "Undo"])
def test_typing_goes_on_across_a_change(cell, field, change):
    start_typing(cell, field, "Half")
    cell.click(change)
    cell.type(" and half")
    cell.press("Tab")
    assert each(cell, field)[0] == "Half and half"
    assert cell.encounter.clock != 60


def test_a_half_typed_number_outlasts_a_shortcut(cell):
    cell.command("timer vex 1h Torch")
    start_typing(cell, "stat.str", "1")
    cell.press("F5")
    cell.type("7")
    cell.press("Return")
    assert (cell.encounter.clock, each(cell, "stats")[0]["str"]) == (3660, 17)


def test_typing_outlasts_a_reload(cell, tmp_path, qtbot):
    cell.save_as(path := tmp_path / "cell.yaml")
    start_typing(cell, "alias", "Half")
    with qtbot.waitSignal(cell.document.storage.reloaded):
        path.write_text(path.read_text().replace("Owes money", "Paid up"))
    cell.press("Return")
    assert (each(cell, "alias")[0], each(cell, "notes")[1]) == ("Half", "Paid up")


@pytest.mark.parametrize("field", ["alias", "notes"])
def test_text_goes_to_whom_it_was_typed_for_when_the_selection_moves_by_itself(cell, field):
    cell.command("remove odo")
    start_typing(cell, field, "For Vex")
    cell.click("Undo")
    assert cell.window.selection.ids == ("odo",)
    QApplication.focusWidget().clearFocus()
    assert [text == "For Vex" for text in each(cell, field)] == [True, False]


def test_text_for_someone_who_is_undone_goes_to_nobody_else(cell):
    cell.command("add Una")
    start_typing(cell, "alias", "For Una")
    cell.click("Undo")
    cell.press("Return")
    assert each(cell, "alias") == ["The stranger", ""]


def test_a_tick_adds_or_removes_just_that_trait_for_each_as_one_step(both):
    boxes = both.page.sheet.content.editors["traits"].boxes
    first, other = list(boxes)[:2]
    both.document.do(Action(verb="set", targets=both.window.selection.ids[:1], args={"traits": (first,)}))
    assert boxes[first].checkState() == Qt.CheckState.PartiallyChecked
    both.click(boxes[other])
    assert each(both, "traits") == [(first, other), (other,)]
    both.click(boxes[other])
    assert each(both, "traits") == [(first,), ()]
    both.click(boxes[first])
    assert each(both, "traits") == [(first,), (first,)]
    both.click("Undo")
    both.click("Undo")
    assert each(both, "traits") == [(first, other), (other,)]


def test_notes_that_differ_are_added_to(both):
    start_typing(both, "notes", "Seen at the ford")
    both.press("Tab")
    assert each(both, "notes") == ["Knows the way\nSeen at the ford", "Owes money\nSeen at the ford"]


@pytest.mark.parametrize("field", ["name", "alias"])
def test_other_text_that_differs_takes_no_typing(both, field):
    before = both.encounter
    start_typing(both, field, "the")
    both.press("Return")
    assert both.encounter == before


def test_values_that_differ_change_only_when_one_is_given(both):
    before = both.encounter
    assert (widget(both, "stat.str").text(), widget(both, "body").currentText()) == ("", "")
    start_typing(both, "stat.str", "1")
    both.press("Backspace", "Return", *["Tab"] * 30)
    assert both.encounter == before
    start_typing(both, "stat.str", "12")
    both.press("Return")
    both.click(widget(both, "player"))
    assert (each(both, "stats"), each(both, "player")) == ([{"str": 12}] * 2, [True, True])


@pytest.mark.parametrize("game", ["legends", "srd35", "srd52", "action"])
def test_no_row_of_tick_boxes_runs_into_the_next(gm, game):
    gm.open(f"ruleset: {game}\ncharacters: {{name: Vex}}")
    gm.window.resize(1366, 708)
    gm.press("Ctrl+2")
    for _ in range(5):
        QApplication.processEvents()
    sheet = gm.page.sheet.content
    shown = [editor.widget for editor in sheet.editors.values()]
    places = [QRect(each.mapTo(sheet, QPoint()), each.size()) for each in shown]
    assert not any(one.intersects(other) for one, other in combinations(places, 2))
