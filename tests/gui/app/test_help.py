"""The Help menu."""

import re
import shutil

import pytest
from PySide6.QtWidgets import QPlainTextEdit

import resources
from core.rules.ruleset import ruleset


def test_help_lists_every_shortcut_and_no_two_share_keys(gm):
    gm.press("Shift+F1")
    listed = gm.top.text.toPlainText()
    keys = [keys.toString() for action in gm.window.menus.actions.values() for keys in action.shortcuts()]
    assert len(keys) == len(set(keys))
    assert all(re.search(rf"(^|\n| or ){re.escape(key)}(\n| or )", listed) for key in keys)


def test_about_carries_the_credits_and_the_licence(gm):
    gm.from_menu_bar("Help", "About")
    text = gm.top.text.toPlainText()
    assert all(
        word in text for word in ("Lur-Asko", "Keith Baker", "SRD 5.2.1", "Open5e", "15. COPYRIGHT NOTICE")
    )


def test_about_leads_to_every_licence_and_the_libraries_come_last(gm, tmp_path, monkeypatch):
    shutil.copytree(resources.ROOT / "licences", tmp_path / "licences")
    (tmp_path / "licences/bundled").mkdir()
    (tmp_path / "licences/bundled/A library 1.2.txt").write_text("<b>© Zoë</b>", encoding="utf-8")
    gm.from_menu_bar("Help", "About")
    monkeypatch.setattr(resources, "ROOT", tmp_path)
    gm.click("Licences…")
    shown = {}
    for _ in range(4):
        shown[gm.top.works.currentItem().text()] = gm.top.text.toPlainText()
        gm.press("Down")
    assert list(shown) == ["Game material", "Open Game License 1.0a", "ORC notice", "A library 1.2"]
    assert "15. COPYRIGHT NOTICE" in shown["Open Game License 1.0a"]
    assert shown["A library 1.2"] == "<b>© Zoë</b>"


@pytest.mark.parametrize("game", ["srd51", "srd52"])
def test_the_packages_notice_has_the_statement_that_the_game_asks_for(game):
    credit = ruleset(game).tables.credit
    assert credit[credit.index("This work") :].strip() in resources.text("licences/game-material.txt")


def test_about_credits_the_wiki_for_actions_figures(gm):
    gm.from_menu_bar("Help", "About")
    texts = [child.toPlainText() for child in gm.top.findChildren(QPlainTextEdit)]
    assert any("wiki" in text for text in texts)
