"""The rota's part of the tab: the timeline, and the ways to change it."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QWidget

from core.forecast.outlook import Curve
from core.model.encounter import Event, Watch
from core.play.edits import rota_with
from gui.kit.containers import flush_column
from gui.kit.text import button, heading
from gui.prep.editing import edit_event, edit_watch, plan_journey
from gui.prep.scale import TimeScale
from gui.prep.timeline import Timeline
from gui.session.document import Document


class RotaPanel(QWidget):
    """The timeline of watches and events, with the buttons that add them."""

    def __init__(self, document: Document, scale: TimeScale) -> None:
        super().__init__()
        self._document = document
        self.journey = button("Journey or stay…", partial(plan_journey, document, self), "link")
        self.add_watch = button("+ Watch", partial(edit_watch, document, self), "link")
        self.add_event = button("+ Event", partial(edit_event, document, self), "link")
        self.timeline, self._is_empty = Timeline(scale), True
        top = QHBoxLayout()
        top.addWidget(heading("Watches and events"))
        top.addSpacing(8)
        for link in (self.journey, self.add_watch, self.add_event):
            top.addWidget(link)
        top.addStretch()
        column = flush_column(self, spacing=4)
        column.addLayout(top)
        column.addWidget(self.timeline)
        self.timeline.edit_asked.connect(self._edit)
        self.timeline.removal_asked.connect(self._remove)

    def show_scale(self, scale: TimeScale) -> None:
        """Show the rota over this stretch of time."""
        encounter = scale.encounter
        self._is_empty = not (encounter.watches or encounter.events)
        self.timeline.show_scale(scale)
        self.show_curve(self.timeline.curve)
        self.journey.setEnabled(bool(encounter.characters))
        self.add_watch.setEnabled(bool(encounter.characters))

    def show_curve(self, curve: Curve) -> None:
        """Draw the chance so far above the watches."""
        self.timeline.show_curve(curve)
        self.timeline.setHidden(self._is_empty and not curve.free)

    def _edit(self, old: Watch | Event) -> None:
        if isinstance(old, Watch):
            edit_watch(self._document, self, old)
        else:
            edit_event(self._document, self, old)

    def _remove(self, old: Watch | Event) -> None:
        self._document.do(rota_with(self._document.encounter, old, None))
