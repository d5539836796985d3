"""Forms, built from the core's field descriptions."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from core.commands.grammar import read_value
from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.model.quoting import quoted
from core.model.values import Value
from core.model.words import ASSUMED, parse_flag
from core.rules.fields import Field, value_text
from core.views.suggestions import list_items
from gui.kit.containers import ScrollPane
from gui.kit.flow_layout import FlowLayout
from gui.kit.list_completer import ListCompleter
from gui.kit.text import drop_down, escape_mnemonics, label, plain_tooltip, shortened

_MOST_BOXES = 200  # more characters than this are typed, not ticked
_MOST_UNSCROLLED = 12
_SCROLLED_LINES = 8
_LONGEST_LINE = 32767  # Qt's own limit
_UNCHOSEN = {"character": "Anyone", "cell": "No cell"}


class FieldEditor(QObject):
    """Edits one field. The value "" stands for the field's default."""

    edited = Signal()  # at every keystroke
    committed = Signal()  # when the GM has finished with it

    widget: QWidget

    def __init__(self, field: Field, encounter: Encounter, parent: QObject) -> None:
        super().__init__(parent)
        self.field = field
        self.encounter = encounter

    def value(self) -> Value:
        """The value as edited. Raises `BadInput`."""
        raise NotImplementedError

    def checked_value(self) -> Value:
        """The value as edited. Raises `BadInput`, naming the field."""
        try:
            return self.value()
        except BadInput as error:
            raise BadInput(f"{self.field.title}: {error}") from None

    def set_value(self, value: Value) -> None:
        """Show one value."""
        raise NotImplementedError

    def show_values(self, values: Sequence[Value]) -> None:
        """Show the distinct values that several characters have."""
        raise NotImplementedError

    def revised(self, old: Value) -> Value:
        """One character's new value, given their old one. Raises `BadInput`."""
        return self.value()

    def set_default(self, default: str) -> None:
        """Take another default. What the GM has given stays."""
        self.field = replace(self.field, default=default)

    def _finished(self) -> None:
        self.edited.emit()
        self.committed.emit()


class _TypedEditor(FieldEditor):
    """An editor that is blank where several characters differ. Left blank, it changes none of them."""

    _mixed = False

    def show_values(self, values: Sequence[Value]) -> None:
        self._mixed = len(values) > 1
        self.set_value("" if self._mixed else values[0])

    def revised(self, old: Value) -> Value:
        return old if self._mixed and self.value() == "" else self.value()


class TextEditor(_TypedEditor):
    """A line edit, read by the command grammar unless the field is plain text."""

    widget: QLineEdit

    def __init__(self, field: Field, encounter: Encounter, parent: QObject) -> None:
        super().__init__(field, encounter, parent)
        self.widget = QLineEdit()
        self.hint = field.default or field.help
        self.widget.setPlaceholderText(self.hint)
        self.widget.textEdited.connect(self.edited)
        self.widget.editingFinished.connect(self.committed)
        if field.kind == "list":
            ListCompleter(self.widget, partial(list_items, encounter, field.id))

    def value(self) -> Value:
        text = self.widget.text().strip()
        if not text or self.field.kind == "text":
            return text
        return read_value(self.encounter, self.field, text)

    def set_value(self, value: Value) -> None:
        if self.field.kind == "characters" and isinstance(value, tuple):
            text = ", ".join(quoted(self.encounter.characters[key].name) for key in value)
        else:
            text = value_text(self.field, value, self.encounter)
        if text != self.widget.text():
            self.widget.setText(text)
            self.widget.setCursorPosition(0)

    def show_values(self, values: Sequence[Value]) -> None:
        """Show the shared value, or a hint that they differ.

        Text that differs is locked, but a number is not.
        """
        locked = len(values) > 1 and self.field.kind in ("text", "list")
        # A read-only field would pass the letters on, as shortcuts.
        self.widget.setMaxLength(0 if locked else _LONGEST_LINE)
        super().show_values(values)
        differs = "Differs: select one to edit it" if locked else "Differs"
        self.widget.setPlaceholderText(differs if self._mixed else self.hint)

    def set_default(self, default: str) -> None:
        super().set_default(default)
        self.hint = default or self.field.help
        self.widget.setPlaceholderText(self.hint)


