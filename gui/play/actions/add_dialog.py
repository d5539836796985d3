"""The forms for adding characters, without a book of creatures to start from and with one."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from core.model.action import Action
from core.play.verbs.roster import LIKE, creature_args, sheet_fields
from core.rules.creatures import creatures, group_named
from core.views.suggestions import creature_names
from gui.kit.list_completer import ListCompleter
from gui.play.actions.dialog import ActionDialog
from gui.session.document import Document


class NewcomerDialog(ActionDialog):
    """Where newcomers start hidden, a player's character does not, unless the GM ticks that box."""

    def __init__(self, document: Document, action: Action, parent: QWidget) -> None:
        super().__init__(document, action, parent)
        self._hides_by_default = bool(action.args.get("hidden"))
        self.form.editors["player"].edited.connect(self._follow_player)
        self.form.editors["hidden"].edited.connect(self._leave_to_the_gm)

    def _follow_player(self) -> None:
        if self._hides_by_default:
            self.form.editors["hidden"].set_value(not self.form.editors["player"].value())

    def _leave_to_the_gm(self) -> None:
        self._hides_by_default = False


class AddDialog(NewcomerDialog):
    """Lists the creatures that fit a name as it is typed, and shows a creature's figures as the defaults."""

    def __init__(self, document: Document, action: Action, parent: QWidget) -> None:
        super().__init__(document, action, parent)
        self._ruleset = document.encounter.ruleset
        self._usual = {field.id: field.default for field in sheet_fields(document.encounter)}
        self._offered = action.args.get("name", "")  # the name that was filled in, and not typed
        name = self.form.editors["name"].widget
        assert isinstance(name, QLineEdit)
        self._name, self._like = name, self.form.editors[LIKE]
        self._name.setPlaceholderText("Like: Vex, 3 bandits")
        self.completer = ListCompleter(name, partial(creature_names, self._ruleset))
        self.completer.entered.connect(self._run)
        self._like.committed.connect(self._offer_name)
        self.form.edited.connect(self._show_defaults)
        self._show_defaults()

    def _offer_name(self) -> None:
        """Fill in the chosen creature's name, unless the GM has typed one."""
        creature = creatures(self._ruleset).get(str(self._like.value()))
        if creature and self._name.text() in ("", self._offered):
            self._offered = creature.name
            self._name.setText(creature.name)
            self._edited()

    def _show_defaults(self) -> None:
        like = str(self._like.value())
        by_name = not (like or self.form.editors["player"].value())
        named = group_named(self._ruleset, self._name.text(), by_name=by_name).creature
        creature = creatures(self._ruleset).get(like, named)
        for identifier, value in {**self._usual, **(creature_args(creature) if creature else {})}.items():
            default = ", ".join(value) if isinstance(value, tuple) else str(value)
            if (editor := self.form.editors.get(identifier)) and editor.field.default != default:
                editor.set_default(default)
