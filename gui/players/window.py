"""The players' screen. It is given only the core's public view, so it has no secret to show."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from core.views.diagram.figure import Figure
from core.views.public import PublicView, public_view
from gui.diagram.doors import paint_door
from gui.diagram.palette import Palette
from gui.diagram.pictures import figure_size, paint_figure
from gui.kit import theme
from gui.kit.marks import draw_mark, mark_size
from gui.kit.painting import LEFT, RIGHT, draw_elided, fill_card
from gui.players.arrangement import LOG_LINES, Arrangement, Box, arrange
from gui.players.cards import Paragraph
from gui.players.placement import Placement
from gui.players.typeface import Typeface
from gui.session.document import Document


class PlayerWindow(QWidget):
    """Paints the cells and a card for each captive, in one size of type that reads from across a table."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.view = PublicView(clock=0, starts=0, characters=(), log=())
        self.placement = Placement(self, parent)
        self._page = 0
        self.setWindowTitle("Gaoler: players")
        self.setMinimumSize(640, 400)
        self.arrangement = self._arranged()

    def show_view(self, view: PublicView) -> None:
        """Show a view, repainting only if it differs."""
        if view != self.view:
            self.view = view
            self.arrangement = self._arranged()
            self._turn(0)

    def _arranged(self) -> Arrangement:
        return arrange(self.view, QSizeF(self.size()), self.font().family())

    @property
    def boxes(self) -> list[Box]:
        """The cards and headings on the current page."""
        return self.arrangement.pages[self._page]

    def _turn(self, pages: int) -> None:
        self._page = (self._page + pages) % len(self.arrangement.pages)
        said = [line for _, line in self.arrangement.head]
        said += (paragraph for box in self.boxes for paragraph in box.card.paragraphs)
        self.setAccessibleDescription(". ".join(paragraph.text for paragraph in said))
        self.update()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.placement.close()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange and self.isFullScreen():
            self.placement.adopt_display()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrangement = self._arranged()
        self._turn(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_F11, Qt.Key.Key_Escape) and self.isFullScreen():
            self.placement.leave_full_screen()
        elif event.key() == Qt.Key.Key_F11:
            self.showFullScreen()
        elif event.key() == Qt.Key.Key_Escape:
            self.close()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._turn(1 if event.key() == Qt.Key.Key_Right else -1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._turn(1)

    def paintEvent(self, event: QPaintEvent) -> None:
        typeface, area, head, foot, pages = self.arrangement
        row = QRectF(area.topLeft(), QSizeF(area.width(), typeface.line))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.current().tone("canvas"))
            for rect, line in head:
                _write(painter, rect, line, typeface)
            if len(pages) > 1:
                _paint_page_number(painter, row, f"{self._page + 1} of {len(pages)}", typeface)
            for number, line in enumerate(foot, -len(foot)):
                _write(painter, row.translated(0, area.height() + number * typeface.line), line, typeface)
            for box in self.boxes:
                _paint_box(painter, box, typeface)
            if not self.boxes:
                nobody = Paragraph("Nobody is held.", "muted")
                _write(painter, area, nobody, typeface, Qt.AlignmentFlag.AlignCenter)


def _write(
    painter: QPainter, rect: QRectF, line: Paragraph, typeface: Typeface, align: Qt.AlignmentFlag = LEFT
) -> None:
    """Draw a line that was wrapped to fit. Only a word that is wider than the whole window is elided."""
    font = typeface.font(bold=line.bold)
    draw_elided(painter, rect.adjusted(0, 0, 4, 0), line.text, font, line.tone, align)


def _paint_page_number(painter: QPainter, row: QRectF, text: str, typeface: Typeface) -> None:
    """Write the page's number at the right of the row, between arrows."""
    font = typeface.font(bold=False)
    room = mark_size(font) * 3 // 2
    width = draw_elided(painter, row.adjusted(0, 0, -room, 0), text, font, "muted", RIGHT)
    arrow = row.adjusted(row.width() - room, 0, 0, 0).toRect()
    draw_mark(painter, arrow, "right", font, "muted")
    draw_mark(painter, arrow.translated(-width - room, 0), "left", font, "muted")


def _paint_box(painter: QPainter, box: Box, typeface: Typeface) -> None:
    picture, gap, rect, indent = box.card.picture, typeface.gap, box.rect, box.indent
    if isinstance(picture, Figure):
        fill_card(painter, rect.toRect(), "panel", "line", radius=gap)
        rect = rect.adjusted(0, gap, 0, -gap)
        beside = QRectF(rect.left() + gap / 2, rect.top(), indent - gap, rect.height())
        below = rect.adjusted(gap, len(box.lines) * typeface.line + gap, -gap, 0)
        palette = Palette(theme.current())
        shape = figure_size(picture, palette)
        rooms = (beside, below) if box.card.kind == "full" else (beside,)
        room = max(rooms, key=lambda r: min(r.width() / shape.width(), r.height() / shape.height()))
        paint_figure(painter, room, picture, palette)
        indent = indent if room is beside else 2 * gap
    elif picture:
        room = QRectF(rect.topLeft(), QSizeF(indent - gap, rect.height()))
        paint_door(painter, room, picture, theme=theme.current())
    for number, line in enumerate(box.lines):
        corner = rect.topLeft() + QPointF(indent, number * typeface.line)
        _write(painter, QRectF(corner, QSizeF(rect.width() - indent, typeface.line)), line, typeface)


def open_player_window(document: Document, parent: QWidget) -> PlayerWindow:
    """Make a player window that follows the document, but is given only its public view."""
    window = PlayerWindow(parent)

    def refresh() -> None:
        window.show_view(public_view(document.encounter, LOG_LINES))

    window.placement.showing.connect(refresh)
    document.changed.connect(lambda: refresh() if window.isVisible() else None)
    return window
