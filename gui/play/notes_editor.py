"""The box for a character's notes."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QSignalBlocker
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from core.model.encounter import Encounter
from core.model.values import Value
from core.rules.fields import Field
from gui.kit.forms import FieldEditor
from gui.kit.timers import single_shot

_DELAY = 1000  # ms; notes reach the encounter, and so the recovery copy, while they are typed


class NotesEditor(FieldEditor):
    """Edits notes, committing as they are typed. Where several characters' notes differ, it adds to each."""

    widget: QPlainTextEdit

    def __init__(self, field: Field, encounter: Encounter, parent: QObject) -> None:
        super().__init__(field, encounter, parent)
        self._adding = False
        self._timer = single_shot(self, _DELAY, self.committed.emit)
        self.widget = QPlainTextEdit()
        self.widget.setAccessibleName(field.title)
        self.widget.setTabChangesFocus(True)
        self.widget.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.widget.setMinimumHeight(5 * self.widget.fontMetrics().height())
        self.widget.installEventFilter(self)
        self.widget.textChanged.connect(self._typed)

    def value(self) -> str:
        return self.widget.toPlainText().strip()

    def set_value(self, value: Value) -> None:
        self._timer.stop()
        if self.value() != str(value).strip():
            with QSignalBlocker(self.widget):
                self.widget.setPlainText(str(value))

    def show_values(self, values: Sequence[Value]) -> None:
        self._adding = len(values) > 1
        self.widget.setPlaceholderText(
            "Their notes differ. What you type here is added to each"
            if self._adding
            else "Only you see these"
        )
        self.set_value("" if self._adding else values[0])

    def revised(self, old: Value) -> Value:
        return "\n".join(filter(None, (str(old), self.value()))) if self._adding else self.value()

    def _typed(self) -> None:
        self.edited.emit()
        if not (self._adding or self._timer.isActive()):  # an addition is made once, when it is whole
            self._timer.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.committed.emit()
        return super().eventFilter(watched, event)
