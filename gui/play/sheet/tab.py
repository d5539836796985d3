"""The Sheet tab: the selected characters, edited in place."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFormLayout, QGridLayout, QVBoxLayout, QWidget

from core.model.action import Action
from core.model.encounter import Character
from core.model.errors import BadInput
from core.model.values import Value
from core.play.verbs.roster import STAT, form_fields
from core.rules.equipment.items import belongings_of
from core.rules.ruleset import rules_of
from core.views.trying import tries_word
from gui.kit.containers import ScrollPane
from gui.kit.empty_page import EmptyPage
from gui.kit.forms import FieldEditor, Form, TextEditor, has_something_to_choose
from gui.kit.text import ElidedLabel, heading
from gui.play.sheet.notes_editor import KnowledgeEditor, NotesEditor
from gui.session.document import Document
from gui.session.selection import Selection


class SheetTab(ScrollPane):
    """Edits the selected characters in place.

    A redraw leaves alone what is being typed, and an edit goes to those who were shown when it began.
    """

    def __init__(self, document: Document, selection: Selection) -> None:
        super().__init__()
        self._document = document
        self._selection = selection
        self._history = document.history
        self._built_for: object = None
        self._shown: tuple[str, ...] = ()
        self._unfinished: set[str] = set()  # fields with an edit that the encounter does not have yet
        self.editors: dict[str, FieldEditor] = {}
        selection.updated.connect(self._refresh)

    def _build(self) -> QWidget:
        encounter = self._document.encounter
        fields = {
            field.id: field for field in form_fields(encounter) if has_something_to_choose(field, encounter)
        }
        page = QWidget()
        notes = NotesEditor(fields.pop("notes"), encounter, page)
        knows = KnowledgeEditor(fields.pop("knows"), encounter, page)
        stats = [field for field in fields.values() if field.id.startswith(STAT)]
        others = [field for field in fields.values() if field not in stats]
        forms = Form(others, encounter), Form(stats, encounter)
        for form in forms:
            if isinstance(rows := form.layout(), QFormLayout):
                rows.setVerticalSpacing(3)  # so that the notes are in view on a small screen
        self.editors = {**forms[0].editors, **forms[1].editors, "notes": notes, "knows": knows}
        for identifier, editor in self.editors.items():
            editor.edited.connect(partial(self._unfinished.add, identifier))
            editor.committed.connect(partial(self._commit, identifier))
        self.title, self.notes = ElidedLabel(style="name"), notes.widget

        grid = QGridLayout()
        grid.setHorizontalSpacing(24)
        for column, (title, form) in enumerate(zip(("Who they are", "Stats"), forms, strict=True)):
            if form.editors:
                grid.addWidget(heading(title), 0, column)
                grid.addWidget(form, 1, column, Qt.AlignmentFlag.AlignTop)
                grid.setColumnStretch(column, 3 - column)
        boxes = QGridLayout()
        boxes.setHorizontalSpacing(24)
        for column, (title, box) in enumerate((("Notes", notes), ("What they know", knows))):
            boxes.addWidget(heading(title), 0, column)
            boxes.addWidget(box.widget, 1, column)
        boxes.setRowStretch(1, 1)
        layout = QVBoxLayout(page)
        layout.setContentsMargins(16, 8, 16, 12)
        layout.setSpacing(8)
        layout.addWidget(self.title)
        layout.addLayout(grid)
        layout.addLayout(boxes, 1)
        return page

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self._document.history is not self._history:  # another encounter, whose ids may be the same
            self._history = self._document.history
            self._unfinished.clear()
        if self._selection.ids != self._shown or self._layout_key() != self._built_for:
            for identifier in tuple(self._unfinished):
                self._commit(identifier)
        if self.isVisible():
            self._draw()

    def _layout_key(self) -> object:
        """The facts that the editors are built from: the ruleset, and the cells to choose among."""
        encounter = self._document.encounter
        cells = [(cell.id, cell.name) for cell in encounter.cells.values()]
        return (encounter.ruleset, encounter.game, cells) if self._selection.ids else ()

    def _draw(self) -> None:
        encounter, ids = self._document.encounter, self._selection.ids
        wanted, self._shown = self._layout_key(), ids
        if wanted != self._built_for:
            self._built_for = wanted
            self.setWidget(self._build() if ids else EmptyPage("No sheet to show", "Add a character first."))
        if not ids:
            return
        cast = [encounter.characters[key] for key in ids]
        self.title.show_text(f"{len(ids)} selected: a change is made to all" if ids[1:] else cast[0].name)
        self._hint_at_defaults(cast[0])
        for identifier, editor in self.editors.items():
            if identifier not in self._unfinished:
                editor.show_values(list(dict.fromkeys(self._value(who, identifier) for who in cast)))

    def _value(self, who: Character, identifier: str) -> Value:
        if identifier.startswith(STAT):
            return who.stats.get(identifier.removeprefix(STAT), "")
        derived: dict[str, Value] = {
            "tries": tries_word(self._document.encounter, who),
            "rolls": "table" if who.table_rolls else "app",
            "belongings": belongings_of(rules_of(self._document.encounter), who),
            "knows": tuple(known.what for known in who.knows),
        }
        value = derived[identifier] if identifier in derived else getattr(who, identifier)
        return "" if value is None else value

    def _hint_at_defaults(self, who: Character) -> None:
        encounter = self._document.encounter
        rules = rules_of(encounter)
        for key, stat in rules.stats.items():
            default, editor = rules.default_stat(encounter, who, stat), self.editors[STAT + key]
            assert isinstance(editor, TextEditor)
            editor.hint = "none" if default is None else f"{default} (default)"

    def _commit(self, identifier: str) -> None:
        if identifier not in self._unfinished:
            return
        self._unfinished.remove(identifier)
        try:
            actions = self._actions(identifier)
        except BadInput as error:
            actions = []
            self._document.refused.emit(str(error))
        label = f"Set {self.editors[identifier].field.key} ({len(self._shown)} characters)"
        if not (actions and self._document.do(*actions, label=label if actions[1:] else "")):
            self._refresh()

    def _actions(self, identifier: str) -> list[Action]:
        """The `set` actions for an edit, one for each distinct new value. Raises `BadInput`."""
        encounter, editor = self._document.encounter, self.editors[identifier]
        if all(field.id != identifier for field in form_fields(encounter)):  # reloaded as another game
            return []
        targets: dict[Value, list[str]] = {}
        for who in filter(None, map(encounter.characters.get, self._shown)):
            old = self._value(who, identifier)
            if (new := editor.revised(old)) != old:
                targets.setdefault(new, []).append(who.id)
        return [
            Action(verb="set", targets=tuple(ids), args={identifier: new}) for new, ids in targets.items()
        ]
