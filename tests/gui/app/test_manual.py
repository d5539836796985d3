"""The manual in the window, and its links."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QPushButton

import resources
from gui.app.manual import ManualDialog
from tests.gui.driver import words

DOCS = resources.manual()


@pytest.fixture
def manual(gm):
    gm.press("F1")
    dialog = gm.window.findChild(ManualDialog)
    yield dialog
    dialog.close()


def page(manual):
    return Path(manual.pages.source().toLocalFile()).resolve().relative_to(DOCS.resolve()).as_posix()


def follow(gm, manual, text):
    pages = manual.pages
    cursor = pages.document().find(text, 0, QTextDocument.FindFlag.FindCaseSensitively)
    cursor.setPosition(cursor.selectionStart() + 1)
    pages.setTextCursor(cursor)
    gm.click_at(pages.viewport(), pages.cursorRect(cursor).center())


def click(gm, manual, text):
    gm.click(next(button for button in manual.findChildren(QPushButton) if words(button) == text))


def test_links_lead_to_pages_and_headings_and_back(gm, manual):
    follow(gm, manual, "Custody sheets")
    assert page(manual) == "sheets.md"
    manual.resize(600, 300)
    follow(gm, manual, "only what the table sees")
    assert page(manual) == "playing.md"
    assert manual.pages.cursorForPosition(QPoint(30, 10)).block().text() == "What the players never see"
    click(gm, manual, "Back")
    assert page(manual) == "sheets.md"
    click(gm, manual, "Contents")
    follow(gm, manual, "5E")
    follow(gm, manual, "special rules")
    assert page(manual) == "homebrew.md"


def test_a_picture_is_shown_and_fits_the_page(gm, manual):
    follow(gm, manual, "Playing")
    picture = manual.pages.document().resource(
        QTextDocument.ResourceType.ImageResource, QUrl("images/play.png")
    )
    assert picture.width() > manual.pages.width() / 2
    assert manual.pages.horizontalScrollBar().maximum() == 0
    follow(gm, manual, "can still cast")
    assert page(manual) == "rulesets/fifth-edition.md"


def test_the_manual_leaves_the_window_usable_and_opens_once(gm, manual):
    follow(gm, manual, "Preparing")
    gm.from_menu_bar("Help", "Manual")
    assert gm.window.findChildren(ManualDialog) == [manual]
    assert page(manual) == "preparing.md"


def anchors(pages, path):
    pages.setSource(QUrl.fromLocalFile(path))
    return set(re.findall(r'<a name="(.*?)"', pages.toHtml()))


def test_every_link_works_and_the_manuals_stay_inside_it(manual):
    inside = {path.resolve() for path in DOCS.rglob("*.*")}
    named = {path: anchors(manual.pages, path) for path in sorted(inside) if path.suffix == ".md"}
    reached = set()
    for path in (*named, DOCS.parent / "README.md", DOCS.parent / "CHANGELOG.md"):
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
            target = (path.parent / file).resolve() if file else path
            assert target in inside if path in inside else target.exists(), (path, file)
            assert not anchor or anchor in named[target], (path, file, anchor)
            reached.add(target)
    assert inside - reached <= {DOCS.resolve() / "README.md"}
