import os
import re
import subprocess
import sys

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPageRanges, QPageSize, QPainter, QPalette, QPdfWriter
from PySide6.QtWidgets import QFileDialog, QWidget

import resources
from core.model.errors import GaolerError
from core.rules.ruleset import SHIPPED
from core.views.paper.forecast import PrintedForecast, PrintedRow
from core.views.paper.sheets import gm_sheet
from gui.printing.dialog import open_sheets
from gui.printing.headless import write_sheet
from gui.printing.output import PAPERS, Edition, paginate, print_pages, sheet_of
from gui.printing.overview import PAGE_STYLES
from gui.session.document import Document
from gui.session.operations import Cancelled
from tests.core.views.test_twin_worlds import twins
from tests.gaols import gaol
from tests.scenes import play, scene

pytestmark = pytest.mark.usefixtures("qapp")
LEFT = Qt.MouseButton.LeftButton


def gang(game="legends", *commands):
    start = scene(f"title: The traitor\nruleset: {game}")
    return play(start, "add Bandit count=7", "bind bandit* rope hands force=true result=success", *commands)


def pages_of(encounter, paper="a4", players=False):
    return paginate(
        sheet_of(encounter, Edition(players, cards=True, forecast=False)), QPageSize(PAPERS[paper])
    )


def names(pages):
    return [[block.card.name for block in page if block.card] for page in pages.blocks]


def text_on(pages, number):
    return "\n".join(block.text.toPlainText() for block in pages.blocks[number])


