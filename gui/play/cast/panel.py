"""The character list."""

from PySide6.QtCore import QItemSelectionModel, QRect, QSize, Qt, Signal
from PySide6.QtGui import QCursor, QPainter
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from gui.diagram.badges import draw_name
from gui.diagram.thumbnails import thumbnail
from gui.kit import theme
from gui.kit.keyed_model import Index
from gui.kit.painting import RIGHT, SMALL, draw_elided, fill_card
from gui.kit.row_view import RowView
from gui.kit.text import button, scaled
from gui.kit.theme import Tone
from gui.play.cast.model import CastModel
from gui.session.document import Document
from gui.session.selection import Selection

_MOST_UNFILTERED = 8  # characters, who fit on a small screen


class CastView(RowView):
    """Paints each character's thumbnail, name, status and timer."""

    def __init__(self, model: CastModel) -> None:
        super().__init__("Characters", "Nobody to list. Add or import characters, or clear the filter.")
        self._cast = model
        self.setSelectionMode(RowView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(RowView.ScrollMode.ScrollPerPixel)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.show_model(model)

    def size_rows(self) -> None:
        line = self.fontMetrics().height()
        for row, key in enumerate(self._cast.keys):
            self.setRowHeight(row, 2 * line + 22 if isinstance(key, str) else line + 16)

    def paint_row(self, painter: QPainter, rect: QRect, index: Index) -> None:
        row, font, rect = self._cast.row(index), self.font(), rect.adjusted(0, 1, 0, -1)
        if isinstance(row, str):
            draw_elided(
                painter, rect.adjusted(8, 6, 0, 0), row.upper(), scaled(font, SMALL, bold=True), "muted"
            )
            return
        hovered = self.underMouse() and rect.contains(self.viewport().mapFromGlobal(QCursor.pos()))
        fill: Tone | None = "card" if hovered else None
        if self.selectionModel().isSelected(index):
            fill = "selected"
        fill_card(painter, rect, fill, self.focus_ring(index))
        size = QSize(round(rect.height() * 0.66), rect.height() - 4)
        picture = thumbnail(row.figure, size, self.devicePixelRatioF(), theme.current())
        painter.drawPixmap(rect.left() + 6, rect.top() + 2, picture)
        half = rect.height() // 2
        top = QRect(
            rect.left() + size.width() + 14, rect.top() + 5, rect.width() - size.width() - 22, half - 5
        )
        taken = draw_elided(
            painter, top, row.timer, scaled(font, SMALL), theme.tone_named(row.timer_tone), RIGHT
        )
        draw_name(painter, top.adjusted(0, 0, -taken - 6, 0), row.name, font, player=row.player)
        draw_elided(
            painter, top.translated(0, half - 5), row.status, scaled(font, 0.92), theme.tone_named(row.tone)
        )


class CastPanel(QWidget):
    """The character list with its filter and buttons. It keeps the list and the `Selection` in step."""

    add_requested = Signal()
    import_requested = Signal()

    def __init__(self, document: Document, selection: Selection) -> None:
        super().__init__()
        self._document = document
        self._selection = selection
        self._mirroring = False  # the view's selection is being set from the window's
        self.model = CastModel(document)
        self.filter = QLineEdit()
        self.filter.setPlaceholderText("Filter characters")
        self.filter.setAccessibleName("Filter characters")
        self.view = CastView(self.model)
        self.add_button = button("+ Add", self.add_requested.emit)
        self.import_button = button("Import…", self.import_requested.emit)

        buttons = QHBoxLayout()
        buttons.addWidget(self.add_button)
        buttons.addWidget(self.import_button)
        buttons.addStretch()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 10, 8, 8)
        layout.addWidget(self.filter)
        layout.addWidget(self.view)
        layout.addLayout(buttons)

        self.filter.textChanged.connect(self._filter_changed)
        self.filter.returnPressed.connect(self._select_all_shown)
        self.view.selectionModel().selectionChanged.connect(self._view_selected)
        selection.updated.connect(self._refresh)
        document.opened.connect(self.filter.clear)

    def focus_filter(self) -> None:
        """Give the keys to the filter, which a small cast shows only when it is asked for."""
        self.filter.show()
        self.filter.setFocus()

    def _shown_as_selected(self) -> list[str]:
        return self.model.identifiers_in(self.view.selectionModel().selection())

    def _view_selected(self) -> None:
        if not self._mirroring and (ids := self._shown_as_selected()):
            self._selection.select(ids)

    def _filter_changed(self, text: str) -> None:
        self._mirroring = True
        self.model.set_filter(text)
        self._refresh()

    def _select_all_shown(self) -> None:
        if ids := [key for key in self.model.keys if isinstance(key, str)]:
            self._selection.select(ids)
            self.view.setFocus()

    def _refresh(self) -> None:
        self._mirroring = True
        self.model.refresh()
        in_use = bool(self.filter.text()) or self.filter.hasFocus()
        self.filter.setVisible(in_use or len(self._document.encounter.characters) > _MOST_UNFILTERED)
        if set(self._selection.ids) != set(self._shown_as_selected()):
            chosen = self.model.selection_of(self._selection.ids)
            if not chosen.isEmpty():
                self.view.setCurrentIndex(self.model.index(chosen.at(0).top()))
            self.view.selectionModel().select(chosen, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._mirroring = False
