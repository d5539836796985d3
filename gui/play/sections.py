"""Titled groups of controls on the Play tab."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLayout, QVBoxLayout, QWidget

from core.rules.moves import Checklist, Tick
from gui.kit.flow_layout import FlowLayout
from gui.kit.menus import below
from gui.kit.repeated_clicks import SteadyButton
from gui.kit.text import ElidedLabel, literal, set_role, tip
from gui.kit.widget_pool import Pool
from gui.play.action_runner import Performer


class Section(QWidget):
    def __init__(self, title: str, body: QLayout | None = None) -> None:
        super().__init__()
        self._heading = ElidedLabel(title.upper(), "heading")
        self.head = QHBoxLayout()
        self.head.addWidget(self._heading, 1)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(4)
        self.column.addLayout(self.head)
        if body is not None:
            self.column.addLayout(body)

    def set_title(self, title: str) -> None:
        self._heading.show_text(title.upper())


class TickButton(SteadyButton):
    def __init__(self, performer: Performer) -> None:
        super().__init__()
        self._performer = performer
        self.tick = Tick(label="", ticked=False, action=None)
        set_role(self, "chip")
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_tick(self, tick: Tick) -> None:
        if tick != self.tick:
            self.tick, self.meaning = tick, tick.label
            self.setText(literal(f"✓ {tick.label}" if tick.ticked else tick.label))
            self.setChecked(tick.ticked)
            self.setToolTip(tip(tick.tip))

    def nextCheckState(self) -> None:
        """The tick follows the encounter, not the click."""
        if self.tick.action:
            self._performer.run(self.tick.action, below(self))


class _ChecklistSection(Section):
    def __init__(self, performer: Performer) -> None:
        flow = FlowLayout(spacing=4)
        super().__init__("", flow)
        self.ticks = Pool(flow, lambda: TickButton(performer))


class Checklists(QWidget):
    def __init__(self, performer: Performer) -> None:
        super().__init__()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(10)
        self._sections = Pool(layout, lambda: _ChecklistSection(performer))

    def show_checklists(self, checklists: list[Checklist]) -> None:
        self.setVisible(bool(checklists))
        for section, checklist in self._sections.pair(checklists):
            section.set_title(checklist.title)
            for widget, tick in section.ticks.pair(checklist.ticks):
                widget.show_tick(tick)
