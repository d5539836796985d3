"""The Scene tab: the board, and beside it the watch and the gear or else the selected cell."""

from PySide6.QtCore import QEvent, QModelIndex, QPoint, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QStackedWidget, QVBoxLayout, QWidget

from core.views.scene import NO_CELL
from gui.kit.containers import FixedRoom, flush_column
from gui.kit.menus import add_item, new_menu, pop_up
from gui.kit.text import button, heading
from gui.play.actions.runner import ActionRunner
from gui.play.clock.timer_model import TimerModel
from gui.scene.board import Board
from gui.scene.board_model import BoardModel
from gui.scene.cell_panel import CellPanel
from gui.scene.commands import SceneCommands
from gui.scene.road import RoadNote
from gui.scene.side_lists import ConfiscatedList, DutyList
from gui.session.document import Document
from gui.session.selection import Selection

_SIDE_WIDTH = 16  # in lines of text


class SceneTab(QWidget):
    """Builds the parts, and keeps the board and the window's `Selection` in step. Hidden, it does no work."""

    play_requested = Signal()

    def __init__(
        self, document: Document, selection: Selection, runner: ActionRunner, timers: TimerModel
    ) -> None:
        super().__init__()
        self._document = document
        self._selection = selection
        self._shown = document.encounter
        self._mirroring = False  # the board is being set from the window's selection
        self._mirrored: tuple[str, ...] = ()
        self._cell = NO_CELL  # the one in the panel
        self._commands = SceneCommands(document, selection, runner, self)
        self.model = BoardModel(document, timers)
        self.board = Board(self.model)
        self.duties = DutyList(selection)
        self.confiscated = ConfiscatedList()
        self._headings = {view: heading(view.accessibleName()) for view in (self.duties, self.confiscated)}
        self.road = RoadNote()
        self.panel = CellPanel(document, runner, self._commands)
        self.add_button = button("+ Add a cell…", self._commands.add_cell)
        self._side = QStackedWidget()
        self._side_room = FixedRoom(self._side)
        self._lay_out()
        self.setFocusProxy(self.board)

        self.board.selectionModel().selectionChanged.connect(self._board_selected)
        self.board.selectionModel().currentChanged.connect(self._cursor_moved)
        self.board.pressed.connect(self._cursor_moved)
        self.board.opened.connect(self._open)
        self.board.menu_requested.connect(self._show_menu)
        self.board.dropped.connect(self._commands.confine)
        self.board.cancelled.connect(self._close_cell)
        self.panel.close_requested.connect(self._close_cell)
        self.duties.opened.connect(self.play_requested)
        self.confiscated.give_back_requested.connect(self._commands.give_back)
        selection.updated.connect(self._selection_updated)
        document.changed.connect(self._refresh)
        document.opened.connect(self._close_cell)

    def _lay_out(self) -> None:
        overview = QWidget()
        lists = flush_column(overview)
        lists.addWidget(self.road)
        for view, title in self._headings.items():
            view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
            lists.addWidget(title)
            lists.addWidget(view)
            lists.addSpacing(4)
        lists.addStretch()
        self._side.addWidget(overview)
        self._side.addWidget(self.panel)
        self._size_side()
        side = QVBoxLayout()
        side.setSpacing(6)
        side.addWidget(self._side_room, 1)
        side.addWidget(self.add_button)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(10, 8, 10, 8)
        layout.setSpacing(10)
        layout.addWidget(self.board, 1)
        layout.addLayout(side)

    def _size_side(self) -> None:
        self._side_room.setFixedWidth(round(_SIDE_WIDTH * self.fontMetrics().height()))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._size_side()
        super().changeEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        self._shown, self._mirroring = self._document.encounter, True
        self.model.refresh()
        for part in (self.road, self.duties, self.confiscated):
            part.show_encounter(self._shown)
        for view, title in self._headings.items():
            for widget in (view, title):
                widget.setVisible(view.model().rowCount() > 0)
        self._show_cell(self._cell if self._cell in self._shown.cells else NO_CELL)
        self._mirror_selection()

    def _selection_updated(self) -> None:
        # A change to the encounter is left to `_refresh`, which comes after the timers have followed it.
        if self.isVisible() and self._shown is self._document.encounter:
            self._mirror_selection()

    def _mirror_selection(self) -> None:
        ids, self._mirroring = self._selection.ids, True
        if set(ids) != set(self.board.selected_ids()):
            self.board.show_selected(ids, move_cursor=ids != self._mirrored)
        if ids != self._mirrored:
            self._show_cell(NO_CELL)
            self.duties.viewport().update()
        self._mirrored, self._mirroring = ids, False

    def _board_selected(self) -> None:
        if self._mirroring:
            return
        if ids := self.board.selected_ids():
            self._selection.select(ids)
        else:  # the window always has someone selected
            self._mirror_selection()

    def _cursor_moved(self, index: QModelIndex) -> None:
        if not self._mirroring:
            self._show_cell(self.model.cell(index))

    def _show_cell(self, cell: str) -> None:
        """Show a cell's panel or, with none, the lists."""
        self._cell, focused = cell, self.window().focusWidget()
        in_panel = focused is not None and focused.isVisible() and self.panel.isAncestorOf(focused)
        self.board.mark_cell(cell)
        if cell:
            self.panel.show_cell(cell)
        self._side.setCurrentIndex(1 if cell else 0)
        if in_panel and not focused.isVisible():  # or the next key would go to whatever Qt chose
            self.board.setFocus()

    def _close_cell(self) -> None:
        self._show_cell(NO_CELL)

    def _select_if_unselected(self, index: QModelIndex) -> None:
        """Make sure that the character whom a key or a menu is used on is among the selected."""
        if (identifier := self.model.identifier(index)) not in self._selection.ids:
            self._selection.select([identifier])

    def _open(self, index: QModelIndex) -> None:
        if self.model.identifier(index):
            self._select_if_unselected(index)
            self.play_requested.emit()
        elif cell := self.model.cell(index):
            self._show_cell(cell)
            self.panel.focus_first_way()

    def _show_menu(self, index: QModelIndex, position: QPoint) -> None:
        if self.model.identifier(index):
            self._select_if_unselected(index)
            menu = new_menu(self)
            add_item(menu, "Open in Play", self.play_requested.emit)
            menu.addSeparator()
            self._commands.fill_character_menu(menu)
        else:
            menu = self._commands.cell_menu(self.model.cell(index))
        pop_up(menu, position)
