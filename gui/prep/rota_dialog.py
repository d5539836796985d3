"""What the forms for a journey, a watch and an event share."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialogButtonBox, QVBoxLayout, QWidget

from core.model import times
from core.model.encounter import Encounter, Event, Watch
from core.model.errors import BadInput, GaolerError
from core.model.values import Value
from core.play.edits import SetRota, rota_with
from core.rules import rota
from core.rules.fields import Field
from gui.kit.dialogs import Dialog
from gui.kit.forms import Form
from gui.kit.text import button, label, set_style_class

_OTHER = "other"
_PERIODS = {
    "once": "Once",
    "day": "Nightly or daily",
    "12 h": "Twice a day",
    "hour": "Hourly",
    _OTHER: "At another interval",
}
REPEATS = (
    Field(id="repeats", kind="choice", choices=_PERIODS, required=True),
    Field(id="every", help="Like 30 min or 2 days"),
)
_Buttons = QDialogButtonBox.StandardButton


def moment_hint(encounter: Encounter) -> str:
    """How to type a time, with a day that this scene has."""
    tomorrow = times.day_number(encounter.clock, encounter.starts) + 1
    return f"Like 22:00, day {tomorrow} 03:00, or 2h from the start"


def repeat_values(every: int) -> dict[str, Value]:
    """Return what the fields for repeating show for this period."""
    period = rota.period_words(every) if every else "once"
    return {"repeats": period} if period in _PERIODS else {"repeats": _OTHER, "every": period}


class ReadBackDialog(Dialog):
    """A form that changes the rota, and says at every keystroke how it reads what is typed."""

    decided = Signal(SetRota)

    def __init__(self, parent: QWidget, encounter: Encounter, title: str, fields: Iterable[Field]) -> None:
        super().__init__(title, parent)
        self.setMinimumWidth(self.fontMetrics().height() * 29)
        self.encounter = encounter
        self.form = Form(fields, encounter)
        self.verdict = label(wrap=True)
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.verdict.setMinimumHeight(self.fontMetrics().height() * 3)
        self.buttons = self.button_box(_Buttons.Ok | _Buttons.Cancel)
        self.column = QVBoxLayout(self)
        self.column.setSpacing(10)
        for widget in (self.form, self.verdict, self.buttons):
            self.column.addWidget(widget)
        self.form.edited.connect(self.check)
        self.buttons.accepted.connect(self._save)

    def change(self) -> SetRota:
        """The edit as typed. Raises `BadInput`."""
        raise NotImplementedError

    def remark(self) -> tuple[str, bool]:
        """A sentence on how the form was read, and whether it is a warning."""
        raise NotImplementedError

    def check(self) -> None:
        try:
            (text, warns), valid = self.remark(), True
        except GaolerError as error:
            text, warns, valid = str(error), True, False
        self.verdict.setText(text)
        set_style_class(self.verdict, "danger" if warns else "muted")
        self.buttons.button(_Buttons.Ok).setEnabled(valid)
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _save(self) -> None:
        self.decided.emit(self.change())
        self.accept()


class RotaDialog(ReadBackDialog):
    """The form for one watch or event, which may repeat."""

    def __init__(
        self,
        parent: QWidget,
        encounter: Encounter,
        old: Watch | Event | None,
        what: str,
        fields: Iterable[Field],
    ) -> None:
        super().__init__(parent, encounter, f"{'Edit the' if old else 'New'} {what}", fields)
        self._old = old
        if old:
            self.buttons.addButton(button("Remove", self._remove), QDialogButtonBox.ButtonRole.ResetRole)

    def read(self) -> Watch | Event:
        """The watch or the event as typed. Raises `BadInput`."""
        raise NotImplementedError

    def change(self) -> SetRota:
        return rota_with(self.encounter, self._old, self.read())

    def fill(self, values: Mapping[str, Value], every: int) -> None:
        self.form.set_values({**values, **repeat_values(every)})
        self.check()

    def typed(self, key: str) -> str:
        return str(self.form.editors[key].value())

    def period(self) -> str:
        repeats = self.typed("repeats")
        if repeats == _OTHER and not self.typed("every"):
            raise BadInput("Say how often it comes round, like 30 min or 2 days.")
        return {"once": "", _OTHER: self.typed("every")}.get(repeats, repeats)

    def passed(self, moment: int) -> str:
        """The warning for a time that is over."""
        then, now = (times.moment_text(at, self.encounter.starts) for at in (moment, self.encounter.clock))
        return f"That time, {then}, has passed: it is now {now}. Name the day for a later one."

    def check(self) -> None:
        self.form.show_field("every", self.typed("repeats") == _OTHER)
        super().check()

    def _remove(self) -> None:
        self.decided.emit(rota_with(self.encounter, self._old, None))
        self.accept()
