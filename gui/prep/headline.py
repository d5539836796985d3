"""The top of the tab: the chance that someone gets away, how far it looks, and when it comes."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from core.forecast.explanation.records import Explanation
from core.forecast.explanation.words import Words, chance_words
from core.model.encounter import Encounter
from core.rules.look_ahead import look_ahead_of, until_dawn
from gui.kit.containers import flush_column
from gui.kit.text import label, plain_tooltip, set_text
from gui.prep.phrases import PhraseLabel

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


class Headline(QWidget):
    """Shows a forecast in a line or two, or a notice of why there is none."""

    def __init__(self) -> None:
        super().__init__()
        self.chance, self.sentence = label(style="figure"), label(style="title", wrap=True)
        self.sentence.setMinimumWidth(1)
        self.when, self.nights = label(wrap=True), PhraseLabel()
        self.horizon, self.problem = HorizonBox(), label(style="danger", wrap=True)
        self.problem.setAlignment(Qt.AlignmentFlag.AlignRight)
        top = QHBoxLayout()
        top.setSpacing(10)
        top.addWidget(self.chance)
        top.addWidget(self.sentence, 1)
        top.addWidget(label("Look ahead", "muted"))
        top.addWidget(self.horizon)
        column = flush_column(self, spacing=2)
        column.addLayout(top)
        for widget in (self.problem, self.when, self.nights):
            column.addWidget(widget)
        self.complain("")
        self.show_figure("", "Working out the forecast…")

    def show_explanation(self, words: Words, explanation: Explanation) -> None:
        self.show_figure(
            chance_words(explanation.chance), words.headline(explanation), words.when(explanation)
        )
        self.nights.show_phrases(words.nights(explanation), joint=" · ")
        self.nights.setVisible(bool(explanation.nights))

    def show_figure(self, chance: str, sentence: str, more: str = "") -> None:
        """Show a chance, what it is the chance of, and a further line."""
        for widget, text in ((self.chance, chance), (self.sentence, sentence), (self.when, more)):
            set_text(widget, text)
            widget.setVisible(bool(text))
        self.nights.hide()

    def complain(self, text: str) -> None:
        """Say what has gone wrong, as with a typed look-ahead. Empty text clears it."""
        self.problem.setText(text)
        self.problem.setVisible(bool(text))
