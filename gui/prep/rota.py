"""The rota's part of the tab: the timeline, and the ways to change it."""

from typing import TypeVar

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from core.edits import SetRota
from core.encounter import Event, Watch
from gui.document import Document
from gui.prep.dialogs import EventDialog, WatchDialog
from gui.prep.scale import Scale
from gui.prep.timeline import Ruler, Timeline
from gui.widgets.text import button, heading, label

T = TypeVar("T")


def _exchanged(items: tuple[T, ...], old: object, new: object, kind: type[T]) -> tuple[T, ...]:
    """Of two that are equal, only the one that was meant."""
    same = [n for n, item in enumerate(items) if item == old]
    place = next((n for n in same if items[n] is old), same[0] if same else len(items))
    return (*items[:place], *([new] if isinstance(new, kind) else []), *items[place + 1 :])


class RotaPanel(QWidget):
    def __init__(self, document: Document, scale: Scale) -> None:
        super().__init__()
        self._document = document
        self.add_watch = button("+ Watch", self._new_watch, "link")
        self.add_event = button("+ Event", self._new_event, "link")
        self.timeline, self._ruler = Timeline(scale), Ruler(scale)
        self._hint = label(role="muted", wrap=True)
        top = QHBoxLayout()
        top.addWidget(heading("Watches and events"))
        top.addSpacing(8)
        top.addWidget(self.add_watch)
        top.addWidget(self.add_event)
        top.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(top)
        column.addSpacing(4)
        for widget in (self._ruler, self.timeline, self._hint):
            column.addWidget(widget)
        self.timeline.edit_asked.connect(self._edit)
        self.timeline.removal_asked.connect(self._remove)

    def show_scale(self, scale: Scale) -> None:
        encounter = scale.encounter
        empty = not (encounter.watches or encounter.events)
        self._ruler.show_scale(scale)
        self.timeline.show_scale(scale)
        self._ruler.setHidden(empty)
        self.timeline.setHidden(empty)
        self._hint.setVisible(empty)
        self._hint.setText(
            "Nobody stands watch. Add a watch to say who guards when, or an event such as a rescue at 03:00."
            if encounter.characters
            else "Add a captor to the cast, then give them a watch."
        )
        self.add_watch.setEnabled(bool(encounter.characters))

    def _new_watch(self) -> None:
        self._open(WatchDialog(self, self._document.encounter, None))

    def _new_event(self) -> None:
        self._open(EventDialog(self, self._document.encounter, None))

    def _edit(self, old: Watch | Event) -> None:
        encounter = self._document.encounter
        self._open(
            WatchDialog(self, encounter, old) if isinstance(old, Watch) else EventDialog(self, encounter, old)
        )

    def _open(self, dialog: WatchDialog | EventDialog) -> None:
        dialog.decided.connect(self._exchange)
        dialog.open()

    def _remove(self, old: Watch | Event) -> None:
        self._exchange(old, None)

    def _exchange(self, old: Watch | Event | None, new: Watch | Event | None) -> None:
        encounter = self._document.encounter
        verb = "Change" if old and new else "Remove" if old else "Add"
        self._document.do(
            SetRota(
                watches=_exchanged(encounter.watches, old, new, Watch),
                events=_exchanged(encounter.events, old, new, Event),
                label=f"{verb} {'a watch' if isinstance(old or new, Watch) else 'an event'}",
            )
        )
