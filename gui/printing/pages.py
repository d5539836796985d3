"""Dividing a sheet into pages, and painting one."""

from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QTextDocument

from core.model.progress import Progress, each_stage, stage, unwatched
from core.views.diagram.figure import Figure
from core.views.paper.overview import Overview
from core.views.paper.sheets import PrintedCard, Sheet
from gui.diagram.palette import INK
from gui.diagram.pictures import paint_figure
from gui.printing.overview import FLOWING, PAGE_STYLES, fits, typeset_overview
from gui.printing.typesetting import paint_text, print_font, typeset

_MARGIN = 76  # a little over half an inch, which printers can reach
_FOOT = 30
_GAP = 20
_PADDING = 18
_FIGURE_SHARE = 0.42  # of a card's width
_LEAST_HEIGHT = 330  # leaves room for the figure
_PERSONAL_HEIGHT = 620
_NOBODY = "Nobody is held."


class Block(NamedTuple):
    """Text, or a card, or one page's worth of either."""

    text: QTextDocument
    rect: QRectF
    skipped: float  # how much of the text is on earlier pages
    card: PrintedCard | None


class Pages:
    """A sheet laid out on pages of one size."""

    def __init__(self, sheet: Sheet, size: QSizeF, progress: Progress = unwatched) -> None:
        self.sheet, self.size = sheet, size
        self._credit = typeset("credit", size.width() - 2 * _MARGIN, credit=sheet.credit)
        margins = QMarginsF(_MARGIN, _MARGIN, _MARGIN, _MARGIN + _FOOT + self._credit.size().height())
        self._body = QRectF(0, 0, size.width(), size.height()).marginsRemoved(margins)
        self.blocks: list[list[Block]] = []  # of each page
        self._top = 0.0
        if sheet.overview:
            self._add_overview(sheet.overview, stage(progress, 0, 0.4))
        if sheet.cards or not (sheet.overview or sheet.alone):
            self._new_edition_page(is_empty=not sheet.cards)
            for card, _ in each_stage(sheet.cards, stage(progress, 0.4, 0.8)):
                self._add_card(card, personal=False)
            for table in sheet.tables:
                self._add(typeset("table", self._body.width(), table=table))
        for card, _ in each_stage(sheet.personal, stage(progress, 0.8, 1)):
            self._new_titled_page("Personal card", f"For this player's eyes only · {sheet.subtitle}")
            self._add_card(card, personal=True)
        if sheet.licence:
            self._new_page()
            self._add(typeset("licence", self._body.width(), credit=sheet.credit, licence=sheet.licence))

    def __len__(self) -> int:
        return len(self.blocks)

    def _new_page(self) -> None:
        self.blocks.append([])
        self._top = self._body.top()

    def _new_edition_page(self, *, is_empty: bool) -> None:
        sheet = self.sheet
        self._new_titled_page(sheet.title, f"{sheet.edition} · {sheet.subtitle}", _NOBODY if is_empty else "")

    def _new_titled_page(self, title: str, subtitle: str, remark: str = "") -> None:
        self._new_page()
        self._add(typeset("heading", self._body.width(), title=title, subtitle=subtitle, remark=remark))

    def _add_overview(self, overview: Overview, progress: Progress) -> None:
        """Add the GM's overview, on one page if any style fits it there, and otherwise a row at a time."""
        self._new_edition_page(is_empty=not overview.cells)
        width, room = self._body.width(), self._body.bottom() - self._top
        fitting = (each for each in PAGE_STYLES if fits(typeset_overview(overview, width, each), room))
        blocks = typeset_overview(overview, width, next(fitting, FLOWING))
        count = sum(len(cell.rows) + 1 for cell in overview.cells) + len(overview.sections)
        for done, text in enumerate(blocks):
            progress(done / count)
            self._add(text, gap=0)

    def _add_card(self, card: PrintedCard, *, personal: bool) -> None:
        width = self._body.width() * (1 - _FIGURE_SHARE) - _PADDING
        text = typeset("card", width, card=card, personal=personal)
        self._add(text, card, _PERSONAL_HEIGHT if personal else _LEAST_HEIGHT)

    def _add(
        self, text: QTextDocument, card: PrintedCard | None = None, least: float = 0, gap: float = _GAP
    ) -> None:
        """Add text whole, on this page or the next. Only what is longer than a page is split."""
        padding = 2 * _PADDING if card else 0
        height = max(text.size().height(), least) + padding
        room = self._body.bottom() - self._top
        if height > room and (len(self.blocks[-1]) > 1 or room < self._body.height() / 2):
            self._new_page()  # but not away from a heading that would be left alone
            room = self._body.height()
        if height <= room:
            self._place(text, card, 0, height, gap)
            return
        step = room - padding
        text.setPageSize(QSizeF(text.textWidth(), step))  # Qt then keeps each line off the breaks
        for part in range(text.pageCount()):
            if part:
                self._new_page()
            used = text.documentLayout().frameBoundingRect(text.rootFrame()).height() - part * step
            self._place(text, card, part * step, min(used, step) + padding, gap)

    def _place(
        self, text: QTextDocument, card: PrintedCard | None, skipped: float, height: float, gap: float
    ) -> None:
        rect = QRectF(self._body.left(), self._top, self._body.width(), height)
        self.blocks[-1].append(Block(text, rect, skipped, card))
        self._top += height + gap

    def paint(self, painter: QPainter, number: int, paper: QRectF) -> None:
        """Paint one page. `paper` is where the whole page falls on the painter's device."""
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(paper.topLeft())
        painter.scale(paper.width() / self.size.width(), paper.height() / self.size.height())
        for block in self.blocks[number]:
            if block.card:
                _paint_card(painter, block, block.card.figure)
            else:
                paint_text(painter, block.text, block.rect, block.skipped)
        self._paint_foot(painter, number)
        painter.restore()

    def _paint_foot(self, painter: QPainter, number: int) -> None:
        """Paint the credit and the page's number. Every page has them, since any may be handed out alone."""
        credit = QRectF(self._body.bottomLeft() + QPointF(0, _PADDING), self._credit.size())
        paint_text(painter, self._credit, credit)
        font, rect = print_font(14), QRectF(credit.bottomLeft(), QSizeF(self._body.width(), _FOOT - 6))
        title = " ".join(self.sheet.title.split())
        title = QFontMetricsF(font).elidedText(title, Qt.TextElideMode.ElideRight, rect.width() / 2)
        painter.setFont(font)
        painter.setPen(QColor("#555555"))
        for side, text in (
            (Qt.AlignmentFlag.AlignLeft, f"{title} · {self.sheet.edition}"),
            (Qt.AlignmentFlag.AlignRight, f"Page {number + 1} of {len(self)}"),
        ):
            painter.drawText(rect, side | Qt.AlignmentFlag.AlignBottom, text)


def _paint_card(painter: QPainter, block: Block, figure: Figure) -> None:
    painter.setPen(QPen(QColor("black"), 1.5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(block.rect, 10, 10)
    inner = block.rect.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
    words = inner.adjusted(inner.width() - block.text.textWidth(), 0, 0, 0)
    paint_text(painter, block.text, words, block.skipped)
    art = QRectF(inner.left(), inner.top(), words.left() - inner.left() - _PADDING, inner.height())
    if block.skipped:
        painter.setFont(print_font(15))
        painter.drawText(art, Qt.AlignmentFlag.AlignLeft, "Continued")
    else:
        art.setHeight(min(art.height(), _PERSONAL_HEIGHT))
        paint_figure(painter, art, figure, INK, print_font(15))
