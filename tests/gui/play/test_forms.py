"""A form has only the rows that it needs, speaks of its own fields, and complains only after an edit."""

import re

import pytest
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QWidget

from core.model.action import Action
from core.rules.game import game_of
from core.rules.ruleset import SHIPPED, ruleset

SYNTAX = re.compile(r"[a-z]=")
CAMP = """
ruleset: {}
cells: {{name: Pit, door: bars}}
characters: [{{name: Vex, restraints: {{gear: rope, at: hands}}}}, {{name: Mara, role: captor}}]
"""


def all_words(form):
    yield from (label.text() for label in form.findChildren(QLabel))
    yield from (edit.placeholderText() for edit in form.findChildren(QLineEdit))
    yield from (re.sub("<.*?>", "", widget.toolTip()) for widget in form.findChildren(QWidget))
    for box in form.findChildren(QComboBox):
        yield from map(box.itemText, range(box.count()))


@pytest.mark.parametrize("game", SHIPPED)
def test_no_form_opens_with_an_error_or_ever_shows_command_syntax(gm, game):
    gm.open(CAMP.format(game))
    start = gm.encounter
    for verb in (verb for verb in game_of(start).verbs.values() if verb.group != "internal"):
        targets = () if verb.takes in ("name", "nothing") else ("vex",)
        gm.window.runner.open_form(Action(verb=verb.id, targets=targets))
        gm.settle()
        form = gm.top
        assert form.preview.property("styleClass") == "muted", verb.id
        assert not any(map(SYNTAX.search, all_words(form))), verb.id
        gm.click("OK")
        if gm.top is form:
            assert form.preview.text() and not SYNTAX.search(form.preview.text()), verb.id
            gm.click("Cancel")
        gm.document.start(start)


def test_a_form_that_is_sent_unfinished_names_the_field_that_it_lacks(gm):
    gm.open(CAMP.format("srd52"))
    gm.place("hands", "Strike")
    gm.press("Return")
    assert gm.top.preview.text() == "Damage: say how much damage."
    gm.type("lots")
    assert gm.top.preview.property("styleClass") == "danger"


def test_a_card_gives_its_reason_without_syntax_and_its_form_unfolds_the_field(gm):
    gm.open(CAMP.format("srd51").replace("rope", "chain"))
    card = gm.all_cards()["Slip the chain · hands"]
    assert card.detail == "The rules give no DC to slip the chain, so give your own."
    gm.window.runner.open_form(card.offer.action)
    gm.settle()
    gm.click("OK")
    gm.fill("dc", "2")
    assert gm.find("OK").isEnabled()


@pytest.mark.parametrize("game", SHIPPED)
def test_the_sheet_has_a_row_of_traits_only_where_the_game_has_some(gm, game):
    gm.open(f"ruleset: {game}\ncharacters: {{name: Vex}}")
    gm.press("Ctrl+2")
    assert bool(gm.page.sheet.findChild(QWidget, "traits")) == bool(ruleset(game).traits)


def test_body_is_folded_in_the_add_form_and_still_a_bare_word_in_a_command(gm):
    gm.open("ruleset: legends")
    gm.command("add Wolf quadruped")
    gm.press("A")
    body = gm.top.form.editors["body"].widget
    assert (body.isVisible(), gm.of("Wolf")["body"]) == (False, "quadruped")
    gm.click("More options")
    assert body.isVisible()


def test_a_form_that_is_not_yet_ready_keeps_the_keys_when_ok_is_pressed(gm):
    gm.open("ruleset: srd52\ncharacters: [{name: Vex}]")
    gm.press("D")
    gm.click("OK")
    assert gm.top.form.isAncestorOf(gm.top.focusWidget())
