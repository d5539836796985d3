"""Questioning and marks, by mouse and by keyboard."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QPlainTextEdit

from core.rules.ruleset import SHIPPED
from core.views.report import players_json

CELLAR = """
ruleset: {game}
characters:
  - name: Vex
    tries: no
    restraints: {{gear: rope, at: hands}}
    knows: [The postern is unguarded, <b>Rats</b> & worse, The duke is ill]
  - {{name: Odo, tries: no, restraints: {{gear: rope, at: hands}}}}
  - {{name: Mara, role: captor, player: yes}}
"""


@pytest.fixture
def gm(gm):
    gm.open(CELLAR.format(game="srd52"))
    gm.select("Vex")
    return gm


def heard(gm):
    return [line["text"] for line in players_json(gm.encounter)["log"]]


def told(gm):
    return [known["told"] for known in gm.of("Vex")["knows"]]


def tick(gm, row):
    things = gm.page.play.knowledge.content.list
    rect = things.visualItemRect(things.item(row))
    assert things.viewport().visibleRegion().contains(rect.center())
    gm.click_at(things.viewport(), QPoint(rect.left() + 9, rect.center().y()))


@pytest.mark.parametrize("game", SHIPPED)
def test_a_fact_is_told_in_one_click(gm, game):
    gm.open(CELLAR.format(game=game))
    gm.select("Vex")
    gm.inputs = 0
    tick(gm, 1)
    assert (gm.inputs, heard(gm)) == (1, ["Vex tells: <b>Rats</b> & worse"])


def test_unticking_or_undoing_takes_it_back(gm):
    tick(gm, 0)
    tick(gm, 2)
    tick(gm, 0)
    assert (told(gm), heard(gm)) == ([False, False, True], ["Vex tells: The duke is ill"])
    gm.press("Ctrl+Z", "Ctrl+Z")
    tick(gm, 2)
    assert told(gm) == [True, False, True]


def test_the_keyboard_starts_at_the_first_thing_untold(gm):
    gm.command("tell Vex 1")
    gm.press("K", "Down", "Space")
    assert told(gm) == [True, False, True]


def test_the_list_is_out_of_the_way_until_there_is_something_in_it(gm):
    gm.select("Odo")
    assert not gm.page.play.knowledge.isVisible()
    gm.press("K")
    gm.type("The ford is watched, by night")
    gm.press("Return")
    assert gm.page.play.knowledge.content.list.item(0).text() == "The ford is watched, by night"


def test_the_sheet_edits_the_list_and_keeps_what_was_told(gm):
    tick(gm, 0)
    gm.press("Ctrl+2")
    box = gm.page.sheet.findChild(QPlainTextEdit, "knows")
    gm.click(box.viewport())
    gm.press("Ctrl+End", "Return")
    gm.type("Gold, under the floor")
    gm.select("Odo")
    assert [known["what"] for known in gm.of("Vex")["knows"]][2:] == [
        "The duke is ill",
        "Gold, under the floor",
    ]
    assert (told(gm), gm.of("Odo")["knows"]) == ([True, False, False, False], [])


def test_a_players_check_asks_for_their_dice(gm):
    gm.select("Mara")
    gm.press("D")
    gm.pick(gm.top.form.editors["stat"].widget, "Athletics")
    gm.fill("against", "15")
    gm.fill("label", "a threat")
    gm.fill("total", "17")
    gm.press("Return")
    assert any("Mara passes the Athletics check (a threat)" in line for line in gm.log())


def test_an_own_mark_is_put_on_and_cleared_from_the_menu(gm):
    gm.press("S")
    gm.choose("Your own mark")
    gm.type("Feverish")
    gm.press("Return")
    assert gm.of("Vex")["states"] == ["mark:Feverish"]
    gm.press("S")
    gm.choose("Feverish")
    assert gm.of("Vex")["states"] == []


def test_one_who_is_loose_is_let_run(gm):
    gm.command("slip Vex success")
    gm.click("Run")
    model = gm.page.cast.model
    assert [model.index(row).data() for row in range(model.rowCount())][-2:] == [
        "Dead or gone · 1",
        "Vex, Gone · not yet missed",
    ]


def test_a_short_list_of_long_lines_needs_no_scrolling(gm):
    gm.command("knows Vex " + "The relief goes to eat between the second bell and the third. " * 2)
    assert gm.page.play.knowledge.content.list.verticalScrollBar().maximum() == 0
    tick(gm, 3)
    assert told(gm) == [False, False, False, True]
