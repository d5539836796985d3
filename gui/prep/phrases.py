"""A line of steps or of nights, in which the chances stand out."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from core.forecast.explanation.words import THEN, Phrase


class PhraseLabel(QLabel):
    """Shows phrases as they were typed, with each chance in bold and each command in italics."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setWordWrap(True)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_phrases(self, phrases: Iterable[Phrase], joint: str = THEN, ending: str = "") -> None:
        """Show the phrases with `joint` between them, and then the `ending` after a comma."""
        shown = list(phrases)
        unbroken = ending and f", {escape(ending).replace(' ', '&nbsp;', 3)}"  # so that no name stands alone
        self.setText(joint.join(map(_markup, shown)) + unbroken)
        self.setAccessibleName(", ".join(filter(None, (*map(str, shown), ending))))


def _markup(phrase: Phrase) -> str:
    text = f"<i>{escape(phrase.text)}</i>" if phrase.commanded else escape(phrase.text)
    chance = phrase.chance and f"&nbsp;<b>{escape(phrase.chance)}</b>"
    return f"{text}{chance} {escape(phrase.again)}".strip()
