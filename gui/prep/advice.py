"""The advice: cards that each apply a change with one click."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QHBoxLayout, QWidget

from core.forecast.advice import MOST_SHOWN, Advice, Suggestion
from core.forecast.explanation.words import chance_words
from gui.kit.card import Card
from gui.kit.containers import flush_column
from gui.kit.signals import connect_plain
from gui.kit.text import button, escape_mnemonics, heading, label, plain_tooltip
from gui.kit.theme import Tone

_COLUMNS = 2


class SuggestionCard(Card):
    """One suggested change, with its price and the chance that it leads to."""

    def __init__(self) -> None:
        super().__init__(padding=2)
        self.suggestion: Suggestion | None = None
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_suggestion(self, suggestion: Suggestion, currency: str, tone: Tone) -> None:
        """Show a suggestion, with its chance in the given tone."""
        self.suggestion = suggestion
        chance, price = chance_words(suggestion.chance), _price_text(suggestion, currency)
        self.describe(suggestion.title, price, chance, value_tone=tone)
        self.setText(escape_mnemonics(suggestion.title))
        self.setAccessibleName(suggestion.title)
        self.setAccessibleDescription(f"The chance becomes {chance}; {price}")
        self.setToolTip(plain_tooltip(f"{suggestion.title}\nClick to apply it. Undo takes it back."))


def _price_text(suggestion: Suggestion, currency: str) -> str:
    if suggestion.price is None:
        return "no price given"
    return f"{round(suggestion.price, 2):,.12g} {currency}" if suggestion.price else "costs nothing"


class AdvicePanel(QWidget):
    """Cards that lower the risk or stage a jailbreak, or a hint where no change would."""

    taken = Signal(Suggestion)

    def __init__(self) -> None:
        super().__init__()
        self._advice: Advice | None = None
        self._currency = ""
        self.to_lower = button("Lower the risk", style="chip")
        self.to_raise = button("Stage a jailbreak", style="chip")
        self.cards = [SuggestionCard() for _ in range(MOST_SHOWN)]
        self.hint = label(style="muted", wrap=True)
        top, grid, aims = QHBoxLayout(), QGridLayout(), QButtonGroup(self)
        top.addWidget(heading("Advice"))
        top.addSpacing(8)
        for aim in (self.to_lower, self.to_raise):
            aim.setCheckable(True)
            aims.addButton(aim)
            top.addWidget(aim)
        top.addStretch()
        self.to_lower.setChecked(True)
        aims.buttonClicked.connect(self._fill)
        for place, card in enumerate(self.cards):
            grid.addWidget(card, *divmod(place, _COLUMNS))
            connect_plain(card.clicked, partial(self._take, card))
        column = flush_column(self, spacing=6)
        column.addLayout(top)
        column.addLayout(grid)
        column.addWidget(self.hint)
        self._fill()

    def show_advice(self, advice: Advice | None, currency: str = "") -> None:
        """Show advice, or take it down while new advice is worked out."""
        self._advice, self._currency = advice, currency
        self._fill()

    def set_current(self, current: bool) -> None:
        """Enable or disable the cards. Advice on an encounter that has since changed must not be applied."""
        for card in self.cards:
            if card.hasFocus() and not current:
                (self.to_lower if self.to_lower.isChecked() else self.to_raise).setFocus()
            card.setEnabled(current)

    def _fill(self) -> None:
        advice, lower = self._advice, self.to_lower.isChecked()
        suggestions = () if advice is None else advice.lower if lower else advice.higher
        for card, suggestion in zip(self.cards, suggestions, strict=False):
            card.show_suggestion(suggestion, self._currency, "good" if lower else "danger")
        for number, card in enumerate(self.cards):
            card.setVisible(number < len(suggestions))
        self.hint.setText(self._why_none(lower))
        self.hint.setHidden(bool(suggestions))

    def _why_none(self, lower: bool) -> str:
        if self._advice is None:
            return "Trying out changes…"
        if lower and not self._advice.chance:
            return "Nobody gets away within the look-ahead. Look further for advice on what comes after."
        if lower:
            return "No one change lowers the risk."
        return "No one change raises the chance. Look further ahead, or add an event that brings help."

    def _take(self, card: SuggestionCard) -> None:
        self.taken.emit(card.suggestion)
