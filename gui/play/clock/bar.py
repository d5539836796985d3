"""The bar across the top: the title, the game clock and the buttons that pass time."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from core.model import times
from core.rules.ruleset import rules_of
from core.views.log.lines import tracked
from core.views.timers import round_number
from gui.kit.containers import flush_column
from gui.kit.flow_layout import FlowLayout
from gui.kit.text import ElidedLabel, button, key_name, label, plain_tooltip, set_style_class
from gui.play.clock.timer_model import TimerModel
from gui.session.document import Document

_STEPS = {
    "round": "+ Round",
    "hour": "+ 1 h",
    "dawn": "Until dawn",
    "wait": "Wait…",
    "next-timer": "",  # last, since its width changes
}


class ClockBar(QFrame):
    """Shows the title, the time and the round. Its buttons trigger the menus' actions."""

    def __init__(self, document: Document, timers: TimerModel, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._document = document
        self._timers = timers
        set_style_class(self, "bar")
        self.title, self.subtitle = ElidedLabel(style="title"), ElidedLabel(style="small")
        self.clock = label(style="name")
        self.clock.setAccessibleName("Game clock")
        labels = {**_STEPS, "rounds": "", "undo": "Undo", "players": "Player window"}
        self.buttons = {key: _button_for(actions[key], text) for key, text in labels.items()}
        set_style_class(self.buttons["next-timer"], "primary")
        set_style_class(self.buttons["rounds"], "link")
        steady = self.buttons["rounds"].sizePolicy()
        steady.setRetainSizeWhenHidden(True)
        self.buttons["rounds"].setSizePolicy(steady)

        title_box = QWidget()
        title_box.setFixedWidth(236)
        titles = flush_column(title_box, spacing=0)
        titles.addWidget(self.title)
        titles.addWidget(self.subtitle)
        steps = FlowLayout()
        for key in _STEPS:
            steps.addWidget(self.buttons[key])
        middle = QVBoxLayout()
        middle.addStretch()
        middle.addLayout(steps)
        middle.addStretch()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 2, 10, 7)
        layout.addWidget(title_box)
        layout.addWidget(self.clock)
        layout.addWidget(self.buttons["rounds"])
        layout.addLayout(middle, 1)
        layout.addWidget(self.buttons["undo"], 0, Qt.AlignmentFlag.AlignVCenter)
        layout.addWidget(self.buttons["players"], 0, Qt.AlignmentFlag.AlignVCenter)
        document.saved_state_changed.connect(self._refresh)

    def _refresh(self) -> None:
        encounter, history = self._document.encounter, self._document.history
        rules = rules_of(encounter)
        facts = [f"{key}: {value}" for key, value in tracked(encounter).items() if isinstance(value, str)]
        self.title.show_text(self._document.name)
        self.subtitle.show_text(" · ".join((rules.name, *facts)))
        time = times.time_of_day(encounter.clock, encounter.starts, seconds=True)
        self.clock.setText(f"Day {times.day_number(encounter.clock, encounter.starts)}  {time}")
        number = round_number(encounter)
        self.buttons["rounds"].setText(f"Round {number}")
        self.buttons["rounds"].setVisible(bool(number and encounter.clock))
        self.buttons["rounds"].setMinimumWidth(self.fontMetrics().horizontalAdvance("Round 000") + 16)
        coming = self._timers.next_in
        soon = "" if coming is None else f"  {times.duration_text(coming, 2)}"
        self.buttons["next-timer"].setText(f"Next timer{soon}")
        self.buttons["next-timer"].setEnabled(coming is not None)
        self.buttons["undo"].setEnabled(bool(history.undo_label))
        self.buttons["undo"].setToolTip(
            plain_tooltip(history.undo_label and f"Undo: {history.undo_label} ({key_name('Ctrl+Z')})")
        )


def _button_for(action: QAction, text: str) -> QPushButton:
    made = button(text, action.trigger)
    keys = key_name(action.shortcut().toString())
    made.setToolTip(action.iconText() + (f" ({keys})" if keys else ""))
    return made
