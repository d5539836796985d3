"""The menus, built from `menu_table` and kept in step with the document."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gui.app.appearance import SCHEMES
from gui.app.menu_table import MENUS, MenuItem, Needs, Submenu
from gui.kit.menus import add_item, add_note
from gui.kit.signals import connect_plain
from gui.kit.text import escape_mnemonics, shortened
from gui.session.document import Document
from gui.session.selection import Selection
from gui.session.settings import Settings

Handlers = Mapping[str, Callable[[], object]]


class Menus(QObject):
    """Fills a window's menu bar and owns its `QAction`s, which do nothing until `set_handlers`."""

    file_chosen = Signal(object)  # a path
    scheme_chosen = Signal(str)

    def __init__(
        self, document: Document, selection: Selection, settings: Settings, window: QMainWindow
    ) -> None:
        super().__init__(window)
        self._document = document
        self._selection = selection
        self._settings = settings
        self.actions: dict[str, QAction] = {}
        self._needs: dict[str, Needs] = {}
        self._submenus: dict[Submenu, QMenu] = {}
        for title, items in MENUS.items():
            menu = QMenu(title, window)
            window.menuBar().addMenu(menu)
            for item in items:
                if item is None:
                    menu.addSeparator()
                elif isinstance(item, MenuItem):
                    menu.addAction(self._make_action(item))
                else:
                    self._submenus[item] = QMenu(item.value, menu)
                    menu.addMenu(self._submenus[item])
        self._submenus[Submenu.RECENT].aboutToShow.connect(self._list_recent)
        self._submenus[Submenu.THEME].aboutToShow.connect(self._list_themes)

    def _make_action(self, item: MenuItem) -> QAction:
        action = QAction(item.text, self)
        action.setShortcuts([QKeySequence(key) for key in item.keys.split()])
        self.actions[item.id], self._needs[item.id] = action, item.needs
        return action

    def set_handlers(self, handlers: Handlers) -> None:
        """Connect every item to what it does. An item with no handler raises `KeyError`."""
        for key, action in self.actions.items():
            connect_plain(action.triggered, handlers[key])

    def refresh(self, *, showing_encounter: bool) -> None:
        """Enable the items that can be used now, and name the steps that Undo and Redo would take."""
        document, history = self._document, self._document.history
        met = {
            Needs.ENCOUNTER: True,
            Needs.FILE: document.path is not None,
            Needs.SELECTION: bool(self._selection.ids),
            Needs.UNDO: bool(history.undo_label),
            Needs.REDO: bool(history.redo_label),
            Needs.DICE: history.can_reroll,
            Needs.UNFINISHED_WAIT: document.encounter.wait_until is not None,
            Needs.PROMPT: bool(document.encounter.prompts),
        }
        for key, needs in self._needs.items():
            self.actions[key].setEnabled(needs is Needs.NOTHING or (showing_encounter and met[needs]))
        self._name_step("undo", "&Undo", history.undo_label)
        self._name_step("redo", "&Redo", history.redo_label)

    def _name_step(self, key: str, word: str, step: str) -> None:
        self.actions[key].setText(f"{word}: {escape_mnemonics(shortened(step))}" if step else word)

    def _list_recent(self) -> None:
        menu = self._submenus[Submenu.RECENT]
        menu.clear()
        for path in self._settings.recent_files:
            add_item(menu, path.name, self.file_chosen.emit, path, aside=path.parent.name)
        if menu.isEmpty():
            add_note(menu, "Nothing has been saved yet")

    def _list_themes(self) -> None:
        menu = self._submenus[Submenu.THEME]
        menu.clear()
        for scheme, name in SCHEMES.items():
            item = add_item(
                menu, name, self.scheme_chosen.emit, scheme, ticked=scheme == self._settings.scheme
            )
            item.setText(f"&{name}")
