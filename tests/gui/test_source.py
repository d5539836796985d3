"""Rules for the window's source that import-linter cannot check."""

import ast
import html
import re
from pathlib import Path

import gui
from core.rules.ruleset import SHIPPED

ROOT = Path(gui.__file__).parent.parent
# Arrows, shapes, dingbats and emoji. The minus sign lies among them, but every text font has it.
PICTURES = re.compile(r"[\u2190-\u2211\u2213-\u2bff\U0001f000-\U0001faff]")


def strings(path, unless_given_to=()):
    """The texts in a module, without its docstrings."""

    def within(node):
        is_call = isinstance(node, ast.Call) and getattr(node.func, "id", "") in unless_given_to
        if is_call or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            return
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        for child in ast.iter_child_nodes(node):
            yield from within(child)

    return within(ast.parse(path.read_text("utf-8")))


def test_the_window_names_no_game():
    source = "".join(path.read_text("utf-8") for path in Path(gui.__file__).parent.rglob("*.py"))
    assert [game for game in SHIPPED if game != "action" and re.search(rf"\b{game}\b", source, re.I)] == []


def test_no_mark_is_left_to_the_font():
    """`gui/kit/marks.py` draws them. The importers only read them."""
    modules = {*ROOT.glob("gui/**/*.py"), *ROOT.glob("core/**/*.py")} - {*ROOT.glob("core/importers/**/*.py")}
    tables = (path for kind in ("yaml", "html", "css", "qss") for path in ROOT.glob(f"resources/**/*.{kind}"))
    texts = {path: "".join(strings(path)) for path in modules} | {
        path: path.read_text("utf-8") for path in tables
    }
    assert {
        path: found for path, text in texts.items() if (found := PICTURES.findall(html.unescape(text)))
    } == {}


def test_no_text_spells_out_a_key_that_macos_calls_otherwise():
    """`key_name` does that."""
    for path in ROOT.glob("gui/**/*.py"):
        texts = strings(path, unless_given_to=("key_name", "QKeySequence", "MenuItem"))
        assert [text for text in texts if re.search(r"\b(Ctrl|Alt)\b", text)] == [], path
