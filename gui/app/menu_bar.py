"""The menus, built from the table in `gui.app.menu_table` and kept in step with the document."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from gui.app.appearance import SCHEMES
from gui.app.menu_table import RECENT, THEME, Item, menu_table
from gui.kit.menus import add_item, add_note
from gui.kit.text import escape_mnemonics, shortened

if TYPE_CHECKING:
    from gui.app.window import MainWindow


class Menus(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.actions: dict[str, QAction] = {}
        self._needs: dict[str, str] = {}
        self._submenus: dict[str, QMenu] = {}
        for title, items in menu_table(window).items():
            menu = QMenu(title, window)
            window.menuBar().addMenu(menu)
            for item in items:
                if item is None:
                    menu.addSeparator()
                elif isinstance(item, Item):
                    menu.addAction(self._make_action(item))
                else:
                    self._submenus[item] = submenu = QMenu(item, menu)
                    menu.addMenu(submenu)
                    submenu.aboutToShow.connect(self._list_recent if item == RECENT else self._list_themes)

    def _make_action(self, item: Item) -> QAction:
        action = QAction(item.text, self)
        action.setShortcuts([QKeySequence(key) for key in item.keys.split()])
        action.triggered.connect(lambda: item.run())
        self.actions[item.id], self._needs[item.id] = action, item.needs
        return action

    def refresh(self, *, showing_encounter: bool) -> None:
        document, history = self._window.document, self._window.document.history
        met = {
            "scene": True,
            "file": document.file is not None,
            "selection": bool(self._window.selection.ids),
            "undo": bool(history.undo_label),
            "redo": bool(history.redo_label),
            "dice": history.can_reroll,
            "rest": document.encounter.wait_until is not None,
            "prompt": bool(document.encounter.prompts),
        }
        for key, need in self._needs.items():
            self.actions[key].setEnabled(not need or (showing_encounter and met[need]))
        for key, word, step in (("undo", "&Undo", history.undo_label), ("redo", "&Redo", history.redo_label)):
            self.actions[key].setText(f"{word}: {escape_mnemonics(shortened(step))}" if step else word)

    def _emptied(self, title: str) -> QMenu:
        self._submenus[title].clear()
        return self._submenus[title]

    def _list_recent(self) -> None:
        menu = self._emptied(RECENT)
        for path in self._window.settings.recent_files:
            add_item(menu, path.name, self._window.files.open, path, aside=path.parent.name)
        if menu.isEmpty():
            add_note(menu, "Nothing has been saved yet")

    def _list_themes(self) -> None:
        menu = self._emptied(THEME)
        for scheme, name in SCHEMES.items():
            item = add_item(menu, name, self._window.appearance.choose_scheme, scheme)
            item.setCheckable(True)
            item.setChecked(scheme == self._window.settings.scheme)
