"""The note beside the board on who sets the pace, and who cannot walk."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from core.model.encounter import Encounter
from core.rules.cast_memo import CastMemo
from core.views.travel import gait_of, travel_lines
from gui.kit.containers import flush_column
from gui.kit.text import heading, label, shortened
from gui.kit.widget_pool import WidgetPool


class _Line(QWidget):
    """Some names, and under them what is said of them."""

    def __init__(self) -> None:
        super().__init__()
        self.names, self.said = label(style="strong", wrap=True), label(style="small", wrap=True)
        column = flush_column(self, spacing=0)
        column.addWidget(self.names)
        column.addWidget(self.said)


class RoadNote(QWidget):
    """Shows what it would take to march the captives. It is hidden while they are all in cells."""

    def __init__(self) -> None:
        super().__init__()
        column, rows = flush_column(self), QVBoxLayout()
        column.addWidget(heading("On the road"))
        column.addLayout(rows)
        column.addSpacing(8)
        self.lines = WidgetPool(rows, _Line)
        self._gaits = CastMemo(gait_of)

    def show_encounter(self, encounter: Encounter) -> None:
        lines = travel_lines(encounter, self._gaits)
        self.setVisible(bool(lines))
        for line, (names, said) in self.lines.pair(lines):
            line.names.setText(shortened(names, 80))
            line.said.setText(said)
