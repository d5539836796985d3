"""Choosing an edition and a paper, with a preview, then printing or exporting."""

import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFileDialog, QHBoxLayout, QVBoxLayout, QWidget

from core.forecast.forecaster import Forecaster
from core.model.errors import GaolerError
from core.model.progress import Progress, stage
from core.rules.ruleset import rules_of
from core.views.paper.handouts import card_holders
from gui.kit import theme
from gui.kit.dialogs import Dialog
from gui.kit.marks import MarkedButton
from gui.kit.text import StyleClass, button, heading, label, set_style_class
from gui.printing.output import PAPERS, Edition, paginate, print_pages, sheet_of, usual_paper, write_pdf
from gui.printing.pages import Pages
from gui.session.document import Document
from gui.session.operations import Cancelled

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

_PLAYERS = "the players"  # no character's id has a space
_NO_PRINTER = "No printer is set up. Add one in the system's settings, or export a PDF."
_FOR_THE_GM = "One page that runs the scene: bonds and ways out, doors, the rota, events and secrets."
_FOR_THE_TABLE = (
    "Only what the table can see. Each player's character also gets a page with their own "
    "hidden items and options: hand it to that player alone."
)
_FOR_ONE = "Their own bonds, belongings, hidden items and options. Hand it to that player alone."


def open_sheets(document: Document, parent: QWidget) -> "CustodySheetDialog | None":
    """Lay out the GM's sheet and open its dialog. None if the GM cancels the layout.

    The forecast is added once the dialog is open, so that cancelling a slow one leaves the rest.
    """
    try:
        pages = _pages_of(document, Edition(forecast=False), QPageSize(PAPERS[usual_paper()]))
    except Cancelled:
        return None
    dialog = CustodySheetDialog(document, pages, parent)
    dialog.open()
    dialog.forecast.setChecked(rules_of(document.encounter).tables.odds)
    return dialog


def _pages_of(
    document: Document, edition: Edition, paper: QPageSize, forecaster: Forecaster | None = None
) -> Pages:
    def work(progress: Progress) -> Pages:
        sheet = sheet_of(document.encounter, edition, stage(progress, 0, 0.8), forecaster)
        return paginate(sheet, paper, stage(progress, 0.8, 1))

    title = "Working out the forecast" if edition.forecast else "Laying out the sheet"
    return document.operations.run(title, work)


