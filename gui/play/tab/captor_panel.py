"""What the Play tab shows of an unbound captor, in place of the diagram."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from core.model.encounter import Character, Encounter
from core.views.characters import row_of
from core.views.scene import Duty, duties, duty_view, in_keeping_of
from gui.kit.text import button, escape_mnemonics, heading, label, shortened
from gui.kit.widget_pool import WidgetPool

_MOST_CAPTIVES = 12
_LONGEST_LINE = 90  # letters, which wrap to two lines
_LONGEST_NOTES = 400  # letters; the Sheet has them all


def _captive_line(encounter: Encounter, captive: Character) -> str:
    return shortened(f"{captive.name}: {row_of(encounter, captive).status}", _LONGEST_LINE)


class CaptorPanel(QWidget):
    """Shows a captor's watch, the captives whom they keep, and the GM's notes."""

    bind_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.duty, self.notes = label(wrap=True), label(wrap=True)
        self._captives_heading, self._notes_heading = heading("In their keeping"), heading("Notes")
        captives = QVBoxLayout()
        self.captives = WidgetPool(captives, lambda: label(wrap=True))
        self.bind = button("", self.bind_requested.emit, "link")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 12, 0)
        column.setSpacing(4)
        for title in (self._captives_heading, self._notes_heading):
            title.setContentsMargins(0, 10, 0, 0)
        for widget in (heading("Watch"), self.duty, self._notes_heading, self.notes, self._captives_heading):
            column.addWidget(widget)
        column.addLayout(captives)
        column.addStretch()
        column.addWidget(self.bind, 0, Qt.AlignmentFlag.AlignLeft)

    def show_captor(self, encounter: Encounter, who: Character) -> None:
        duty = duty_view(encounter, who, duties(encounter).get(who.id, Duty([], [])))
        self.duty.setText("\n".join(filter(None, (duty.over, duty.how))))
        self.notes.setText(shortened(who.notes, _LONGEST_NOTES))
        captives = in_keeping_of(encounter, who)
        lines = [_captive_line(encounter, captive) for captive in captives[:_MOST_CAPTIVES]]
        if len(captives) > _MOST_CAPTIVES:
            lines.append(f"And {len(captives) - _MOST_CAPTIVES} more")
        for widget, line in self.captives.pair(lines):
            widget.setText(line)
        self._captives_heading.setVisible(bool(captives))
        for part in (self._notes_heading, self.notes):
            part.setVisible(bool(who.notes))
        self.bind.setText(escape_mnemonics(f"Bind {shortened(who.name, 24)}…"))