def page_count(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def picture(pages, number):
    image = QImage(pages.size.toSize() / 2, QImage.Format.Format_Grayscale8)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        pages.paint(painter, number, QRectF(image.rect()))
    return image


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("game", SHIPPED)
def test_each_large_card_is_whole_on_one_page_after_the_first(game, paper):
    pages = pages_of(gang(game), paper)
    assert [name for page in names(pages) for name in page] == [f"Bandit {n}" for n in range(1, 8)]
    assert names(pages)[0] == []


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("game", SHIPPED)
def test_twelve_captives_in_two_cells_take_one_page(game, paper):
    night, row = gaol(game, 12), PrintedRow("Wren and Ash", "40%", "10%", "Wren: pick the manacles 40%")
    forecast = PrintedForecast("40% that someone gets away by 06:00.", "", (row,) * 4, (), "")
    pages = paginate(gm_sheet(night, cards=False, forecast=forecast), QPageSize(PAPERS[paper]))
    assert len(pages) == 1 + bool(pages.sheet.licence)
    wanted = (
        "North cell",
        "Dozes after midnight",
        "A brawl upstairs",
        "The chest",
        "takes bribes",
        "gets away by 06:00",
    )
    for words in (*wanted, *(who.name for who in night.characters.values())):
        assert words in text_on(pages, 0)


def test_a_larger_cast_flows_on_with_each_row_whole():
    unlike = (f'set "Smuggler {number}" athletics={number - 30}' for number in range(1, 61))
    crowd = play(gaol("srd52", 70), *unlike, "wear smuggler* rope feet")
    pages = paginate(gm_sheet(crowd, cards=False), QPageSize(PAPERS["letter"]))
    texts = [text_on(pages, number) for number in range(len(pages))]
    assert len(pages) > 2
    for number in range(1, 61):
        assert sum(f"\nSmuggler {number}\n" in text for text in texts) == 1
    assert "Who paid the hangman" in texts[-1]


@pytest.mark.parametrize("edition", [Edition(), Edition(players=True), Edition(card="Wren")])
def test_a_game_under_the_open_game_license_has_it_whole_on_a_last_page(edition):
    def last_page(game):
        pages = paginate(sheet_of(gaol(game, 2), edition), QPageSize(PAPERS["letter"]))
        assert "OPEN GAME LICENSE" not in text_on(pages, len(pages) - 2 if len(pages) > 1 else 0)
        return " ".join(text_on(pages, len(pages) - 1).split())

    assert " ".join(resources.text("licences/ogl-1.0a.txt").split()) in last_page("srd35")
    assert "OPEN GAME LICENSE" not in last_page("srd52")


def test_a_personal_card_shares_its_page_with_nobody():
    pages = pages_of(gang("legends", 'set "Bandit 1","Bandit 2" player=yes hides=lockpick'), players=True)
    assert names(pages)[-2:] == [["Bandit 1"], ["Bandit 2"]]
    assert [n for n in range(len(pages)) if "lockpick" in text_on(pages, n)] == [
        len(pages) - 2,
        len(pages) - 1,
    ]


def test_a_card_longer_than_a_page_goes_on_and_stays_inside_the_margins():
    pages = pages_of(scene(f"ruleset: legends\ncharacters: {{name: {'W' * 200}, notes: {'word ' * 1500}}}"))
    assert sum(map(bool, names(pages))) >= 3
    for number in range(len(pages)):
        image = picture(pages, number)
        margin = image.copy(image.width() - 30, 0, 30, image.height())
        assert {margin.pixel(x, y) for x in range(0, 30, 3) for y in range(margin.height())} == {0xFFFFFFFF}


def test_markup_prints_as_typed():
    typed = "<b>Vex</b> &amp; {{ 7 * 7 }} <img src=x>"
    pages = pages_of(
        scene(f"ruleset: legends\ntitle: '{typed}'\ncharacters: {{name: '{typed}', notes: '{typed}'}}")
    )
    assert text_on(pages, 0).count(typed) == 3


def test_a_dark_window_prints_the_same_black_on_white(qapp):
    usual, light = qapp.palette(), picture(pages_of(gang()), 0)
    qapp.setPalette(QPalette(QColor("#111111")))
    try:
        assert picture(pages_of(gang()), 0) == light
    finally:
        qapp.setPalette(usual)


@pytest.mark.parametrize(("paper", "width"), [("a4", b"595"), ("letter", b"612")])
def test_the_pdf_is_vector_art_on_the_chosen_paper(tmp_path, paper, width):
    write_sheet(gang(), tmp_path / "out.pdf", cards=True, paper=paper)
    data = (tmp_path / "out.pdf").read_bytes()
    assert page_count(tmp_path / "out.pdf") == len(pages_of(gang(), paper))
    assert b"/MediaBox [0 0 " + width in data
    assert b"/Subtype /Image" not in data
    assert re.search(rb"/Producer.*?endobj", data, re.DOTALL)[0].endswith(b">>\nendobj")


@pytest.mark.parametrize("players", [False, True])
def test_only_the_gms_pdf_carries_the_title(tmp_path, players):
    write_sheet(gang(), tmp_path / "out.pdf", players=players)
    assert (b"traitor" in (tmp_path / "out.pdf").read_bytes().replace(b"\0", b"")) != players


def test_a_range_of_pages_prints_only_those(tmp_path):
    writer = QPdfWriter(str(tmp_path / "out.pdf"))
    writer.setPageRanges(QPageRanges.fromString("2-3"))
    print_pages(pages_of(gang()), writer)
    assert page_count(tmp_path / "out.pdf") == 2


def test_an_old_pdf_is_replaced_and_any_other_file_is_spared(tmp_path):
    folder = tmp_path / "out"
    folder.mkdir()
    (folder / "night.yaml").write_text("ruleset: legends")
    (folder / "old.pdf").write_bytes(b"%PDF-1.4")
    write_sheet(gang(), folder / "old.pdf")
    with pytest.raises(GaolerError, match="not a PDF"):
        write_sheet(gang(), folder / "night.yaml")
    with pytest.raises(GaolerError, match="Cannot write"):
        write_sheet(gang(), folder / "nowhere" / "out.pdf")
    assert page_count(folder / "old.pdf") == 1
    assert (folder / "night.yaml").read_text() == "ruleset: legends"
    assert len(list(folder.iterdir())) == 2


def test_the_terminal_needs_no_display(tmp_path):
    (tmp_path / "night.yaml").write_text("ruleset: legends\ncharacters: {name: Vex}")
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    call = [sys.executable, "-c", "from gui.app.terminal import main; raise SystemExit(main())", "sheet"]
    subprocess.run([*call, tmp_path / "night.yaml", tmp_path / "out.pdf"], env=bare, check=True)
    assert page_count(tmp_path / "out.pdf") == 1


def test_the_dialog_previews_and_exports_the_chosen_edition(qtbot, tmp_path):
    qtbot.addWidget(parent := QWidget())
    document = Document(parent)
    document.start(gang())
    dialog = open_sheets(document, parent)
    assert (len(dialog.preview.pages), "Gets away" in text_on(dialog.preview.pages, 0)) == (1, True)
    qtbot.keyClick(dialog.cards, Qt.Key.Key_Space)
    qtbot.mouseClick(dialog.next, LEFT)
    assert dialog.preview.number == 1
    qtbot.keyClick(dialog.edition, Qt.Key.Key_Down)
    assert (dialog.preview.number, dialog.preview.pages.sheet.edition) == (0, "Players' edition")
    qtbot.mouseClick(dialog.export, LEFT)
    chooser = dialog.findChild(QFileDialog)
    name = chooser.findChild(QWidget, "fileNameEdit")
    name.setText(str(tmp_path / "hand out"))
    qtbot.keyClick(name, Qt.Key.Key_Return)
    assert page_count(tmp_path / "hand out.pdf") == len(dialog.preview.pages)
    assert dialog.message.text() == "Saved hand out.pdf."
    document.close()


def test_the_dialog_prints_one_players_card_alone(gm):
    gm.document.start(gaol("nonlethal", 4))
    gm.press("Ctrl+P")
    dialog = gm.top
    assert not dialog.forecast.isVisible()
    gm.press("End", to=dialog.edition)
    assert (dialog.edition.currentText(), names(dialog.preview.pages)) == ("Dunya's card", [["Dunya"]])
    gm.document.start(gaol("nonlethal", 2))
    assert dialog.preview.pages.sheet.edition == "Players' edition"


def test_a_cancelled_forecast_leaves_the_rest_of_the_sheet(gm, monkeypatch):
    def cancel(*_):
        raise Cancelled

    monkeypatch.setattr("gui.printing.output.printed_forecast", cancel)
    gm.document.start(gang())
    gm.press("Ctrl+P")
    assert not gm.top.forecast.isChecked()
    assert "Bandit 7" in text_on(gm.top.preview.pages, 0)


@pytest.mark.parametrize("tether", ["tether Pia Ysolde", "tether Ysolde Pia"])
def test_the_players_pdf_is_the_same_whether_or_not_a_fellow_has_slipped(qapp, tmp_path, tether):
    def pages(world):
        write_sheet(world, tmp_path / "sheet.pdf", players=True, paper="a4")
        streams = re.findall(rb"stream\n(.*?)endstream", (tmp_path / "sheet.pdf").read_bytes(), re.DOTALL)
        return [stream for stream in streams if b"xmpmeta" not in stream]  # which has the time of day

    free, held = map(pages, twins(tether))
    assert free and free == held


def test_the_page_is_set_closer_before_it_gives_up_the_effects():
    kept = [setting.extras for setting in PAGE_STYLES]
    assert kept == sorted(kept, reverse=True)
    assert PAGE_STYLES[-1]._replace(extras=True) in PAGE_STYLES
