"""Which lines the plot draws, how each looks, and the key to them."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from core.forecast.outlook import Forecast, Outlook
from core.forecast.projection import Curve
from core.forecast.wording import chance_words, median_words, range_words
from core.model.encounter import Encounter
from core.model.names import listed
from core.model.record import Record
from gui.kit import theme
from gui.kit.flow_layout import FlowLayout
from gui.kit.text import plain_tooltip, scaled, shortened
from gui.kit.theme import Tone

# Each has its own dashes as well as its own colour. The first is for a lone captive, or for the group.
_STYLES: tuple[tuple[Tone, tuple[float, ...]], ...] = (
    ("danger", ()),
    ("warning", (4, 2)),
    ("good", (1, 1.5)),
    ("secret", (5, 1.5, 1, 1.5)),
    ("link", (9, 3)),
    ("text", (5, 1.5, 1, 1.5, 1, 1.5)),
    ("muted", (1, 4)),
)
MOST_LINES = len(_STYLES)
_SWATCH, _GAP = 26, 6


class PlotLine(Record, frozen=True):
    """One curve of the plot, with its name and the number of its style."""

    name: str
    curve: Curve
    style: int
    sentence: str
    caught: tuple[float, ...] = ()  # the chance for each of its captives

    def pen(self) -> QPen:
        """The pen for this line's style, in the current theme."""
        tone, dashes = _STYLES[self.style]
        pen = QPen(theme.current().tone(tone), 1.8 if dashes else 2.4, c=Qt.PenCapStyle.FlatCap)
        pen.setCosmetic(True)
        if dashes:
            pen.setDashPattern(list(dashes))
        return pen


def lines_of(encounter: Encounter, forecast: Forecast, chosen: Sequence[str]) -> tuple[list[PlotLine], int]:
    """The lines to plot, and how many captives get none.

    Like captives share one, as do those whose curves are the same, and the chosen come first.
    """
    groups: dict[str, list[Outlook]] = {}
    drawn: dict[object, str] = {}
    leaders: dict[str, str] = {}
    for outlook in forecast.outlooks:
        shape = (outlook.curve.points, outlook.curve.margin, outlook.curve.median)
        if outlook.like not in leaders:
            leaders[outlook.like] = drawn.setdefault(shape, outlook.who)
        groups.setdefault(leaders[outlook.like], []).append(outlook)
    picked = set(chosen)
    ranked = sorted(
        groups.values(), key=lambda like: (picked.isdisjoint(o.who for o in like), -like[0].curve.free)
    )
    shown = {like[0].who for like in ranked[: MOST_LINES - 1]}
    several = len(forecast.outlooks) > 1
    lines = [PlotLine("First one loose", forecast.first, 0, "")] if several else []
    for style, like in enumerate((like for key, like in groups.items() if key in shown), 1 if several else 0):
        name = listed((shortened(encounter.characters[outlook.who].name, 24) for outlook in like), most=2)
        if len(like) > 1:
            name += ", each"
        lines.append(
            PlotLine(name, like[0].curve, style, like[0].sentence, tuple(each.caught for each in like))
        )
    return lines, sum(map(len, ranked[MOST_LINES - 1 :]))


class _LegendEntry(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._line: PlotLine | None = None

    def show_line(self, line: PlotLine) -> None:
        self._line = line
        self.setAccessibleName(" ".join(text for text, _, _ in self._words()))
        self.setToolTip(plain_tooltip(line.sentence))
        self.updateGeometry()
        self.update()

    def _words(self) -> list[tuple[str, Tone, bool]]:
        if not (line := self._line):
            return []
        curve, notes = line.curve, []
        if caught := any(line.caught):
            notes.append(f"caught {range_words(line.caught, curve.margin)}")
        if curve.median and not (caught and line.style):
            notes.append(median_words(curve))
        return [
            (line.name, "text", False),
            (chance_words(curve.free, curve.margin), "text", True),
            (", ".join(notes), "muted", False),
        ]

    def _width(self, text: str, bold: bool) -> int:
        return QFontMetrics(scaled(self.font(), 0.92, bold=bold)).horizontalAdvance(text) + _GAP

    def sizeHint(self) -> QSize:
        width = sum(self._width(text, bold) for text, _, bold in self._words())
        return QSize(_SWATCH + _GAP + width + 2 * _GAP, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._line:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self._line.pen())
            painter.drawLine(QPointF(0, self.height() / 2), QPointF(_SWATCH, self.height() / 2))
            left = _SWATCH + _GAP
            for text, tone, bold in self._words():
                painter.setFont(scaled(self.font(), 0.92, bold=bold))
                painter.setPen(theme.current().tone(tone))
                painter.drawText(self.rect().adjusted(left, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
                left += self._width(text, bold)


class Legend(QWidget):
    """The key under the plot: each line's name, its chances of being loose and caught, and its median."""

    def __init__(self) -> None:
        super().__init__()
        self.keys = [_LegendEntry() for _ in range(MOST_LINES)]
        layout = FlowLayout(self, spacing=3)
        for key in self.keys:
            layout.addWidget(key)

    def show_lines(self, lines: Sequence[PlotLine]) -> None:
        """Show an entry for each line."""
        for number, key in enumerate(self.keys):
            if number < len(lines):
                key.show_line(lines[number])
            key.setVisible(number < len(lines))
