"""A captive's ways out, which open under their row."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from core.forecast.explanation.records import WaysOut
from core.forecast.explanation.words import Words
from gui.kit.text import ElidedLabel, label, set_style_class, set_text
from gui.kit.widget_pool import WidgetPool
from gui.prep.phrases import PhraseLabel


class _WayLine(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.number, self.steps, self.remark = label(style="muted"), PhraseLabel(), label(style="small")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(10)
        row.addWidget(self.number, 0, Qt.AlignmentFlag.AlignTop)
        row.addWidget(self.steps, 1)
        row.addWidget(self.remark, 0, Qt.AlignmentFlag.AlignTop)


class WaysOutPanel(QFrame):
    """Lists each separate route, and says when there is none or all hang on one thing."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        set_style_class(self, "card")
        self.title, self.verdict = ElidedLabel(style="heading"), label(style="strong", wrap=True)
        column, lines = QVBoxLayout(self), QVBoxLayout()
        self.lines = WidgetPool(lines, _WayLine)
        column.setContentsMargins(12, 8, 12, 8)
        column.setSpacing(4)
        column.addWidget(self.title)
        column.addLayout(lines)
        column.addWidget(self.verdict)

    def show_ways(self, words: Words, found: WaysOut) -> None:
        self.title.show_text(f"Ways out for {words.names([found.captive])}, if nobody is watching".upper())
        ways = (way for way in found.ways if way.steps)
        for number, (line, way) in enumerate(self.lines.pair(ways), 1):
            line.number.setText(str(number))
            line.steps.show_phrases(words.steps(way.steps, [found.captive]))
            set_text(line.remark, words.remark(way))
        self.verdict.setText(words.verdict(found))
        self.verdict.setVisible(bool(self.verdict.text()))
