"""The words that the window must not use, and the marks that stand for others."""

import re

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QLabel

from core.rules.ruleset import SHIPPED, rules_of
from core.storage.examples import examples
from core.views.public import as_seen, public_character
from gui.kit.card import Card
from tests.gui.test_source import ROOT, strings
from tests.scenes import play, scene

BANNED = re.compile(
    r"\b(figures?|acting|press on|called \d|stay caught|in no trial|rule assumed"
    r"|frisk\w*|sentr(y|ies)|retaken|unseen|unnoticed|(already|not) wearing)\b",
    re.IGNORECASE,
)
AN_ID = re.compile(r"[a-z_-]+|figure ")  # a command, a key or the name of a cached picture
TIED = """
ruleset: srd52
characters:
  - {name: Vex, states: unconscious, tether: an oak, restraints: {gear: rope, at: hands}}
  - {name: Odo, tries: no, restraints: {gear: rope, at: hands}}
  - {name: Mott, role: captor}
"""


def test_no_text_in_the_source_has_a_banned_word():
    modules = [path for folder in ("core", "gui") for path in (ROOT / folder).rglob("*.py")]
    texts = [text for path in modules for text in strings(path) if not AN_ID.fullmatch(text)]
    assert len(texts) > 1000 and list(filter(BANNED.search, texts)) == []


@pytest.mark.parametrize("game", SHIPPED)
def test_no_label_or_tip_of_a_game_has_one(game):
    tables = rules_of(scene(f"ruleset: {game}")).tables
    fields = (*tables.stats, *tables.options, *tables.details)
    texts = [text for each in (*fields, *tables.states.values()) for text in (each.label, each.help)]
    texts += [text for escape in tables.escapes.values() for text in (escape.help, escape.unsuited)]
    assert texts and list(filter(BANNED.search, texts)) == []


@pytest.mark.parametrize("state", ["control", "safety", "means", "decision", "complication"])
def test_bookkeeping_is_logged_as_a_sentence(state):
    before = scene("ruleset: nonlethal\ncharacters: {name: Vex}")
    log = play(before, f"mark Vex {state}", f"clear Vex {state}").log
    assert log and not any(re.search(f"is (marked|no longer) {state}", entry.text) for entry in log)


def read(gm):
    """Each text in the window, with its tooltip."""
    for widget in gm.window.findChildren(QLabel) + gm.window.findChildren(QAbstractButton):
        if widget.isVisible():
            yield (
                (f"{widget.title} {widget.detail}" if isinstance(widget, Card) else widget.text()),
                widget.toolTip(),
            )


def rows(gm):
    for model in (view.model() for view in gm.window.findChildren(QAbstractItemView) if view.isVisible()):
        yield from (model.index(row, 0).data() or "" for row in range(model.rowCount()))


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.open().title)
def test_in_play_the_words_are_plain_and_an_assumption_is_a_star_with_a_tooltip(gm, example):
    gm.document.start(play(example.open(), "wait 10 min"))
    for keys in (["Ctrl+1"], ["Ctrl+2"], ["Ctrl+4"]):
        gm.press(*keys)
        assert list(filter(BANNED.search, rows(gm))) == []
        for text, tip in read(gm):
            assert not BANNED.search(f"{text} {tip}") and "(assumed)" not in text.lower()
            assert "*" not in text or "assumed" in tip.lower(), text


def test_effects_leave_out_what_matters_only_in_a_fight(gm):
    gm.open(TIED)
    shown = {line.id for line in gm.page.play.column.effects.lines}
    assert "unconscious" in shown and "hit-critically" in gm.of("Vex")["states"]
    assert shown.isdisjoint({"hit-critically", "fails-saves", "only-near-attacked-with-advantage"})


def test_the_cast_list_says_what_a_tether_ends_at(gm):
    gm.open(TIED)
    gm.command("tether Odo to=Mott force")
    listed = list(rows(gm))
    assert any("Vex" in row and "an oak" in row for row in listed)
    assert any(row.startswith("Odo") and "Mott" in row for row in listed)


def test_the_players_are_not_told_of_a_hidden_character_at_the_other_end():
    seen = as_seen(play(scene(TIED), "tether Odo to=Mott force", "set Mott hidden=yes"))
    status = public_character(seen, seen.characters["odo"]).status
    assert "Tied to" in status and "Mott" not in status


def test_a_cards_menu_button_shows_under_the_pointer_or_the_keys(gm):
    gm.open(TIED)
    gm.select("Odo")
    first, second, *_ = gm.cards().values()
    assert not first.more.isVisible()
    first.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    QApplication.sendEvent(first, QEnterEvent(QPointF(), QPointF(), QPointF()))
    assert first.more.isVisible() and not second.more.isVisible()
    first.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
    QApplication.sendEvent(first, QEvent(QEvent.Type.Leave))
    gm.tab_to(second.more)
    assert second.more.isVisible() and not first.more.isVisible()


def test_a_card_keeps_its_height_when_its_attempt_starts(gm):
    gm.open("ruleset: legends\ncharacters: {name: Vex, tries: no, restraints: {gear: rope, at: hands}}")
    card = gm.find("Slip the rope")
    height = card.height()
    gm.click(card)
    assert card.offer.under_way and card.link.isVisible() and card.height() == height


def test_the_add_form_shows_what_a_name_changes_in_its_folded_fields(gm):
    gm.open(TIED)
    gm.click("+ Add")
    form = gm.top
    gm.fill("name", "dire wolf")
    assert not form.form.editors["size"].widget.isVisible()
    assert "Large" in form.preview.text() and "quadruped" in form.preview.text()


def test_a_small_cast_has_a_filter_only_when_it_is_asked_for(gm):
    gm.open(TIED)
    assert not gm.page.cast.filter.isVisible()
    gm.press("Ctrl+F")
    gm.type("od")
    assert gm.page.cast.filter.isVisible() and gm.page.cast.model.keys[1:] == ["odo"]