class ChoiceEditor(FieldEditor):
    """A drop-down list for one of a field's choices, one character or one cell."""

    widget: QComboBox

    def __init__(self, field: Field, encounter: Encounter, parent: QObject) -> None:
        super().__init__(field, encounter, parent)
        self.widget = drop_down(field.title, letters=10)
        self.widget.setMaxVisibleItems(16)
        if not (field.required or field.default):
            self.widget.addItem(_UNCHOSEN.get(field.kind, "—"), "")
        for word, text in _choices(field, encounter).items():
            self.widget.addItem(shortened(text), word)
        self.set_value("")
        self.widget.activated.connect(self._finished)

    def value(self) -> Value:
        word = self.widget.currentData() or ""
        return "" if word == self.field.default else word

    def set_value(self, value: Value) -> None:
        self.widget.setCurrentIndex(max(self.widget.findData(value or self.field.default), 0))

    def show_values(self, values: Sequence[Value]) -> None:
        if len(values) > 1:
            self.widget.setPlaceholderText("Differs")
            self.widget.setCurrentIndex(-1)
        else:
            self.set_value(values[0])

    def set_default(self, default: str) -> None:
        given = self.value()
        super().set_default(default)
        self.set_value(given)


class WordOrTextEditor(_TypedEditor):
    """A box that takes a time, a duration or any name, and lists the words that can stand in for one."""

    widget: QComboBox

    def __init__(self, field: Field, encounter: Encounter, parent: QObject) -> None:
        super().__init__(field, encounter, parent)
        self.widget, self._line = drop_down(field.title, letters=10), QLineEdit()
        self._line.setObjectName(field.id)
        self._hint = field.choices.get(field.default, field.default) or field.help
        self.widget.setLineEdit(self._line)
        self.widget.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.widget.addItems(list(field.choices.values()))
        self.set_value("")
        self.widget.activated.connect(self._finished)
        self._line.textEdited.connect(self.edited)
        self._line.editingFinished.connect(self.committed)

    def value(self) -> Value:
        text = self._line.text().strip()
        words = {label.casefold(): word for word, label in self.field.choices.items()}
        return text and (words.get(text.casefold()) or read_value(self.encounter, self.field, text))

    def set_value(self, value: Value) -> None:
        text = value_text(self.field, value, self.encounter)
        text = self.field.choices.get(text, text)
        self.widget.setCurrentIndex(self.widget.findText(text))
        self.widget.setEditText(text)
        self._line.setPlaceholderText("Differs" if self._mixed else self._hint)


class FlagEditor(FieldEditor):
    """A check box."""

    widget: QCheckBox

    def __init__(self, field: Field, encounter: Encounter, parent: QObject) -> None:
        super().__init__(field, encounter, parent)
        self._default = parse_flag(field.default or "false")
        self.widget = QCheckBox(escape_mnemonics(field.title))
        self.widget.setChecked(self._default)
        self.widget.clicked.connect(self._finished)

    def value(self) -> Value:
        return "" if self.widget.isChecked() == self._default else self.widget.isChecked()

    def set_value(self, value: Value) -> None:
        self.widget.setChecked(self._default if value == "" else bool(value))

    def show_values(self, values: Sequence[Value]) -> None:
        _show_ticks(self.widget, [bool(value) for value in values])

    def revised(self, old: Value) -> Value:
        return self.widget.isChecked()


