"""Labels and buttons that show text as typed. Qt would otherwise read markup and `&` in a name."""

import re
from collections.abc import Callable
from functools import lru_cache
from html import escape
from typing import Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QLabel, QPushButton, QSizePolicy, QWidget

from core.model.words import ASSUMED
from gui.kit.repeated_clicks import RepeatSafeButton
from gui.kit.signals import connect_plain

# The styles in `resources/style.qss`. The empty one is a widget's ordinary style.
StyleClass = Literal[
    "",
    "alarm",
    "bar",
    "canvas",
    "card",
    "chip",
    "danger",
    "figure",
    "foot",
    "heading",
    "link",
    "muted",
    "name",
    "notice",
    "plain",
    "popup",
    "primary",
    "secret",
    "small",
    "strong",
    "title",
]
# A name like "Goblin Warrior 2", whose number alone tells it from another. A time or a distance is none.
_JOINING = r"(?:and|or|but|for|against|at|in|to|by)\b"  # no part of a name, as in "Vex and 3 more"
_WORD = rf"(?!{_JOINING})[^\W\d_][^\W\dA-Z_]+"
_OF_A_MEASURE = r"[:.,]\d|%| (?:s|min|h|days?|rounds?|ft)\b"
_NUMBERED = re.compile(rf"(?:^|\b(?=[A-Z])){_WORD}(?:[ -]{_WORD}){{0,4}}( \d{{1,4}})\b(?!{_OF_A_MEASURE})")


def plain_tooltip(text: str) -> str:
    """A tooltip that shows the text as typed, wrapped."""
    return f'<p style="white-space: pre-wrap">{escape(text)}</p>' if text else ""


def starred(text: str) -> str:
    """The text with a star for each assumption. Whatever shows it explains the star in a tooltip."""
    return text.replace(ASSUMED, "*").replace(ASSUMED.upper(), "*")


def star_tooltip(text: str) -> str:
    """A tooltip that spells out the stars of this text, or nothing if it has none."""
    return plain_tooltip("* Assumed: the rules do not say." if starred(text) != text else "")


def escape_mnemonics(text: str) -> str:
    """Escape text for a button, menu or tab, where `&` marks a shortcut and a tab starts a column."""
    return " ".join(starred(text).replace("&", "&&").split())


def key_name(keys: str) -> str:
    """A shortcut as this system writes it. What Qt calls Ctrl is the Command key on macOS."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def _number_cut_off(text: str, kept: int) -> str:
    """The number, with its space, of a name that would be cut short after so many characters."""
    cut = (name for name in _NUMBERED.finditer(text, 0, kept + 80) if name.start() < kept < name.end())
    return next((name[1] for name in cut), "")


def shortened(text: str, most: int = 48) -> str:
    """The text, cut to so many characters. A numbered name that is cut short keeps its number."""
    if len(text) <= most:
        return text
    number = _number_cut_off(text, most - 1)
    return f"{text[: most - 1 - len(number)]}…{number}"


def elided(text: str, metrics: QFontMetrics, room: int) -> str:
    """The text, cut to fit a width. A numbered name that is cut short keeps its number."""
    shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
    if shown == text or not (number := _number_cut_off(text, len(shown) - 1)):
        return shown
    return (
        metrics.elidedText(text, Qt.TextElideMode.ElideRight, room - metrics.horizontalAdvance(number))
        + number
    )


@lru_cache(maxsize=64)
def scaled(font: QFont, factor: float = 1.0, *, bold: bool = False) -> QFont:
    """The font at another size and weight. It is shared, so copy it before any change."""
    made = QFont(font)
    made.setPointSizeF(font.pointSizeF() * factor)
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return made


def set_style_class(widget: QWidget, style: StyleClass) -> None:
    """Give a widget one of the styles in `resources/style.qss`."""
    if (widget.property("styleClass") or "") != style:
        widget.setProperty("styleClass", style)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)  # which drops the old rules itself
            widget.update()


def label(text: str = "", style: StyleClass = "", *, wrap: bool = False) -> QLabel:
    """A label that never reads its text as markup."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    set_text(made, text)
    made.setWordWrap(wrap)
    set_style_class(made, style)
    return made


def set_text(shown: QLabel, text: str) -> None:
    """Fill a label with text that may hold an assumption."""
    shown.setText(starred(text))
    shown.setToolTip(star_tooltip(text))


def heading(text: str) -> QLabel:
    return label(text.upper(), "heading")


def button(
    text: str, clicked: Callable[[], object] | None = None, style: StyleClass = ""
) -> RepeatSafeButton:
    """A push button that shows its text as typed, and does not take the focus when clicked."""
    made = RepeatSafeButton(escape_mnemonics(text))
    set_up_button(made, clicked, style)
    return made


def set_up_button(made: QPushButton, clicked: Callable[[], object] | None, style: StyleClass) -> None:
    """Give a button its style and its handler, and keep it from taking the focus when clicked."""
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys where they were
    set_style_class(made, style)
    if clicked:
        connect_plain(made.clicked, clicked)


def drop_down(name: str, letters: int = 0) -> QComboBox:
    """A drop-down list that asks for room for so many letters, so that a long item cannot widen it."""
    made = QComboBox()
    made.setAccessibleName(name)
    made.setMinimumContentsLength(letters)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return made


class ElidedLabel(QLabel):
    """A label of one line that is elided, so a long name cannot widen the window. Its tooltip has it all."""

    def __init__(self, text: str = "", style: StyleClass = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        set_style_class(self, style)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.show_text(text)

    def show_text(self, text: str, more: str = "") -> None:
        """Set the text and the tooltip. `more` is a further line for the tooltip alone."""
        self.setText(" ".join(starred(text).splitlines()))
        self.setToolTip(plain_tooltip("\n".join(filter(None, (text, more)))))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            text = elided(self.text(), self.fontMetrics(), self.width() + 1)
            painter.drawText(self.rect(), self.alignment(), text)
