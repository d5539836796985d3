"""The form for adding characters, in a game with a book of creatures to start from."""

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from core.model.action import Action, amended
from core.model.values import EMPTY
from core.model.words import as_id
from core.play.verbs.roster import LIKE, creature_args, sheet_fields
from core.rules.creatures import creatures, creatures_like
from gui.play.actions.dialog import ActionDialog
from gui.session.document import Document


class AddDialog(ActionDialog):
    """Lists the creatures that fit the name as it is typed. A name brings no stats until one is chosen."""

    def __init__(self, document: Document, action: Action, parent: QWidget) -> None:
        super().__init__(document, amended(action, like=EMPTY), parent)  # so that its row is not folded away
        self._ruleset = document.encounter.ruleset
        self._usual = {field.id: field.default for field in sheet_fields(document.encounter)}
        self._offered = action.args.get("name", "")  # the name that was filled in, and not typed
        name = self.form.editors["name"].widget
        assert isinstance(name, QLineEdit)
        self._name, self._like = name, self.form.editors[LIKE]
        self._name.setPlaceholderText("A name, or a creature such as Goblin")
        self._matches = QStringListModel(self)
        self.completer = QCompleter(self._matches, self)
        self.completer.setWidget(self._name)
        self.completer.activated.connect(self._choose)
        self._name.textEdited.connect(self._suggest)
        self._name.returnPressed.connect(self._enter)
        self._like.committed.connect(self._follow_creature)

    def _suggest(self, typed: str) -> None:
        book, found = creatures(self._ruleset), creatures_like(self._ruleset, typed)
        self._matches.setStringList([book[key].name for key in found])
        self.completer.complete()

    def _enter(self) -> None:
        """Add the name as typed if no creature is marked, since the open list would swallow Enter."""
        if (popup := self.completer.popup()) and popup.isVisible() and not popup.currentIndex().isValid():
            popup.hide()
            self._run()

    def _choose(self, name: str) -> None:
        self._name.setText(name)
        self._offered = name
        self._like.set_value(as_id(name))
        self._follow_creature()

    def _follow_creature(self) -> None:
        """Show the chosen creature's figures as the defaults, and its name unless the GM has typed one."""
        creature = creatures(self._ruleset).get(str(self._like.value()))
        if creature and self._name.text() in ("", self._offered):
            self._offered = creature.name
            self._name.setText(creature.name)
        defaults = {**self._usual, **(creature_args(creature) if creature else {})}
        for identifier, default in defaults.items():
            editor = self.form.editors.get(identifier)
            if editor and isinstance(default, tuple):  # tick boxes have no default to show
                editor.set_value(default)
            elif editor and editor.field.default != str(default):
                editor.set_default(str(default))
        self._edited()
