"""The Sheet tab: the selected character, edited in place."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from core.encounter import Action, Character, Value
from core.errors import BadInput
from core.ruleset import rules_of
from core.verbs.roster import STAT, sheet_fields
from gui.document import Document
from gui.selection import Selection
from gui.widgets.empty import EmptyPage
from gui.widgets.forms import Editor, Form
from gui.widgets.text import ElidedLabel, heading

_NOTES_DELAY = 1000  # ms; notes reach the encounter, and so the recovery copy, while they are typed


class SheetTab(QScrollArea):
    def __init__(self, document: Document, selection: Selection) -> None:
        super().__init__()
        self._document = document
        self._selection = selection
        self._built_for: str | None = None  # a ruleset, or "" for nobody
        self._shown: tuple[str, ...] = ()
        self.editors: dict[str, Editor] = {}
        self._notes_timer = QTimer(self)
        self._notes_timer.setSingleShot(True)
        self._notes_timer.setInterval(_NOTES_DELAY)
        self._notes_timer.timeout.connect(self._commit_notes)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        selection.updated.connect(self._refresh)

    def _build(self) -> QWidget:
        encounter = self._document.encounter
        fields = [field for field in sheet_fields(encounter) if field.id != "notes"]
        stats = [field for field in fields if field.id.startswith(STAT)]
        others = [field for field in fields if field not in stats]
        forms = Form(others, encounter), Form(stats, encounter)
        self.editors = {**forms[0].editors, **forms[1].editors}
        self.title = ElidedLabel(role="name")
        self.notes = QPlainTextEdit()
        self.notes.setAccessibleName("Notes")
        self.notes.setPlaceholderText("Only you see these")
        self.notes.setTabChangesFocus(True)
        self.notes.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.notes.setMinimumHeight(5 * self.fontMetrics().height())
        self.notes.installEventFilter(self)
        self.notes.textChanged.connect(self._notes_typed)

        grid = QGridLayout()
        grid.setHorizontalSpacing(24)
        for column, (title, form) in enumerate(zip(("Who they are", "Stats"), forms, strict=True)):
            if form.editors:
                grid.addWidget(heading(title), 0, column)
                grid.addWidget(form, 1, column, Qt.AlignmentFlag.AlignTop)
                grid.setColumnStretch(column, 3 - column)
                form.committed.connect(self._commit)
        page = QWidget()
        layout = QVBoxLayout(page)
        layout.setContentsMargins(16, 8, 16, 12)
        layout.setSpacing(8)
        layout.addWidget(self.title)
        layout.addLayout(grid)
        layout.addWidget(heading("Notes"))
        layout.addWidget(self.notes, 1)
        return page

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        encounter, ids = self._document.encounter, self._selection.ids
        if not self.isVisible():
            return
        wanted = encounter.ruleset if ids else ""
        if wanted != self._built_for:
            self._built_for, self._shown = wanted, ()
            self._notes_timer.stop()
            self.setWidget(self._build() if ids else EmptyPage("No sheet to show", "Add a character first."))
        if not ids:
            return
        who, moved, self._shown = encounter.characters[ids[0]], ids != self._shown, ids
        self.title.show_text(who.name if len(ids) == 1 else f"{len(ids)} selected: a change is made to all")
        for identifier, editor in self.editors.items():
            editor.set_value(self._value(who, identifier))
        self.editors["name"].widget.setEnabled(len(ids) == 1)
        self._show_defaults(who)
        if (
            moved or not self._notes_timer.isActive()
        ) and self.notes.toPlainText().strip() != who.notes.strip():
            self.notes.setPlainText(who.notes)
            self._notes_timer.stop()

    @staticmethod
    def _value(who: Character, identifier: str) -> Value:
        if identifier.startswith(STAT):
            return who.stats.get(identifier.removeprefix(STAT), "")
        derived: dict[str, Value] = {"tries": who.will_try, "rolls": "table" if who.table_rolls else "app"}
        return derived[identifier] if identifier in derived else getattr(who, identifier)

    def _show_defaults(self, who: Character) -> None:
        encounter = self._document.encounter
        rules = rules_of(encounter)
        for key, stat in rules.stats.items():
            default, edit = rules.default_stat(encounter, who, stat), self.editors[STAT + key].widget
            assert isinstance(edit, QLineEdit)
            edit.setPlaceholderText("none" if default is None else f"{default} (default)")

    def _commit(self, identifier: str) -> None:
        cast = self._document.encounter.characters
        if not self._shown or self._shown[0] not in cast:
            return
        try:
            value = self.editors[identifier].value()
        except BadInput as error:
            self._refresh()
            self._document.refused.emit(str(error))
            return
        value = bool(value) if identifier == "tries" else value
        unchanged = value == self._value(cast[self._shown[0]], identifier) and len(self._shown) == 1
        if not unchanged and not self._document.do(
            Action(verb="set", targets=self._shown, args={identifier: value})
        ):
            self._refresh()

    def _notes_typed(self) -> None:
        if not self._notes_timer.isActive():
            self._notes_timer.start()

    def _commit_notes(self) -> None:
        self._notes_timer.stop()
        self._document.do(
            Action(verb="set", targets=self._shown, args={"notes": self.notes.toPlainText().strip()})
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self._notes_timer.isActive():
            self._commit_notes()
        return super().eventFilter(watched, event)
