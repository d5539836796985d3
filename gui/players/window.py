"""The players' screen. It is given only the core's public view, so it has no secret to show."""

import math

from PySide6.QtCore import QRect, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QTextDocument, QTextOption
from PySide6.QtWidgets import QWidget

from core.model import times
from core.model.words import lowered
from core.views.cells import CellView
from core.views.public import PublicCharacter, PublicView, public_view
from gui.diagram.doors import paint_door
from gui.diagram.painting import paint_figure
from gui.kit import theme
from gui.kit.effect_text import effects_html, effects_words
from gui.kit.painting import RIGHT, draw_elided, fill_card
from gui.kit.text import scaled
from gui.session.document import Document

_LOG_LINES = 2
_PER_PAGE = 8
_MOST_CELLS = 4  # on one page
_CELLS_HEIGHT = 4.4


def _holds(cell: CellView) -> str:
    return ", ".join(cell.holds) or "Empty"


class PlayerWindow(QWidget):
    """Paints the cells and a card for each captive.

    All sizes follow the window's, so it reads from across a table.
    """

    presenting = Signal()  # it is about to be shown, and needs a view

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.view = PublicView(clock=0, starts=0, characters=(), log=())
        self._owner = parent
        self._page = 0
        self.setWindowTitle("Gaoler: players")
        self.setMinimumSize(640, 400)
        self.resize(1100, 640)

    def show_view(self, view: PublicView) -> None:
        """Show a view, repainting only if it differs."""
        if view != self.view:
            self.view = view
            cells = (f"{cell.name}: {cell.status.lower()}, {_holds(cell)}." for cell in self.shown_cells)
            cast = (f"{who.name}: {effects_words(who.effects)}." for who in self.shown)
            self.setAccessibleDescription(" ".join((*cells, *cast)))
            self.update()

    @property
    def _held(self) -> list[PublicCharacter]:
        """Those who have a card, cell by cell."""
        order = {cell.name: number for number, cell in enumerate(self.view.cells)}
        cast = self.view.characters
        held = (who for who in cast if who.role == "captive" or who.restraints or who.figure.hold)
        return sorted(held, key=lambda who: order.get(who.cell, len(order)))

    @property
    def _paged(self) -> list[list[PublicCharacter]]:
        """The cards of each page, which has room for only so many of them and of their cells."""
        pages: list[list[PublicCharacter]] = [[]]
        for who in self._held:
            if (
                len(pages[-1]) == _PER_PAGE
                or len({each.cell for each in (*pages[-1], who)} - {""}) > _MOST_CELLS
            ):
                pages.append([])
            pages[-1].append(who)
        return pages

    @property
    def _pages(self) -> int:
        return len(self._paged)

    @property
    def shown(self) -> list[PublicCharacter]:
        """The characters on the current page."""
        pages = self._paged
        return pages[self._page % len(pages)]

    @property
    def shown_cells(self) -> list[CellView]:
        """The cells of the characters on the current page, and any others that there is room for."""
        theirs = {who.cell for who in self.shown}
        chosen = sorted(self.view.cells, key=lambda cell: cell.name not in theirs)[:_MOST_CELLS]
        return [cell for cell in self.view.cells if cell in chosen]

    def present(self) -> None:
        """Show the window, full screen on another display than the GM's if there is one."""
        self.presenting.emit()
        own = self._owner.screen()
        if other := next((screen for screen in own.virtualSiblings() if screen is not own), None):
            self.setScreen(other)
            self.setGeometry(other.geometry())
            self.showFullScreen()
            self._owner.activateWindow()
        else:
            self.show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        elif event.key() == Qt.Key.Key_Escape:
            self.close()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._page += 1 if event.key() == Qt.Key.Key_Right else -1
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._page += 1
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        view, unit = self.view, min(self.height() / 30, self.width() / 50)
        area = QRectF(self.rect()).adjusted(unit, unit / 2, -unit, -unit / 2)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.current().tone("canvas"))
            head = QRectF(area.left(), area.top(), area.width(), 2.4 * unit).toRect()
            time = times.time_of_day(view.clock, view.starts, seconds=False)
            draw_elided(
                painter,
                head,
                f"Day {times.day_number(view.clock, view.starts)}   {time}",
                self._font(1.7 * unit, bold=True),
                "text",
            )
            if self._pages > 1:
                pages = f"← {self._page % self._pages + 1} of {self._pages} →"
                draw_elided(painter, head, pages, self._font(unit), "muted", RIGHT)
            for number, line in enumerate(reversed(view.log)):
                place = QRectF(
                    area.left(), area.bottom() - 1.4 * unit * (number + 1), area.width(), 1.4 * unit
                )
                draw_elided(
                    painter, place.toRect(), line.text, self._font(unit), "muted" if number else "text"
                )
            area.adjust(0, 2.7 * unit, 0, -3.1 * unit)
            if view.cells:
                self._paint_cells(
                    painter, QRectF(area.topLeft(), QSizeF(area.width(), _CELLS_HEIGHT * unit)), unit
                )
                area.adjust(0, (_CELLS_HEIGHT + 0.5) * unit, 0, 0)
            self._paint_cards(painter, area, unit)

    def _font(self, pixels: float, *, bold: bool = False) -> QFont:
        return scaled(self.font(), pixels / self.fontInfo().pixelSize(), bold=bold)

    def _paint_cells(self, painter: QPainter, strip: QRectF, unit: float) -> None:
        cells, gap = self.shown_cells, unit / 2
        width = (strip.width() + gap) / len(cells) - gap
        for number, cell in enumerate(cells):
            box = QRectF(strip.left() + number * (width + gap), strip.top(), width, strip.height())
            fill_card(painter, box.toRect(), "panel", radius=gap)
            door = QRectF(box.left() + gap, box.top() + gap / 2, 3 * unit, box.height() - gap)
            paint_door(painter, door, cell.figure, theme=theme.current())
            line = QRectF(door.right() + gap, door.top(), box.right() - door.right() - unit, 1.3 * unit)
            state = f"{cell.status} · {lowered(cell.door_name)}"
            draw_elided(painter, line.toRect(), cell.name, self._font(1.05 * unit, bold=True), "text")
            line.translate(0, line.height())
            draw_elided(
                painter, line.toRect(), state, self._font(0.8 * unit), "danger" if cell.open else "muted"
            )
            line.translate(0, line.height())
            draw_elided(painter, line.toRect(), _holds(cell), self._font(0.8 * unit), "text")

    def _paint_cards(self, painter: QPainter, area: QRectF, unit: float) -> None:
        cast = self.shown
        if not cast:
            draw_elided(
                painter,
                area.toRect(),
                "Nobody is held.",
                self._font(1.5 * unit),
                "muted",
                Qt.AlignmentFlag.AlignCenter,
            )
            return
        rows = 1 if len(cast) <= 4 else 2
        columns, gap = math.ceil(len(cast) / rows), unit / 2
        width, height = (area.width() + gap) / columns - gap, (area.height() + gap) / rows - gap
        for number, who in enumerate(cast):
            row, column = divmod(number, columns)
            card = QRectF(
                area.left() + column * (width + gap), area.top() + row * (height + gap), width, height
            )
            fill_card(painter, card.toRect(), "panel", radius=gap)
            self._paint_card(
                painter, card.adjusted(gap, gap, -gap, -gap), who, unit * (1.1 if columns < 3 else 0.8)
            )

    def _paint_card(self, painter: QPainter, card: QRectF, who: PublicCharacter, unit: float) -> None:
        def line(top: float, height: float) -> QRect:
            return QRectF(card.left(), card.top() + top * unit, card.width(), height * unit).toRect()

        timers = [
            f"{timer.title}: {times.duration_text(timer.left, 2)}" for timer in who.timers[:1] if timer.left
        ]
        draw_elided(painter, line(0, 1.8), who.name, self._font(1.35 * unit, bold=True), "text")
        draw_elided(painter, line(1.8, 1.3), who.status or "Not bound", self._font(0.9 * unit), "muted")
        doing = "".join(timers) or (who.guard and f"Guarded by {who.guard}")
        draw_elided(
            painter,
            line(3.1, 1.3),
            " · ".join(filter(None, (who.cell, doing))),
            self._font(0.9 * unit),
            "info",
        )
        body = card.adjusted(0, 4.6 * unit, 0, 0)
        beside = body.width() > body.height()
        figure = (
            body.adjusted(0, 0, -max(0.45 * body.width(), body.width() - body.height()), 0)
            if beside
            else body.adjusted(0, 0, 0, -0.38 * body.height())
        )
        words = QRectF(figure.topRight() if beside else figure.bottomLeft(), body.bottomRight())
        labelled = figure.width() > 19 * unit
        paint_figure(
            painter, figure, who.figure, theme=theme.current(), font=self._font(0.8 * unit), labels=labelled
        )
        self._paint_effects(painter, words, who, unit)

    def _paint_effects(self, painter: QPainter, room: QRectF, who: PublicCharacter, unit: float) -> None:
        """Paint a character's effects in the largest type at which they fit."""
        text = QTextDocument()
        text.setHtml(
            effects_html([e for e in who.effects if e.kind != "note"], theme.current(), sources=False)
        )
        text.setTextWidth(room.width())
        whole_words = QTextOption()
        whole_words.setWrapMode(QTextOption.WrapMode.WordWrap)
        text.setDefaultTextOption(whole_words)
        for share in (0.95, 0.85, 0.75, 0.65, 0.55, 0.45):
            text.setDefaultFont(self._font(share * unit))
            if text.size().height() <= room.height() and text.size().width() <= math.ceil(room.width()):
                break
        painter.save()
        painter.translate(room.topLeft())
        text.drawContents(painter, QRectF(0, 0, room.width(), room.height()))
        painter.restore()


def open_player_window(document: Document, parent: QWidget) -> PlayerWindow:
    """Make a player window that follows the document, but is given only its public view."""
    window = PlayerWindow(parent)

    def refresh() -> None:
        window.show_view(public_view(document.encounter, _LOG_LINES))

    window.presenting.connect(refresh)
    document.changed.connect(lambda: refresh() if window.isVisible() else None)
    return window
