"""What the Scene tab can do to cells and to those in them, and the menus that offer it."""

from itertools import count

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from core.model.action import Action
from core.model.names import cell_named, listed, named
from core.model.restraints import DOOR
from core.model.values import Value
from core.rules.guarding import CAUGHT
from core.rules.secrets import is_hiding
from core.views.scene import NO_CELL
from gui.kit.menus import add_item, new_menu
from gui.play.actions.runner import ActionRunner
from gui.session.document import Document
from gui.session.selection import Selection


class SceneCommands:
    """Turns the tab's buttons, drops and menu items into actions. Cells are given by id."""

    def __init__(self, document: Document, selection: Selection, runner: ActionRunner, tab: QWidget) -> None:
        self._document = document
        self._selection = selection
        self._runner = runner
        self._tab = tab

    def _on_cell(self, verb: str, cell: str, **args: Value) -> Action:
        return Action(verb=verb, args={"name": self._document.encounter.cells[cell].name, **args})

    def add_cell(self) -> None:
        """Open the form for a new cell, with a free name and, of several selected, the captives ticked."""
        encounter = self._document.encounter
        names = (f"Cell {number}" for number in count(len(encounter.cells) + 1))
        name = next(name for name in names if not (cell_named(encounter, name) or named(encounter, name)))
        args: dict[str, Value] = {"name": name}
        captives = tuple(key for key in self._selection.ids if encounter.characters[key].role == "captive")
        if captives and len(self._selection.ids) > 1:  # one is always selected, which says nothing
            args["holds"] = captives
        self._runner.open_form(Action(verb="cell", args=args))

    def change(self, cell: str) -> None:
        self._runner.open_form(self._on_cell("cell", cell))

    def rename(self, cell: str) -> None:
        """Ask for a cell's new name."""
        old = self._document.encounter.cells[cell].name
        dialog = QInputDialog(self._tab)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Rename the cell")
        dialog.setLabelText("New name")
        dialog.setTextValue(old)
        dialog.textValueSelected.connect(
            lambda name: self._document.do(Action(verb="cell", args={"name": old, "rename": name}))
        )
        dialog.open()

    def remove(self, cell: str) -> None:
        self._document.do(self._on_cell("cell", cell, remove=True))

    def shut(self, cell: str, position: QPoint | None = None) -> None:
        self._runner.run(self._on_cell("shut", cell), position)

    def _not_in(self, cell: str) -> tuple[str, ...]:
        cast = self._document.encounter.characters
        return tuple(key for key in self._selection.ids if (cast[key].cell or NO_CELL) != cell)

    def confine(self, cell: str) -> None:
        """Move into a cell, or out to `NO_CELL`, those of the selected who are elsewhere."""
        if ids := self._not_in(cell):
            self._runner.run(Action(verb="confine", targets=ids, args={"cell": cell}))

    def give_back(self, *ids: str) -> None:
        self._runner.run(Action(verb="restore", targets=ids))

    def fill_character_menu(self, menu: QMenu) -> None:
        """Add what can be done with the selected characters."""
        encounter = self._document.encounter
        for cell in encounter.cells.values():
            if self._not_in(cell.id):
                add_item(menu, f"Put in {cell.name}", self.confine, cell.id)
        if self._not_in(NO_CELL):
            add_item(menu, "Let out of the cell", self.confine, NO_CELL)
        menu.addSeparator()
        selected = self._selection.characters
        if hiding := tuple(who.id for who in selected if is_hiding(who)):
            add_item(menu, "Show the players", self._runner.run, Action(verb="reveal", targets=hiding))
        if caught := tuple(who.id for who in selected if CAUGHT in who.states):
            add_item(
                menu, "Put back what came off", self._runner.run, Action(verb="put-back", targets=caught)
            )
            add_item(menu, "Let it go", self._runner.run, Action(verb="let-it-go", targets=caught))
        if carrying := tuple(who.id for who in selected if who.carries):
            confiscate = Action(verb="confiscate", targets=carrying)
            add_item(menu, "Confiscate belongings…", self._runner.open_form, confiscate)
        if owners := [who.id for who in selected if who.confiscated]:
            add_item(menu, "Give back belongings", self.give_back, *owners)

    def cell_menu(self, cell: str) -> QMenu:
        """Make the menu for a cell, or for the box of the characters in no cell."""
        encounter, menu = self._document.encounter, new_menu(self._tab)
        if incoming := self._not_in(cell):
            names = listed((encounter.characters[key].name for key in incoming), most=3)
            add_item(menu, f"Put {names} here" if cell else f"Let {names} out", self.confine, cell)
        if cell:
            if inside := [who.id for who in encounter.occupants(encounter.cells[cell])]:
                add_item(menu, "Select everyone in it", self._selection.select, inside)
            menu.addSeparator()
            if encounter.cells[cell].open:
                add_item(menu, "Shut and lock", self.shut, cell)
            if encounter.cells[cell].feigned and inside:
                reveal = Action(verb="reveal", targets=(inside[0],), args={"what": DOOR})
                add_item(menu, "Show the players that it is open", self._runner.run, reveal)
            add_item(menu, "Change door, lock or key…", self.change, cell)
            add_item(menu, "Rename…", self.rename, cell)
            add_item(menu, "Remove", self.remove, cell)
        menu.addSeparator()
        add_item(menu, "Add a cell…", self.add_cell)
        return menu
