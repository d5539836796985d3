"""The house rules that move the curve."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from core.model.action import Action
from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.rules.fields import value_text
from core.rules.ruleset import rules_of
from gui.kit.fold import Fold
from gui.kit.forms import FieldEditor, Form
from gui.kit.text import label
from gui.session.document import Document


class HouseRules(Fold):
    """An editor for each house rule that changes the forecast. Folded, it names those that are set."""

    def __init__(self, document: Document) -> None:
        body = QWidget()
        super().__init__("", body)
        self._document = document
        self._ruleset = ""
        self._form, self.problem = Form((), document.encounter), label(style="danger", wrap=True)
        self._rules = QVBoxLayout(body)
        self._rules.setContentsMargins(6, 0, 0, 0)
        self._rules.addWidget(self._form)
        self._rules.addWidget(self.problem)

    @property
    def editors(self) -> Mapping[str, FieldEditor]:
        return self._form.editors

    def show_options(self, encounter: Encounter) -> None:
        """Show the encounter's house rules, rebuilding the editors if its game differs."""
        if encounter.ruleset != self._ruleset:
            self._build(encounter)
        for editor in self.editors.values():
            editor.encounter = encounter
        self._form.set_values(encounter.options)
        changed = (editor.field for key, editor in self.editors.items() if key in encounter.options)
        told = (f"{f.title}: {value_text(f, encounter.options[f.id], encounter)}" for f in changed)
        self.describe("House rules that set the pace", " · ".join(told))
        self.complain("")

    def complain(self, text: str) -> None:
        """Show an error under the controls. Empty text clears it."""
        self.problem.setText(text)
        self.problem.setVisible(bool(text))

    def _build(self, encounter: Encounter) -> None:
        self._ruleset, old = encounter.ruleset, self._form
        options = rules_of(encounter).tables.options
        self._form = Form(
            [field for field in options if field.kind == "duration" or field.sets_pace], encounter
        )
        self._rules.replaceWidget(old, self._form)
        old.hide()
        old.deleteLater()
        for editor in self.editors.values():
            editor.widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            editor.widget.installEventFilter(self)
            editor.committed.connect(self._commit)

    def _commit(self) -> None:
        editor = self.sender()
        if not isinstance(editor, FieldEditor) or editor not in self.editors.values():
            return
        try:
            value = editor.value()
        except BadInput as error:
            self.complain(str(error))
            return
        self.complain("")
        if value != self._document.encounter.options.get(editor.field.id, ""):
            self._document.do(Action(verb="option", args={editor.field.id: value}))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Pass the wheel on to the page, so that scrolling never changes a house rule."""
        if event.type() == QEvent.Type.Wheel:
            event.ignore()
            return True
        return False
