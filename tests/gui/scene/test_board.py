"""Seeing, selecting and moving captives on the board."""

from itertools import islice

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QAbstractItemModelTester, QTest

from core.views import scene
from gui.scene.board_model import Head
from tests.gaols import ONE_PRISONER
from tests.gui.driver import LEFT, PLAIN

CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def split_up(*sizes):
    """Commands that move the first captives into new cells of these sizes."""
    names = iter(
        ["wren", "maelis", "hodrick", "sella", "corvin", "snik", "grub", "pell", "yara", "old*", "dame*"]
    )
    for number, size in enumerate(sizes):
        yield f"cell Cage{number}"
        yield f"confine {','.join(islice(names, size))} cell=Cage{number}"


@pytest.mark.parametrize(
    "commands",
    [
        (),
        ("confine wren,sella,snik cell=",),
        ('cell "The pit" remove', 'cell "North cell" remove'),
        tuple(split_up(3, 3)),
        tuple(split_up(2, 2, 2, 2)),
        tuple(split_up(*[1] * 10)),
    ],
    ids=["two cells", "some outside", "no cells", "four cells", "six cells", "a cell each"],
)
def test_twelve_captives_fit_without_scrolling(gm, keep, commands):
    for command in commands:
        gm.command(command)
    rects = [keep.board.visualRect(keep.model.index(row)) for row in range(keep.model.rowCount())]
    assert sum(isinstance(key, str) for key in keep.model.keys) == 12
    assert keep.board.verticalScrollBar().maximum() == 0
    assert all(keep.surface.rect().contains(rect) for rect in rects)
    assert not any(one.intersects(other) for n, one in enumerate(rects) for other in rects[:n])
    assert [keep.board.indexAt(rect.center()).row() for rect in rects] == list(range(len(rects)))


def test_a_tile_follows_the_clock(gm, keep):
    gm.command("set captives player=no tries=no")  # or a player would see it, and it would be no secret
    gm.command("set Sella tries=yes")
    assert "Next: slip the rope, 1 min" in keep.text("sella")
    gm.command("wait 1 min")
    assert keep.text("sella").startswith("Sella, escaping in secret")
    assert "Next: untie Corvin's rope" in keep.text("sella")
    keep.right_click("sella")
    gm.choose("Show the players")
    assert "unseen" not in keep.text("sella")


def test_clicks_share_the_windows_selection(gm, keep):
    keep.click("maelis")
    keep.click("grub", CTRL)
    assert keep.selected == ("maelis", "grub")
    keep.click("sella")
    keep.click("snik", SHIFT)
    assert keep.selected == ("sella", "corvin", "snik")
    keep.click("corvin")
    keep.click("corvin", CTRL)
    assert keep.selected == ("corvin",) == tuple(keep.board.selected_ids())
    gm.select("Hodrick")
    assert keep.board.selected_ids() == ["hodrick"]


def test_a_double_click_or_enter_goes_to_play(gm, keep):
    keep.click("pell")
    QTest.mouseDClick(keep.surface, LEFT, PLAIN, keep.at("pell"))
    assert gm.page.play.isVisible() and gm.page.play.name.text() == "Pell"
    gm.press("Ctrl+4", "Left", "Return")
    assert gm.page.play.isVisible() and gm.page.play.name.text() == "Dame Orla"


def test_play_leads_a_group_back_to_the_scene(gm, keep):
    gm.press("Shift+Right", "Return")
    assert gm.page.play.name.text() == "2 selected"
    gm.click("See them all in the Scene")
    assert keep.board.hasFocus()


def test_a_drag_moves_the_selected_as_one_step(gm, keep):
    keep.drag("maelis", "the-pit")
    assert (keep.cell_of("maelis"), keep.selected) == ("the-pit", ("maelis",))
    keep.click("wren", CTRL)
    keep.drag("wren", "")
    assert (keep.cell_of("maelis"), keep.cell_of("wren")) == (None, None)
    gm.press("Ctrl+Z")
    assert (keep.cell_of("maelis"), keep.cell_of("wren")) == ("the-pit", "north-cell")


