"""The GM's words are never read as markup."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QTextDocumentFragment
from PySide6.QtWidgets import QLabel

from gui.kit.text import ElidedLabel, button, elided, set_style_class, shortened
from tests.gui.driver import words

MARKUP = "<b>Vex</b> &amp; {co}"


def test_markup_in_a_name_shows_as_typed(gm):
    cast = f"[{{name: '{MARKUP}', notes: '{MARKUP}'}}, {{name: Odo}}]"
    gm.open(f"ruleset: legends\ntitle: '{MARKUP}'\ncharacters: {cast}")
    gm.command("bind captives rope hands force")
    gm.command(f'tether odo to="{MARKUP}"')
    gm.select("Odo")
    gm.command(f'guard odo by="{MARKUP}"')
    assert words(gm.page.play.guarded).startswith("Guarded by <b>Vex</b> &amp")
    assert MARKUP in gm.log()[0]
    assert MARKUP in gm.window.windowTitle()
    assert any(f"Tied to {MARKUP}" in gm.page.cast.model.index(row).data() for row in range(3))
    gm.select(MARKUP)
    gm.press("M")
    assert MARKUP in QTextDocumentFragment.fromHtml(gm.page.play.name.toolTip()).toPlainText()
    tip = gm.page.cast.model.index(1).data(Qt.ItemDataRole.ToolTipRole)
    assert MARKUP in QTextDocumentFragment.fromHtml(tip).toPlainText()
    holding = [label for label in gm.window.findChildren(QLabel) if "<b>Vex" in label.text()]
    assert holding and all(label.textFormat() == Qt.TextFormat.PlainText for label in holding)


def test_a_change_of_style_class_looks_like_that_class_from_the_start(gm):
    def shown(style):
        made = button("Search", style=style)
        made.setParent(gm.window)
        made.setGeometry(0, 0, 90, 30)
        made.show()
        return made

    for before, after in (("", "link"), ("link", "")):
        changed, fresh = shown(before), shown(after)
        assert changed.grab().toImage() != fresh.grab().toImage()
        set_style_class(changed, after)
        assert changed.grab().toImage() == fresh.grab().toImage()


@pytest.mark.parametrize(
    ("text", "most", "short"),
    [
        ("Goblin Warrior 12", 12, "Goblin W… 12"),
        ("Ogre: untie Goblin Warrior 2's rope", 22, "Ogre: untie Goblin … 2"),
        ("Goblin Warrior 2: slip the rope", 22, "Goblin Warrior 2: sli…"),
        ("Athletics against DC 15", 12, "Athletics a…"),
        ("Asleep for 10 min", 9, "Asleep f…"),
        ("will notice Ysolde and 3 more", 16, "will notice Yso…"),
        ("Ysolde and Miner 3", 6, "Ysold…"),
    ],
)
def test_a_shortened_name_keeps_its_number(text, most, short):
    assert shortened(text, most) == short


def test_an_elided_name_keeps_its_number_at_any_width(qapp):
    metrics, name = QFontMetrics(qapp.font()), "Goblin Warrior 2"
    for room in range(metrics.horizontalAdvance("G… 2") + 2, metrics.horizontalAdvance(name) + 2):
        shown = elided(name, metrics, room)
        assert (shown[-2:], metrics.horizontalAdvance(shown) <= room + 1) == (" 2", True)


def test_a_tooltip_follows_its_text_though_the_line_shown_is_the_same(qtbot):
    qtbot.addWidget(name := ElidedLabel())
    for full in ("Aldous the Elder", "Aldous the Younger"):
        name.show_text("Aldous the…", full)
        assert full in name.toolTip()