class PagePreview(QWidget):
    """Paints one page, scaled to fit."""

    def __init__(self, pages: Pages) -> None:
        super().__init__()
        self.pages, self.number = pages, 0
        self.setAccessibleName("Preview")

    def show_page(self, pages: Pages, number: int) -> None:
        """Show a page, or the nearest one that exists."""
        self.pages, self.number = pages, max(0, min(number, len(pages) - 1))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(280, 380)

    def paintEvent(self, event: QPaintEvent) -> None:
        room, paper = QRectF(self.rect()).adjusted(1, 1, -1, -1), QRectF()
        paper.setSize(self.pages.size.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
        paper.moveCenter(room.center())
        with QPainter(self) as painter:
            painter.setPen(theme.current().tone("line"))
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawRect(paper)
            self.pages.paint(painter, self.number, paper)


class CustodySheetDialog(Dialog):
    """Previews the GM's sheet, the players' or one player's card, and prints or exports it."""

    def __init__(self, document: Document, pages: Pages, parent: QWidget) -> None:
        super().__init__("Custody sheet", parent)
        self._document = document
        self._forecaster = Forecaster()
        self.edition, self.paper = QComboBox(), QComboBox()
        self.edition.setAccessibleName("Edition")
        self._list_editions()
        self.forecast, self.cards = QCheckBox("The forecast"), QCheckBox("Large cards")
        self.paper.setAccessibleName("Paper")
        for word in PAPERS:
            self.paper.addItem(word.capitalize(), word)
        self.paper.setCurrentIndex(self.paper.findData(usual_paper()))
        self.preview = PagePreview(pages)
        self.message = label(wrap=True)
        self._summary, self._position = label(style="muted", wrap=True), label(style="muted")
        self.previous = MarkedButton("Previous", "left", lambda: self._turn(-1))
        self.next = MarkedButton("Next", "right", lambda: self._turn(1))
        self.previous.setShortcut(Qt.Key.Key_PageUp)
        self.next.setShortcut(Qt.Key.Key_PageDown)
        self.export = button("Export PDF…", self._ask_for_file)
        self.print = button("Print…", self._ask_for_printer)
        self._lay_out()
        for choice in (self.edition, self.paper):
            choice.currentIndexChanged.connect(self._refresh)
        for box in (self.forecast, self.cards):
            box.toggled.connect(self._refresh)
        document.changed.connect(self._list_editions)
        document.changed.connect(self._refresh)
        self.export.setDefault(True)
        self._show(self.preview.pages, 0)

    def _lay_out(self) -> None:
        side = QWidget()
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 36)
        choices = QVBoxLayout(side)
        choices.setContentsMargins(0, 0, 8, 0)
        for widget in (heading("Edition"), self.edition, self._summary, self.forecast, self.cards):
            choices.addWidget(widget)
        choices.addSpacing(12)
        choices.addWidget(heading("Paper"))
        choices.addWidget(self.paper)
        choices.addStretch()
        choices.addWidget(self.message)
        for each in (self.export, self.print, button("Close", self.reject)):
            choices.addWidget(each)
        turning = QHBoxLayout()
        turning.addWidget(self.previous)
        turning.addWidget(self._position, 1, Qt.AlignmentFlag.AlignCenter)
        turning.addWidget(self.next)
        page = QVBoxLayout()
        page.addWidget(self.preview, 1)
        page.addLayout(turning)
        layout = QHBoxLayout(self)
        layout.addWidget(side)
        layout.addLayout(page, 1)
        self.resize(760, 660)

    def _page_size(self) -> QPageSize:
        return QPageSize(PAPERS[self.paper.currentData()])

    def _list_editions(self) -> None:
        """List the editions afresh, keeping the choice.

        If the chosen character has gone, the players' edition is the safe one to show.
        """
        chosen = self.edition.currentData()
        with QSignalBlocker(self.edition):
            self.edition.clear()
            self.edition.addItem("GM's", "")
            self.edition.addItem("Players'", _PLAYERS)
            for who in card_holders(self._document.encounter):
                self.edition.addItem(f"{who.name}'s card", who.id)
            self.edition.setCurrentIndex(max(self.edition.findData(chosen), 1) if chosen else 0)

    def _chosen(self) -> Edition:
        if not (key := self.edition.currentData()):
            return Edition(cards=self.cards.isChecked(), forecast=self.forecast.isChecked())
        who = self._document.encounter.find(key)
        return Edition(players=True, card=who.name if who else "", forecast=False)

    def _refresh(self) -> None:
        self.message.clear()
        edition = self._chosen()
        try:
            pages = _pages_of(self._document, edition, self._page_size(), self._forecaster)
        except Cancelled:
            if edition.forecast:
                self.forecast.setChecked(False)  # which lays it out again
            else:
                self.reject()  # the old pages could be the GM's, under the name of the players' edition
        else:
            self._show(pages, 0)

    def _turn(self, pages: int) -> None:
        self._show(self.preview.pages, self.preview.number + pages)

    def _show(self, pages: Pages, number: int) -> None:
        edition = self._chosen()
        self.preview.show_page(pages, number)
        self._summary.setText(
            _FOR_ONE if edition.card else _FOR_THE_TABLE if edition.players else _FOR_THE_GM
        )
        self.cards.setVisible(not edition.players)
        self.forecast.setVisible(not edition.players and rules_of(self._document.encounter).tables.odds)
        self._position.setText(f"Page {self.preview.number + 1} of {len(pages)}")
        self.previous.setEnabled(self.preview.number > 0)
        self.next.setEnabled(self.preview.number < len(pages) - 1)

    def _say(self, text: str, style: StyleClass = "") -> None:
        set_style_class(self.message, style)
        self.message.setText(text)

    def _ask_for_file(self) -> None:
        sheet, path = self.preview.pages.sheet, self._document.path
        name = " ".join(re.sub(r"[^\w' -]", " ", f"{sheet.title[:80]} - {sheet.edition}").split())
        chooser = QFileDialog(self, "Export PDF", str(path.parent) if path else "", "PDF (*.pdf)")
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setDefaultSuffix("pdf")
        chooser.selectFile(f"{name}.pdf")
        chooser.fileSelected.connect(self._export)
        chooser.open()

    def _export(self, name: str) -> None:
        sheet, paper, path = self.preview.pages.sheet, self._page_size(), Path(name)
        self._send(f"Exporting {path.name}", partial(write_pdf, sheet, paper, path), f"Saved {path.name}.")

    def _send(self, title: str, work: Callable[[Progress], None], success: str) -> None:
        try:
            self._document.operations.run(title, work)
        except Cancelled:
            self._say("Cancelled.")
        except GaolerError as error:
            self._say(str(error), "danger")
        else:
            self._say(success)

    def _ask_for_printer(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter  # looks for printers, which is slow

        self._printer = QPrinter(QPrinter.PrinterMode.HighResolution)  # its dialog does not own it
        # With no printer Qt falls back on PDF, for which the dialogs of macOS and Windows never open.
        is_native = self._printer.outputFormat() == QPrinter.OutputFormat.NativeFormat
        if sys.platform in ("darwin", "win32") and not is_native:
            self._say(_NO_PRINTER, "danger")
            return
        self._printer.setPageSize(self._page_size())
        self._printer.setDocName(self.preview.pages.sheet.title)
        chooser = QPrintDialog(self._printer, self)
        chooser.accepted.connect(lambda: self.print_on(self._printer))
        chooser.finished.connect(chooser.deleteLater)
        QDialog.open(chooser)  # its own overload wants a slot by name

    def print_on(self, printer: "QPrinter") -> None:
        """Print the sheet, laid out again for the printer's paper, which its dialog may have changed."""
        printer.setFullPage(True)
        printer.setPageOrientation(QPageLayout.Orientation.Portrait)

        def send(progress: Progress) -> None:
            def report(share: float) -> None:
                try:
                    progress(share)
                except Cancelled:
                    printer.abort()  # while the job is still open, or its first pages would print
                    raise

            sheet, paper = self.preview.pages.sheet, printer.pageLayout().pageSize()
            print_pages(paginate(sheet, paper, stage(progress, 0, 0.3)), printer, stage(report, 0.3, 1))

        self._send("Printing", send, "Sent to the printer.")
