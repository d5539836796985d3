"""The boxes for a character's notes, and for what they know."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QSignalBlocker
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from core.model.encounter import Encounter
from core.model.names import distinct
from core.model.values import Value
from core.rules.fields import Field
from gui.kit.forms import FieldEditor
from gui.kit.signals import single_shot

_DELAY = 1000  # ms; notes reach the encounter, and so the recovery copy, while they are typed


def _as_text(value: Value) -> str:
    return "\n".join(value) if isinstance(value, tuple) else str(value)


class NotesEditor(FieldEditor):
    """Edits notes, committing as they are typed. Where several characters' notes differ, it adds to each."""

    widget: QPlainTextEdit
    hint = "Only you see these"
    differing = "Their notes differ"

    def __init__(self, field: Field, encounter: Encounter, parent: QObject) -> None:
        super().__init__(field, encounter, parent)
        self._adding = False
        self._timer = single_shot(self, _DELAY, self.committed.emit)
        self.widget = QPlainTextEdit()
        self.widget.setObjectName(field.id)
        self.widget.setAccessibleName(field.title)
        self.widget.setTabChangesFocus(True)
        self.widget.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.widget.setMinimumHeight(4 * self.widget.fontMetrics().height())
        self.widget.installEventFilter(self)
        self.widget.textChanged.connect(self._typed)

    def value(self) -> Value:
        return self._read(self.widget.toPlainText())

    def _read(self, text: str) -> Value:
        return text.strip()

    def set_value(self, value: Value) -> None:
        self._timer.stop()
        text = _as_text(value)
        if self.value() != self._read(text):
            with QSignalBlocker(self.widget):
                self.widget.setPlainText(text)

    def show_values(self, values: Sequence[Value]) -> None:
        self._adding = len(values) > 1
        adds = f"{self.differing}. What you type here is added to each"
        self.widget.setPlaceholderText(adds if self._adding else self.hint)
        self.set_value("" if self._adding else values[0])

    def revised(self, old: Value) -> Value:
        if not self._adding:
            return self.value()
        return self._read(f"{_as_text(old)}\n{self.widget.toPlainText().strip()}")

    def _typed(self) -> None:
        self.edited.emit()
        if not (self._adding or self._timer.isActive()):  # an addition is made once, when it is whole
            self._timer.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.committed.emit()
        return super().eventFilter(watched, event)


class KnowledgeEditor(NotesEditor):
    """Edits what a character knows, one thing to a line."""

    hint = "One thing to a line. Only you see it, until you tick it as told on the Play tab"
    differing = "They know different things"

    def _read(self, text: str) -> Value:
        return distinct(text.splitlines())
