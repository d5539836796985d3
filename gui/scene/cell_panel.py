"""The selected cell: its door, and who can get through it."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from core.model.cells import Cell
from core.model.words import raised
from core.views.cells import CellView, cell_view, door_offers, door_workers
from core.views.diagram.door import DoorFigure
from core.views.scene import NO_CELL
from gui.diagram.doors import HEIGHT, WIDTH, paint_door
from gui.kit import theme
from gui.kit.containers import ScrollPane, flush_column
from gui.kit.marks import MarkedButton
from gui.kit.menus import below, pop_up
from gui.kit.text import ElidedLabel, button, drop_down, label, set_text, shortened
from gui.kit.widget_pool import WidgetPool
from gui.play.actions.offers import OfferCard
from gui.play.actions.runner import ActionRunner
from gui.scene.commands import SceneCommands
from gui.session.document import Document


class DoorPicture(QWidget):
    """Draws a cell's door as large as its room allows."""

    def __init__(self) -> None:
        super().__init__()
        self.figure: DoorFigure | None = None
        self.setMinimumHeight(HEIGHT * 3 // 5)
        self.setMaximumHeight(HEIGHT * 3 // 2)

    def show_door(self, cell: CellView) -> None:
        self.figure = cell.figure
        self.setAccessibleName(f"{cell.door_name}, {cell.status.lower()}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(WIDTH, self.minimumHeight())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.figure:
            with QPainter(self) as painter:
                paint_door(painter, QRectF(self.rect()), self.figure, theme=theme.current())


class CellPanel(ScrollPane):
    """A large drawing of one cell's door, its figures, and a card for each way through it."""

    close_requested = Signal()

    def __init__(self, document: Document, runner: ActionRunner, commands: SceneCommands) -> None:
        super().__init__()
        self._document = document
        self._cell = NO_CELL
        self.name, self.picture = ElidedLabel(style="title"), DoorPicture()
        self.door = ElidedLabel(style="strong")
        self.facts, self.note = label(style="small", wrap=True), label(style="muted", wrap=True)
        self.facts.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.back = MarkedButton("", "cross", self.close_requested.emit, "link")
        self.back.setAccessibleName("Close the cell's panel")
        self.back.setToolTip("Back to the watch and the confiscated gear (Esc)")
        self.change = button("Change…", lambda: commands.change(self._cell))
        self.more = MarkedButton(
            "More", "down", lambda: pop_up(commands.cell_menu(self._cell), below(self.more))
        )
        self.shut = button("Shut and lock", lambda: commands.shut(self._cell, below(self.shut)), "primary")
        self.shut.meaning = "shut"
        self.worker = drop_down("Who tries the door")
        cards = QVBoxLayout()
        self.cards = WidgetPool(cards, lambda: OfferCard(runner))

        self.setWidget(self._lay_out(cards))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.worker.activated.connect(lambda: self.show_cell(self._cell))

    def _lay_out(self, cards: QVBoxLayout) -> QWidget:
        head, buttons = QHBoxLayout(), QHBoxLayout()
        head.addWidget(self.name, 1)
        head.addWidget(self.back)
        buttons.addWidget(self.change)
        buttons.addWidget(self.more)
        page = QWidget()
        page.setObjectName("compact")
        layout = flush_column(page, spacing=4)
        layout.addLayout(head)
        layout.addWidget(self.picture, 100)
        layout.addWidget(self.door)
        layout.addWidget(self.facts)
        layout.addLayout(buttons)
        layout.addSpacing(4)
        for widget in (self.shut, self.note, self.worker):
            layout.addWidget(widget)
        layout.addLayout(cards)
        layout.addStretch(1)
        return page

    def show_cell(self, identifier: str) -> None:
        """Show a cell. The choice of who tries its door lasts until another is shown."""
        encounter = self._document.encounter
        cell = encounter.cells[identifier]
        self._list_workers(cell)
        self._cell = identifier
        view, offers = cell_view(encounter, cell), door_offers(encounter, cell, self.worker.currentData())
        self.name.show_text(view.name)
        self.picture.show_door(view)
        self.door.show_text(f"{view.door_name} · {view.status.lower()}")
        set_text(self.facts, raised(", ".join(view.facts)))
        self.shut.setVisible(view.open)
        self.note.setText("" if view.holds else "Nobody is in it. Drag captives onto its box.")
        self.note.setVisible(not view.holds)
        self.worker.setVisible(bool(view.holds) and not view.open)
        for card, offer in self.cards.pair(offers):
            card.show_offer(offer)

    def _list_workers(self, cell: Cell) -> None:
        chosen = self.worker.currentData() if cell.id == self._cell else ""
        self.worker.clear()
        self.worker.addItem("By whoever does it best", "")
        for who in door_workers(self._document.encounter, cell):
            where = "" if who.cell == cell.id else ", from outside"
            self.worker.addItem(f"By {shortened(who.name, 24)}{where}", who.id)
        self.worker.setCurrentIndex(max(self.worker.findData(chosen), 0))

    def focus_first_way(self) -> None:
        """Give the keys to the first card or, with none, to the likeliest button."""
        fallback: QWidget = self.shut if self.shut.isVisible() else self.change
        next(iter(self.cards), fallback).setFocus(Qt.FocusReason.TabFocusReason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close_requested.emit()
        else:
            super().keyPressEvent(event)