def test_a_drag_can_be_given_up(gm, keep):
    before, pit = gm.encounter, keep.at(Head("the-pit"))
    keep.drag("maelis", "north-cell")
    keep.carry("maelis", pit)
    gm.press("Esc")
    keep.let_go(pit)
    keep.carry("maelis", QPoint(-40, pit.y()))
    keep.let_go(QPoint(-40, pit.y()))
    assert gm.encounter is before


def test_a_drag_to_the_edge_scrolls(gm, keep, qtbot):
    gm.command("add Thug count=60")
    keep.board.verticalScrollBar().setValue(0)
    edge = QPoint(50, keep.surface.height() - 3)
    keep.carry("wren", edge)
    qtbot.waitUntil(lambda: keep.board.verticalScrollBar().value() > 200)
    keep.let_go(edge)
    assert keep.cell_of("wren") is None


def test_the_keys_walk_the_board_and_move_a_captive(gm, keep):
    gm.press("Down", "Right")
    assert keep.selected == ("hodrick",)
    assert keep.board.accessibleDescription().startswith("Hodrick, a player's character")
    gm.press("Space")
    gm.press("Down", "Return", to=gm.top)
    assert keep.cell_of("hodrick") == "the-pit"
    gm.press("End", "Up")
    assert keep.selected == ("yara",)


def test_the_menu_acts_on_whoever_is_clicked(gm, keep):
    keep.right_click("grub")
    gm.choose("Let out")
    assert (keep.cell_of("grub"), keep.cell_of("wren")) == (None, "north-cell")
    gm.command("mark grub state=caught")
    keep.right_click("grub")
    gm.choose("Let it go")
    assert "caught" not in keep.text("grub")


def test_only_what_is_on_screen_is_described(gm, keep, monkeypatch):
    gm.open("ruleset: srd35\ncells: [{name: Hold}]\ncharacters: [{name: Mott, role: captor}]")
    for name in ("Thug", "Rat", "Orc", "Imp", "Elf"):
        gm.command(f"add {name} count=200")
    described, describe = [], scene.figure_of
    monkeypatch.setattr(scene, "figure_of", lambda *args, **kw: described.append(1) or describe(*args, **kw))
    gm.press("Ctrl+4", "End", "R")
    assert keep.selected == ("elf-200",)
    assert keep.surface.rect().contains(keep.at("elf-200"))
    assert 0 < len(described) < 100


def test_the_models_hold_through_a_scene(gm, keep):
    warn = QAbstractItemModelTester.FailureReportingMode.Warning
    for model in (keep.model, keep.tab.duties.rows, keep.tab.confiscated.rows, gm.page.cast.model):
        QAbstractItemModelTester(model, warn, gm.window)
    commands = ("confiscate wren", "cell Cage", "confine wren cell=Cage", 'cell "The pit" remove', "wait 2h")
    for command in (*commands, "remove wren,jailer*"):
        gm.command(command)
    gm.press(*["Ctrl+Z"] * 6)
    gm.open("ruleset: legends")
    assert keep.model.keys == [Head("")]
    keep.click(Head(""))
    gm.press("Down", "Return", "Space")
    assert gm.menu() == ["Add a cell…"]


def test_the_cast_list_groups_by_cell_and_marks_players(gm, keep):
    gm.command("confine yara cell=")
    model = gm.page.cast.model
    rows = [model.index(row).data() for row in range(model.rowCount())]
    headings = [text for text, key in zip(rows, model.keys, strict=True) if isinstance(key, tuple)]
    assert headings == ["North cell · 7", "The pit · 4", "Captives in no cell · 1", "Captors · 2"]
    assert sum(text.endswith("a player's character") for text in rows) == 4


def test_a_tile_and_the_round_counter_read_as_english(gm):
    gm.open(ONE_PRISONER)
    gm.command("wait 3h")
    gm.command("mark Ysolde state=grappled for=5min")
    gm.press("Ctrl+4")
    model = gm.page.scene.content.model
    tips = "".join(
        model.index(row).data(Qt.ItemDataRole.ToolTipRole) or "" for row in range(model.rowCount())
    )
    assert "Next: no longer grappled" in tips
    gm.click("+ Round")
    assert gm.find("Round 2")
