"""What the GM sets beside the plot: how far ahead to look, and the house rules that move the curve."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QComboBox, QStyle, QStyleOptionComboBox, QStylePainter, QVBoxLayout, QWidget

from core.forecast.wording import moving_options
from core.model import times
from core.model.action import Action
from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.rules import rota
from core.rules.ruleset import round_length, rules_of
from gui.kit.forms import FieldEditor, field_caption, make_editor
from gui.kit.text import label, plain_tooltip
from gui.prep.scale import right_margin
from gui.session.document import Document

_HORIZONS = (
    "until 06:00",
    "1 min",
    "10 min",
    "1 h",
    "8 h",
    "1 day",
    "3 days",
    "7 days",
    "30 days",
    "365 days",
)


class HorizonBox(QComboBox):
    """Chooses how far ahead to look: a duration or a time, picked or typed."""

    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.addItems(_HORIZONS)
        self.setCompleter(None)  # type: ignore[arg-type,unused-ignore]
        self.setAccessibleName("Look ahead")
        self.setToolTip(
            plain_tooltip("Choose one, or type a duration or a time, like 36 h or until day 3 06:00")
        )
        self._text = self.currentText()
        self.activated.connect(self._choose)
        if edit := self.lineEdit():
            edit.editingFinished.connect(self._choose)

    def _choose(self) -> None:
        if self.currentText() != self._text:
            self._text = self.currentText()
            self.chosen.emit()

    def seconds(self, encounter: Encounter) -> int:
        """How far ahead the chosen horizon lies. Raises `BadInput`."""
        typed = self._text.strip().lower()
        if typed.startswith(("until", "day ")) or ":" in typed:
            moment = rota.parse_moment(encounter, typed.removeprefix("until"), encounter.clock + 1)
            seconds = moment - encounter.clock
        else:
            seconds = times.parse_duration(typed, round_length(encounter))
        if seconds <= 0:
            raise BadInput("Look ahead to a time that is still to come.")
        return times.within_limit(seconds, "forecast")


def _paint_elided(box: QComboBox) -> None:
    """Qt cuts a long choice off in the middle of a letter."""
    option, control = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
    box.initStyleOption(option)
    room = box.style().subControlRect(control, option, QStyle.SubControl.SC_ComboBoxEditField, box).width()
    text = box.fontMetrics().elidedText(box.currentText(), Qt.TextElideMode.ElideRight, room)
    option.currentText = text  # type: ignore[attr-defined,unused-ignore]
    painter = QStylePainter(box)
    painter.drawComplexControl(control, option)
    painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
    painter.end()


class ForecastControls(QWidget):
    """The horizon, and an editor for each house rule that changes the forecast."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._ruleset = ""
        self.horizon = HorizonBox()
        self.horizon.installEventFilter(self)
        self.editors: dict[str, FieldEditor] = {}
        self.problem = label(style="danger", wrap=True)
        self._rules = QWidget()
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(14, 0, 0, 0)
        self._column.setSpacing(2)
        for widget in (label("Look ahead", "small"), self.horizon, self._rules, self.problem):
            self._column.addWidget(widget)
        self._column.addStretch()
        self.setFixedWidth(right_margin(self.fontMetrics()))

    def show_options(self, encounter: Encounter) -> None:
        """Show the encounter's house rules, rebuilding the editors if its game differs."""
        if encounter.ruleset != self._ruleset:
            self._build(encounter)
        for identifier, editor in self.editors.items():
            editor.encounter = encounter
            editor.set_value(encounter.options.get(identifier, ""))
        self._rules.setVisible(rules_of(encounter).tables.odds)
        self.complain("")

    def complain(self, text: str) -> None:
        """Show an error under the controls. Empty text clears it."""
        self.problem.setText(text)
        self.problem.setVisible(bool(text))

    def _build(self, encounter: Encounter) -> None:
        self._ruleset, old, self._rules = encounter.ruleset, self._rules, QWidget()
        self._column.replaceWidget(old, self._rules)
        old.hide()
        old.deleteLater()
        rows = QVBoxLayout(self._rules)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(2)
        self.editors = {
            field.id: make_editor(field, encounter, self._rules) for field in moving_options(encounter)
        }
        for editor in self.editors.values():
            rows.addSpacing(4)
            rows.addWidget(label(field_caption(editor.field), "small", wrap=True))
            rows.addWidget(editor.widget)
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
        """Pass the wheel on to the page, so that scrolling never changes a house rule. Elide long choices."""
        if event.type() == QEvent.Type.Wheel:
            event.ignore()
            return True
        if event.type() == QEvent.Type.Paint and isinstance(watched, QComboBox) and not watched.isEditable():
            _paint_elided(watched)
            return True
        return False

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.setFixedWidth(right_margin(self.fontMetrics()))
        super().changeEvent(event)
