"""Rules for the window's source that import-linter cannot check."""

import re
from pathlib import Path

import gui
from core.rules.ruleset import SHIPPED


def test_the_window_names_no_game():
    source = "".join(path.read_text("utf-8") for path in Path(gui.__file__).parent.rglob("*.py"))
    assert [game for game in SHIPPED if game != "action" and re.search(rf"\b{game}\b", source, re.I)] == []