class _Wrapping(QWidget):
    """Insists on room for all of its rows, of which a form layout would otherwise clip the last."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setMinimumHeight(max(self.heightForWidth(self.width()), 0))


class MultiChoiceEditor(FieldEditor):
    """A check box for each of a field's choices, or for each character."""

    def __init__(self, field: Field, encounter: Encounter, parent: QObject) -> None:
        super().__init__(field, encounter, parent)
        self.widget = _Wrapping()
        layout = FlowLayout(self.widget, spacing=8, between_rows=2)
        self.boxes = {
            word: QCheckBox(escape_mnemonics(shortened(text)))
            for word, text in _choices(field, encounter).items()
        }
        for box in self.boxes.values():
            layout.addWidget(box)
            box.clicked.connect(self._finished)
        if field.kind == "characters" and len(self.boxes) > _MOST_UNSCROLLED:
            self.widget = ScrollPane(self.widget)
            self.widget.setFixedHeight(_SCROLLED_LINES * self.widget.fontMetrics().height())

    def value(self) -> Value:
        return tuple(word for word, box in self.boxes.items() if box.isChecked()) or ""

    def set_value(self, value: Value) -> None:
        for word, box in self.boxes.items():
            box.setChecked(isinstance(value, tuple) and word in value)

    def show_values(self, values: Sequence[Value]) -> None:
        for word, box in self.boxes.items():
            _show_ticks(box, [isinstance(value, tuple) and word in value for value in values])

    def revised(self, old: Value) -> Value:
        """Apply the ticks to one character's items. A half-ticked item stays with those who have it."""
        had = old if isinstance(old, tuple) else ()
        kept = [word for word in had if word not in self.boxes or self.boxes[word].isChecked()]
        for_all = [word for word, box in self.boxes.items() if box.checkState() == Qt.CheckState.Checked]
        return tuple(dict.fromkeys((*kept, *for_all)))


def _show_ticks(box: QCheckBox, ticks: Sequence[bool]) -> None:
    """Tick a box if all are ticked, and half tick it if only some are."""
    if any(ticks) and not all(ticks):
        box.setCheckState(Qt.CheckState.PartiallyChecked)
    else:
        box.setCheckState(Qt.CheckState.Checked if ticks[0] else Qt.CheckState.Unchecked)
        box.setTristate(False)


def _choices(field: Field, encounter: Encounter) -> Mapping[str, str]:
    if field.kind in ("character", "characters"):
        return field.choices or {who.id: who.name for who in encounter.characters.values()}
    if field.kind == "cell":
        return {cell.id: cell.name for cell in encounter.cells.values()}
    return field.choices


def field_caption(field: Field) -> str:
    """The field's title, marked if its default is an assumption and not the rulebook's."""
    return f"{field.title}{ASSUMED}" if field.assumed else field.title


def make_editor(field: Field, encounter: Encounter, parent: QObject) -> FieldEditor:
    """The editor that suits a field's kind, with its name and tooltip set."""
    few = len(field.choices or encounter.characters) <= _MOST_BOXES
    kinds: dict[str, type[FieldEditor]] = {
        "choice": WordOrTextEditor if field.open else ChoiceEditor,
        "character": ChoiceEditor,
        "cell": ChoiceEditor,
        "flag": FlagEditor,
        **dict.fromkeys(("time", "duration"), WordOrTextEditor if field.choices else TextEditor),
        "choices": MultiChoiceEditor,
        "characters": MultiChoiceEditor if few else TextEditor,
    }
    editor = kinds.get(field.kind, TextEditor)(field, encounter, parent)
    editor.widget.setObjectName(field.id)
    editor.widget.setAccessibleName(field.title)
    editor.widget.setToolTip(plain_tooltip(field.help))
    return editor


def has_something_to_choose(field: Field, encounter: Encounter) -> bool:
    """Whether a field has any choice to offer. A field for a cell has none in a scene with no cells."""
    return field.kind not in ("choices", "cell") or bool(_choices(field, encounter))


class Form(QWidget):
    """A labelled row for each field."""

    edited = Signal()

    def __init__(self, fields: Iterable[Field], encounter: Encounter) -> None:
        super().__init__()
        self.editors = {field.id: make_editor(field, encounter, self) for field in fields}
        self._rows = QFormLayout(self)
        self._rows.setHorizontalSpacing(12)
        self._rows.setVerticalSpacing(8)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for editor in self.editors.values():
            field = editor.field
            self._rows.addRow(label("" if field.kind == "flag" else field_caption(field)), editor.widget)
            editor.edited.connect(self.edited)

    def show_field(self, identifier: str, shown: bool) -> None:
        self._rows.setRowVisible(self.editors[identifier].widget, shown)

    def values(self) -> dict[str, Value]:
        """The value of every field. Raises `BadInput`, naming the field."""
        return {identifier: editor.checked_value() for identifier, editor in self.editors.items()}

    def set_values(self, values: Mapping[str, Value]) -> None:
        """Fill the form without signalling an edit. A field that is left out shows its default."""
        for identifier, editor in self.editors.items():
            with QSignalBlocker(editor):
                editor.set_value(values.get(identifier, ""))
