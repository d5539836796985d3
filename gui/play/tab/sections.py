"""Titled groups of controls, and checklists."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QHBoxLayout, QLayout, QWidget

from core.rules.game import Checklist, Tick
from gui.kit.containers import flush_column
from gui.kit.flow_layout import FlowLayout
from gui.kit.fold import Fold
from gui.kit.marks import MarkedButton
from gui.kit.menus import below
from gui.kit.text import ElidedLabel, escape_mnemonics, plain_tooltip, set_style_class
from gui.kit.widget_pool import WidgetPool
from gui.play.actions.runner import ActionRunner


class Section(QWidget):
    """A heading over a column of controls."""

    def __init__(self, title: str, body: QLayout | None = None) -> None:
        super().__init__()
        self._heading = ElidedLabel(title.upper(), "heading")
        self.head = QHBoxLayout()
        self.head.addWidget(self._heading, 1)
        self.column = flush_column(self, spacing=4)
        self.column.addLayout(self.head)
        if body is not None:
            self.column.addLayout(body)

    def set_title(self, title: str) -> None:
        self._heading.show_text(title.upper())


class TickButton(MarkedButton):
    """One item of a checklist."""

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__("", None, style="chip")
        self._runner = runner
        self.tick = Tick(label="", ticked=False, action=None)
        self.setCheckable(True)

    def show_tick(self, tick: Tick) -> None:
        """Show an item's label and whether it is ticked."""
        if tick != self.tick:
            self.tick, self.meaning = tick, tick.label
            self.setText(escape_mnemonics(tick.label))
            self.set_mark("tick" if tick.ticked else None)
            self.setChecked(tick.ticked)
            set_style_class(self, "alarm" if tick.urgent else "chip")
            self.setToolTip(plain_tooltip(tick.tip))

    def sizeHint(self) -> QSize:
        """The button's size when it is ticked, so that a click moves none of its neighbours."""
        return super().sizeHint() + QSize(0 if self.mark else self.mark_room(), 0)

    def nextCheckState(self) -> None:
        """Run the item's action and leave the tick alone, since it shows the encounter's state."""
        if self.tick.action:
            self._runner.run(self.tick.action, below(self))


class _ChecklistView(QWidget):
    """One checklist: under its heading, or folded to a line that names what is ticked."""

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__()
        flow, body = FlowLayout(spacing=4), QWidget()
        self._section, self._fold = Section("", flow), Fold("", body)
        self._in_view = WidgetPool(flow, lambda: TickButton(runner))
        self._folded = WidgetPool(FlowLayout(body, spacing=4), lambda: TickButton(runner))
        column = flush_column(self)
        column.addWidget(self._section)
        column.addWidget(self._fold)

    def show_checklist(self, checklist: Checklist) -> None:
        in_view = checklist.foremost or checklist.preparatory
        self._section.setVisible(in_view)
        self._section.set_title(checklist.title)
        self._fold.setVisible(not in_view)
        self._fold.describe(checklist.title, checklist.summary)
        self._fold.setToolTip(plain_tooltip(checklist.tip))
        for widget, tick in (self._in_view if in_view else self._folded).pair(checklist.ticks):
            widget.show_tick(tick)


class Checklists(QWidget):
    """A character's checklists, one under another."""

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__()
        layout = flush_column(self, spacing=8)
        self._views = WidgetPool(layout, lambda: _ChecklistView(runner))

    def show_checklists(self, checklists: list[Checklist]) -> None:
        """Show these checklists, or hide if there are none."""
        self.setVisible(bool(checklists))
        for view, checklist in self._views.pair(checklists):
            view.show_checklist(checklist)
