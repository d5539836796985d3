"""A row for each captive, or for those who fare alike. A click opens its ways out."""

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from core.forecast.explanation.records import Explanation, Row, WaysOut
from core.forecast.explanation.words import Words, chance_words
from gui.kit import theme
from gui.kit.card import PaintedButton
from gui.kit.containers import flush_column
from gui.kit.marks import mark_size, trace_mark
from gui.kit.painting import RIGHT, fill_card
from gui.kit.text import button, label, plain_tooltip, shortened
from gui.kit.theme import Tone
from gui.kit.widget_pool import WidgetPool
from gui.prep.bars import EndsBar, EndsKey
from gui.prep.phrases import PhraseLabel
from gui.prep.ways_out import WaysOutPanel

_SHOWN_AT_FIRST, _MOST_ROWS = 6, 120
_NAME_LETTERS = 20
_SIDE = 8


class RowButton(PaintedButton):
    """Shows how one row's captives end, and by what route or for want of what."""

    def __init__(self) -> None:
        super().__init__()
        self.captives: tuple[str, ...] = ()
        self._is_open = False
        self.names, self.bar = label(style="strong", wrap=True), EndsBar()
        self.chance, self.route = label(style="strong"), PhraseLabel()
        self.chance.setAlignment(RIGHT)
        self.desperate = button("Make them desperate", style="link")
        self.desperate.setToolTip("They try at once, whatever the odds")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        row = QHBoxLayout(self)
        row.setContentsMargins(_SIDE, 5, 3 * _SIDE, 5)
        row.setSpacing(10)
        for widget in (self.names, self.bar, self.chance, self.route, self.desperate):
            row.addWidget(widget, int(widget is self.route))

    def show_row(self, words: Words, row: Row, name_width: int) -> None:
        self.captives = row.captives
        self.names.setText(_names(words, row))
        self.names.setFixedWidth(name_width)
        self.bar.show_shares(row.free, row.caught, row.stays)
        self.chance.setText(chance_words(row.free))
        self.chance.setFixedWidth(self.fontMetrics().horizontalAdvance(">99%") + _SIDE)
        self.route.show_phrases(words.route(row), ending=words.rescue(row))
        self.desperate.setVisible(row.could_be_desperate)
        self.setAccessibleName(words.sentence(row))
        self.setToolTip(plain_tooltip(f"{words.names(row.captives, most=30)}: {words.figures(row)}"))

    def set_open(self, opened: bool) -> None:
        self._is_open = opened
        self.setAccessibleDescription(f"Ways out, {'unfolded' if opened else 'folded'}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        fill: Tone | None = "selected" if self._is_open else "hover" if self.underMouse() else None
        size = mark_size(self.font())
        mark = QRectF(self.width() - _SIDE - size, (self.height() - size) / 2, size, size)
        with QPainter(self) as painter:
            painter.fillRect(_SIDE, 0, self.width() - 2 * _SIDE, 1, theme.current().tone("card"))
            fill_card(painter, self.rect(), fill, "text" if self.hasFocus() else None)
            trace_mark(painter, mark, "down" if self._is_open else "right", theme.current().muted)


def _names(words: Words, row: Row) -> str:
    return shortened(words.names(row.captives, most=2), 2 * _NAME_LETTERS)


class _Slot(QWidget):
    """A row, with room under it for the ways out."""

    def __init__(self) -> None:
        super().__init__()
        self.row, self.column = RowButton(), flush_column(self, spacing=2)
        self.column.addWidget(self.row)


class RowsPanel(QWidget):
    """The rows, the likeliest first. The ways out show under the row of one captive, or under none."""

    clicked = Signal(object)  # the ids in a row
    desperation_asked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Words, Explanation] | None = None
        self._found: WaysOut | None = None
        self._all = False
        self.ways, self.more = WaysOutPanel(self), button("", self._toggle_all, "link")
        self.small_print = label(style="small", wrap=True)
        top, slots, foot = QHBoxLayout(), QVBoxLayout(), QHBoxLayout()
        self._slots = WidgetPool(slots, self._new_slot)
        top.setContentsMargins(_SIDE, 0, _SIDE, 3)
        top.addWidget(EndsKey(), 1)
        top.addWidget(label("Open a row for its ways out", "small"))
        foot.setContentsMargins(_SIDE, 3, 0, 0)
        foot.addWidget(self.small_print, 1)
        foot.addWidget(self.more)
        column = flush_column(self, spacing=0)
        for layout in (top, slots, foot):
            column.addLayout(layout)
        self.ways.hide()

    @property
    def rows(self) -> list[RowButton]:
        return [slot.row for slot in self._slots]

    def show_explanation(self, words: Words, explanation: Explanation) -> None:
        self._shown = words, explanation
        self.small_print.setText(words.small_print(explanation))
        self._fill()

    def show_ways_out(self, words: Words, found: WaysOut | None) -> None:
        """Open these ways out under their captive's row. None folds them away."""
        self._found = found
        if found:
            self.ways.show_ways(words, found)
        self._fill()

    def _new_slot(self) -> _Slot:
        slot = _Slot()
        slot.row.clicked.connect(lambda: self.clicked.emit(slot.row.captives))
        slot.row.desperate.clicked.connect(lambda: self.desperation_asked.emit(slot.row.captives))
        return slot

    def _toggle_all(self) -> None:
        self._all = not self._all
        self._fill()

    def _fill(self) -> None:
        if self._shown is None:
            return
        words, explanation = self._shown
        opened = self._found.captive if self._found else None
        foldable = len(explanation.rows) > _SHOWN_AT_FIRST + 1
        most = _SHOWN_AT_FIRST if foldable and not self._all else _MOST_ROWS
        rows = [row for place, row in enumerate(explanation.rows) if place < most or opened in row.captives]
        metrics = self.ways.verdict.fontMetrics()  # which is as bold as a name
        widths = (metrics.horizontalAdvance(_names(words, row)[:_NAME_LETTERS]) for row in rows)
        name_width = min(max(widths, default=0) + _SIDE, 9 * metrics.height())
        for slot, row in self._slots.pair(rows):
            slot.row.show_row(words, row, name_width)
            slot.row.set_open(opened in row.captives)
            if opened in row.captives:
                slot.column.addWidget(self.ways)
        self.ways.setVisible(any(opened in row.captives for row in rows))
        unshown = sum(len(row.captives) for row in explanation.rows) - sum(len(row.captives) for row in rows)
        self.more.setText("Show fewer" if self._all else f"Show {unshown} more")
        self.more.setVisible(foldable)
