"""Pop-up menus that are built when they are asked for."""

from collections.abc import Callable
from textwrap import wrap
from typing import TypeVarTuple

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from gui.kit.text import escape_mnemonics, plain_tooltip, shortened, star_tooltip

Arguments = TypeVarTuple("Arguments")


def new_menu(parent: QWidget) -> QMenu:
    """A pop-up menu with tooltips, which deletes itself when it closes."""
    menu = QMenu(parent)
    menu.setToolTipsVisible(True)
    menu.aboutToHide.connect(menu.deleteLater)
    return menu


def add_item(
    menu: QMenu,
    text: str,
    slot: Callable[[*Arguments], object],
    *arguments: *Arguments,
    aside: str = "",
    more: str = "",
    ticked: bool | None = None,
) -> QAction:
    """Add an item that calls `slot(*arguments)`.

    `aside` stands at the right, and `more` is the tooltip. With `ticked`, it has a place for a tick.
    """
    item = menu.addAction(
        escape_mnemonics(shortened(text, 60)) + (f"\t{escape_mnemonics(shortened(aside))}" if aside else "")
    )
    item.setToolTip(plain_tooltip(more or text) if more or len(text) > 60 else star_tooltip(text + aside))
    if ticked is not None:
        item.setCheckable(True)
        item.setChecked(ticked)
    item.triggered.connect(lambda: slot(*arguments))
    return item


def add_submenu(menu: QMenu, text: str, fill: Callable[[QMenu], None]) -> None:
    """Add a submenu that is filled when it first opens."""
    submenu = QMenu(escape_mnemonics(text), menu)  # PySide may drop its hold on one that `addMenu` makes
    menu.addMenu(submenu)
    submenu.setToolTipsVisible(True)
    submenu.aboutToShow.connect(lambda: fill(submenu) if submenu.isEmpty() else None)


def add_note(menu: QMenu, text: str) -> None:
    """Add wrapped text that cannot be chosen."""
    for line in wrap(text, 52):
        menu.addAction(escape_mnemonics(line)).setEnabled(False)


def below(widget: QWidget) -> QPoint:
    """The global position of a widget's lower left corner, for a pop-up."""
    return widget.mapToGlobal(widget.rect().bottomLeft())


def pop_up(menu: QMenu, position: QPoint) -> None:
    """Show a menu with its first item highlighted, so that Enter takes it."""
    menu.popup(position)
    if first := next(
        (item for item in menu.actions() if item.isEnabled() and item.text() and not item.menu()), None
    ):
        menu.setActiveAction(first)
