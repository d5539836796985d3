"""Dividing a sheet into pages, and painting one."""

from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QTextDocument

from core.model.progress import Progress, unwatched
from core.views.figure import Figure
from core.views.sheets import PrintedCard, Sheet
from gui.diagram.painting import paint_figure
from gui.kit.theme import LIGHT
from gui.printing.typesetting import paint_text, print_font, typeset

_MARGIN = 76  # a little over half an inch, which printers can reach
_FOOT = 30
_GAP = 20
_PADDING = 18
_FIGURE_SHARE = 0.42  # of a card's width
_LEAST_HEIGHT = 330  # leaves room for the figure
_PERSONAL_HEIGHT = 620
_NOBODY = "Nobody is held."


class _Block(NamedTuple):
    """Text, or a card, or one page's worth of either."""

    text: QTextDocument
    rect: QRectF
    skipped: float = 0  # how much of the text is on earlier pages
    card: PrintedCard | None = None


class Pages:
    """A sheet laid out on pages of one size."""

    def __init__(self, sheet: Sheet, size: QSizeF, progress: Progress = unwatched) -> None:
        self.sheet, self.size = sheet, size
        margins = QMarginsF(_MARGIN, _MARGIN, _MARGIN, _MARGIN + _FOOT)
        self._body = QRectF(0, 0, size.width(), size.height()).marginsRemoved(margins)
        self._pages: list[list[_Block]] = []
        self._top = 0.0
        self._begin(sheet.title, f"{sheet.edition} · {sheet.subtitle}", "" if sheet.cards else _NOBODY)
        count = len(sheet.cards) + len(sheet.personal)
        for done, card in enumerate(sheet.cards):
            progress(done / count)
            self._add_card(card, personal=False)
        if sheet.tables_title:
            self._begin(sheet.tables_title, f"{sheet.edition} · {sheet.subtitle}")
        for table in sheet.tables:
            self._add(typeset("table", self._body.width(), table=table))
            self._top += _GAP
        self._add(typeset("credit", self._body.width(), credit=sheet.credit))
        for done, card in enumerate(sheet.personal, len(sheet.cards)):
            progress(done / count)
            self._begin("Personal card", f"For this player's eyes only · {sheet.subtitle}")
            self._add_card(card, personal=True)

    def __len__(self) -> int:
        return len(self._pages)

    def _turn(self) -> None:
        self._pages.append([])
        self._top = self._body.top()

    def _begin(self, title: str, subtitle: str, remark: str = "") -> None:
        self._turn()
        self._add(typeset("heading", self._body.width(), title=title, subtitle=subtitle, remark=remark))

    def _add_card(self, card: PrintedCard, *, personal: bool) -> None:
        width = self._body.width() * (1 - _FIGURE_SHARE) - _PADDING
        text = typeset("card", width, card=card, personal=personal)
        self._add(text, card, _PERSONAL_HEIGHT if personal else _LEAST_HEIGHT)

    def _add(self, text: QTextDocument, card: PrintedCard | None = None, least: float = 0) -> None:
        """Add text whole, on this page or the next. Only what is longer than a page is split."""
        padding = 2 * _PADDING if card else 0
        height = max(text.size().height(), least) + padding
        room = self._body.bottom() - self._top
        if height > room and (len(self._pages[-1]) > 1 or room < self._body.height() / 2):
            self._turn()  # but not away from a heading that would be left alone
            room = self._body.height()
        if height <= room:
            self._place(_Block(text, QRectF(), 0, card), height)
            return
        step = room - padding
        text.setPageSize(QSizeF(text.textWidth(), step))  # Qt then keeps each line off the breaks
        for part in range(text.pageCount()):
            if part:
                self._turn()
            used = text.documentLayout().frameBoundingRect(text.rootFrame()).height() - part * step
            self._place(_Block(text, QRectF(), part * step, card), min(used, step) + padding)

    def _place(self, block: _Block, height: float) -> None:
        self._pages[-1].append(
            block._replace(rect=QRectF(self._body.left(), self._top, self._body.width(), height))
        )
        self._top += height + _GAP

    def cards_on(self, number: int) -> list[PrintedCard]:
        return [block.card for block in self._pages[number] if block.card]

    def text_on(self, number: int) -> str:
        """The words of every block that is on this page, wholly or in part."""
        return "\n".join(block.text.toPlainText() for block in self._pages[number])

    def paint(self, painter: QPainter, number: int, paper: QRectF) -> None:
        """Paint one page. `paper` is where the whole page falls on the painter's device."""
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(paper.topLeft())
        painter.scale(paper.width() / self.size.width(), paper.height() / self.size.height())
        for block in self._pages[number]:
            if block.card:
                _paint_card(painter, block, block.card.figure)
            else:
                paint_text(painter, block.text, block.rect, block.skipped)
        self._paint_foot(painter, number)
        painter.restore()

    def _paint_foot(self, painter: QPainter, number: int) -> None:
        font, rect = (
            print_font(14),
            QRectF(self._body.left(), self._body.bottom(), self._body.width(), _FOOT + 10),
        )
        title = " ".join(self.sheet.title.split())
        title = QFontMetricsF(font).elidedText(title, Qt.TextElideMode.ElideRight, rect.width() / 2)
        painter.setFont(font)
        painter.setPen(QColor("#555555"))
        for side, text in (
            (Qt.AlignmentFlag.AlignLeft, f"{title} · {self.sheet.edition}"),
            (Qt.AlignmentFlag.AlignRight, f"Page {number + 1} of {len(self)}"),
        ):
            painter.drawText(rect, side | Qt.AlignmentFlag.AlignBottom, text)


def _paint_card(painter: QPainter, block: _Block, figure: Figure) -> None:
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
        paint_figure(painter, art, figure, theme=LIGHT, font=print_font(15), monochrome=True)
