"""The advice: cards that each apply a change with one click."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QGridLayout,
    QHBoxLayout,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from core.forecast.advice import MOST_SHOWN, Advice, Suggestion
from core.forecast.bill import amount
from core.model.encounter import Encounter
from core.model.names import listed
from core.rules.checks import percent
from core.rules.ruleset import rules_of
from gui.kit import theme
from gui.kit.painting import SMALL, fill_card
from gui.kit.text import ElidedLabel, button, escape_mnemonics, label, plain_tooltip, scaled

_PADDING = 10
_ALL_BUT_SURE = 0.999
_Align = Qt.AlignmentFlag


class SuggestionCard(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.suggestion: Suggestion | None = None
        self._price = self._tone = ""
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_suggestion(self, suggestion: Suggestion, currency: str, tone: str) -> None:
        cost = suggestion.price
        self.suggestion, self._tone = suggestion, tone
        self._price = (
            "no price given" if cost is None else amount(cost, currency) if cost else "costs nothing"
        )
        self.setText(escape_mnemonics(suggestion.title))
        self.setAccessibleDescription(f"The chance becomes {percent(suggestion.chance)}; {self._price}")
        self.setToolTip(plain_tooltip(f"{suggestion.title}\nClick to apply it. Undo takes it back."))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, 2 * self.fontMetrics().height() + 14)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.suggestion:
            return
        colours, box = theme.current(), QRectF(self.rect())
        fill = "selected" if self.isDown() else "hover" if self.underMouse() else "card"
        large, chance = scaled(self.font(), 1.2, bold=True), percent(self.suggestion.chance)
        inner = box.adjusted(_PADDING, 6, -_PADDING, -6)
        words = inner.adjusted(0, 0, -QFontMetrics(large).horizontalAdvance(chance) - _PADDING, 0)
        title = self.fontMetrics().elidedText(
            self.suggestion.title, Qt.TextElideMode.ElideRight, int(words.width())
        )
        with QPainter(self) as painter:
            fill_card(painter, self.rect(), fill, "text" if self.hasFocus() else fill)
            for font, tone, rect, align, text in (
                (self.font(), "text", words, _Align.AlignTop, title),
                (scaled(self.font(), SMALL), "muted", words, _Align.AlignBottom, self._price),
                (large, self._tone, inner, _Align.AlignRight | _Align.AlignVCenter, chance),
            ):
                painter.setFont(font)
                painter.setPen(colours.tone(tone if self.isEnabled() else "muted"))
                painter.drawText(rect, align, text)


class AdvicePanel(QWidget):
    taken = Signal(object)  # a suggestion

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Encounter, Advice] | None = None
        self._heading = ElidedLabel("ADVICE", "heading")
        self.to_lower, self.to_raise = (
            button("Lower the risk", style="chip"),
            button("Stage a jailbreak", style="chip"),
        )
        self.cards = [SuggestionCard() for _ in range(MOST_SHOWN)]
        self.hint = label(style="muted", wrap=True)
        top, grid, aims = QHBoxLayout(), QGridLayout(), QButtonGroup(self)
        top.addWidget(self._heading, 1)
        for aim in (self.to_lower, self.to_raise):
            aim.setCheckable(True)
            aims.addButton(aim)
            top.addWidget(aim)
        self.to_lower.setChecked(True)
        aims.buttonClicked.connect(self._fill)
        for number, card in enumerate(self.cards):
            grid.addWidget(card, *divmod(number, 2))
            grid.setColumnStretch(number % 2, 1)
            card.clicked.connect(self._take)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(6)
        column.addLayout(top)
        column.addLayout(grid)
        column.addWidget(self.hint)
        self._fill()

    def show_advice(self, encounter: Encounter, advice: Advice) -> None:
        self._shown = encounter, advice
        names = listed((encounter.characters[identifier].name for identifier in advice.captives), most=3)
        self._heading.show_text(f"ADVICE FOR {names.upper()} · NOW {percent(advice.chance)}")
        self._fill()

    def forget(self) -> None:
        self._shown = None
        self._heading.show_text("ADVICE")
        self._fill()

    def set_current(self, current: bool) -> None:
        """Advice on an encounter that has changed since must not be applied."""
        for card in self.cards:
            if card.hasFocus() and not current:
                (self.to_lower if self.to_lower.isChecked() else self.to_raise).setFocus()
            card.setEnabled(current)

    def _fill(self) -> None:
        suggestions: tuple[Suggestion, ...] = ()
        lower = self.to_lower.isChecked()
        if self._shown:
            encounter, advice = self._shown
            suggestions = advice.lower if lower else advice.higher
            for card, suggestion in zip(self.cards, suggestions, strict=False):
                card.show_suggestion(
                    suggestion, rules_of(encounter).tables.currency, "good" if lower else "danger"
                )
        for number, card in enumerate(self.cards):
            card.setVisible(number < len(suggestions))
        self.hint.setText(self._why_none(lower))
        self.hint.setHidden(bool(suggestions))

    def _why_none(self, lower: bool) -> str:
        if not self._shown:
            return "Trying out changes…"
        if lower and not self._shown[1].chance:
            return "The bonds hold. Look further ahead to see whether they always will."
        if lower:
            return "No one change lowers the risk. Add a captor to stand guard, or look less far ahead."
        if self._shown[1].chance > _ALL_BUT_SURE:
            return "They get loose as things stand. Look less far ahead to see what would hasten it."
        return "No one change raises the chance. Look further ahead, or add an event that brings help."

    def _take(self) -> None:
        card = self.sender()
        assert isinstance(card, SuggestionCard)
        self.taken.emit(card.suggestion)
