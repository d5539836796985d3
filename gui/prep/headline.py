"""The top of the tab: the chance that someone gets away, how far it looks, and when and why they go."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QWidget

from core.forecast.explanation.records import Explanation
from core.forecast.explanation.words import Words, chance_words
from gui.kit.containers import flush_column
from gui.kit.text import label, set_text
from gui.prep.horizon import HorizonBox
from gui.prep.phrases import PhraseLabel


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
