"""The lists beside the board: who is on watch, and the confiscated gear."""

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QPainter

from core.model.encounter import Encounter
from core.views.scene import ConfiscatedGear, DutyView, confiscated_from, duties, duty_view
from gui.diagram.badges import draw_badge
from gui.kit.keyed_model import Index, KeyedModel
from gui.kit.painting import RIGHT, SMALL, draw_elided, fill_card
from gui.kit.repeated_clicks import is_intended
from gui.kit.row_view import RowView
from gui.kit.text import scaled
from gui.kit.theme import Tone
from gui.scene.painting import draw_passages
from gui.session.selection import Selection

_GIVE_BACK = "Give back"
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _DutyModel(KeyedModel[str, DutyView]):
    def text(self, row: DutyView) -> str:
        title = f"{row.name}, on watch" if row.on_duty else row.name
        return "\n".join(filter(None, (title, row.over, row.how)))


class _ConfiscatedModel(KeyedModel[str, ConfiscatedGear]):
    def text(self, row: ConfiscatedGear) -> str:
        return f"{row.name}\n{row.things}\n{row.kept}"


class _CardList(RowView):
    """Cards of a title and two small lines. It asks for just the height of its rows."""

    def size_rows(self) -> None:
        small = QFontMetrics(scaled(self.font(), SMALL)).height()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 2 * small + 13)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(0, self.verticalHeader().defaultSectionSize() * max(self.model().rowCount(), 1))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.verticalHeader().defaultSectionSize())

    def title_line(self, rect: QRect) -> QRect:
        return QRect(rect.left() + 9, rect.top() + 4, rect.width() - 18, self.fontMetrics().height() + 1)

    def paint_card(
        self, painter: QPainter, index: Index, fill: Tone | None, *passages: tuple[str, Tone]
    ) -> None:
        """Paint all of a card but its title."""
        rect = self.visualRect(index).adjusted(0, 0, 0, -4)
        fill_card(painter, rect, fill, self.focus_ring(index) or (None if fill else "line"))
        title = self.title_line(rect)
        text = QRect(title.bottomLeft(), rect.bottomRight()).adjusted(0, 1, -9, 0)
        draw_passages(painter, text, passages, scaled(self.font(), SMALL))


class DutyList(_CardList):
    """Lists who is on watch and over what.

    A click or Space selects a guard, and a double click or Enter opens the guard in Play.
    """

    opened = Signal()

    def __init__(self, selection: Selection) -> None:
        super().__init__("The watch", "Nobody keeps watch.")
        self.rows = _DutyModel()
        self._selection = selection
        self.show_model(self.rows)
        self.clicked.connect(self._select)
        self.doubleClicked.connect(self.opened)

    def show_encounter(self, encounter: Encounter) -> None:
        """List those on watch now, and then the other captors and bystanders."""
        found = duties(encounter)
        self.rows.show_keys(
            list(found), lambda key: duty_view(encounter, encounter.characters[key], found[key])
        )

    def _select(self, index: Index) -> None:
        self._selection.select([self.rows.keys[index.row()]])

    def paint_row(self, painter: QPainter, rect: QRect, index: Index) -> None:
        duty, title, font = self.rows.row(index), self.title_line(rect), self.font()
        fill: Tone | None = "card" if duty.on_duty else None
        if self.rows.keys[index.row()] in self._selection.ids:
            fill = "selected"
        tone: Tone = "text" if duty.on_duty else "muted"
        self.paint_card(painter, index, fill, (duty.over, tone), (duty.how, "muted"))
        taken = draw_badge(painter, title, "On watch" if duty.on_duty else "", font, "good")
        draw_elided(painter, title.adjusted(0, 0, -taken, 0), duty.name, scaled(font, bold=True), tone)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*_ENTER, Qt.Key.Key_Space) and self.currentIndex().isValid():
            self._select(self.currentIndex())
            if event.key() in _ENTER:
                self.opened.emit()
        else:
            super().keyPressEvent(event)


class ConfiscatedList(_CardList):
    """Lists what was taken from whom, and where it is kept. A row's link, or Enter, gives it back."""

    give_back_requested = Signal(str)  # the owner's id

    def __init__(self) -> None:
        super().__init__("Confiscated gear", "Nothing has been taken.")
        self.rows = _ConfiscatedModel()
        self.setAccessibleDescription("Enter gives it back")
        self.show_model(self.rows)

    def show_encounter(self, encounter: Encounter) -> None:
        """List those from whom something was taken."""
        owners = [who.id for who in encounter.characters.values() if who.confiscated]
        self.rows.show_keys(owners, lambda key: confiscated_from(encounter.characters[key]))

    def link_rect(self, index: Index) -> QRect:
        """The rectangle of a row's link."""
        line = self.title_line(self.visualRect(index))
        line.setLeft(line.right() - self.fontMetrics().horizontalAdvance(_GIVE_BACK))
        return line

    def paint_row(self, painter: QPainter, rect: QRect, index: Index) -> None:
        gear, link, font = self.rows.row(index), self.link_rect(index), self.font()
        self.paint_card(painter, index, "card", (gear.things, "text"), (gear.kept, "muted"))
        draw_elided(painter, link, _GIVE_BACK, scaled(font, SMALL), "link", RIGHT)
        title = self.title_line(rect).adjusted(0, 0, -link.width(), 0)
        draw_elided(painter, title, gear.name, scaled(font, bold=True), "text")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        point = event.position().toPoint()
        index = self.indexAt(point)
        if index.isValid() and self.link_rect(index).adjusted(-4, -4, 8, 4).contains(point):
            owner = self.rows.keys[index.row()]
            if event.button() == Qt.MouseButton.LeftButton and is_intended(self, event, owner):
                self.give_back_requested.emit(owner)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER and self.currentIndex().isValid() and not event.isAutoRepeat():
            self.give_back_requested.emit(self.rows.keys[self.currentIndex().row()])
        else:
            super().keyPressEvent(event)
