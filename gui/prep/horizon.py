"""The box in which the GM says how far ahead to look."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox

from core.model.encounter import Encounter
from core.rules.look_ahead import look_ahead_of, until_dawn
from gui.kit.text import plain_tooltip

_DURATIONS = ("1 min", "10 min", "1 h", "8 h", "1 day", "3 days", "7 days", "30 days", "365 days")


class HorizonBox(QComboBox):
    """Chooses how far ahead to look: a duration or a time, picked or typed."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.addItems(("", *_DURATIONS))
        self.setMinimumContentsLength(13)
        self.setCompleter(None)  # type: ignore[arg-type,unused-ignore]
        self.setAccessibleName("Look ahead")
        self.setToolTip(
            plain_tooltip("Choose one, or type a duration or a time, like 36 h or until day 3 06:00")
        )
        self._text = ""
        self.activated.connect(self._choose)
        if edit := self.lineEdit():
            edit.editingFinished.connect(self._choose)

    def show_encounter(self, encounter: Encounter) -> None:
        """Show the look-ahead that is saved with the encounter."""
        self.setItemText(0, until_dawn(encounter))
        self._text = look_ahead_of(encounter)
        self.setCurrentIndex(self.findText(self._text))
        self.setEditText(self._text)

    def _choose(self) -> None:
        if self.currentText() != self._text:
            self._text = self.currentText()
            self.chosen.emit(self._text.strip())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # it is the page that scrolls
