"""Adding, changing and removing watches and events, from the Prep tab or the menu."""

from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from core.model.encounter import Event, Watch
from core.play.edits import SetRota
from gui.prep.dialogs import EventDialog, WatchDialog
from gui.session.document import Document

T = TypeVar("T")


def _replaced(items: tuple[T, ...], old: object, new: object, kind: type[T]) -> tuple[T, ...]:
    """The items with `old` removed and `new`, if of this kind, in its place.

    Of equal items, `old` itself goes.
    """
    same = [n for n, item in enumerate(items) if item == old]
    place = next((n for n in same if items[n] is old), same[0] if same else len(items))
    return (*items[:place], *([new] if isinstance(new, kind) else []), *items[place + 1 :])


def edit_watch(document: Document, parent: QWidget, old: Watch | None = None) -> None:
    """Open the form for a watch, or for a new one, and apply the result."""
    dialog = WatchDialog(parent, document.encounter, old)
    dialog.decided.connect(partial(replace_in_rota, document))
    dialog.open()


def edit_event(document: Document, parent: QWidget, old: Event | None = None) -> None:
    """Open the form for an event, or for a new one, and apply the result."""
    dialog = EventDialog(parent, document.encounter, old)
    dialog.decided.connect(partial(replace_in_rota, document))
    dialog.open()


def replace_in_rota(document: Document, old: Watch | Event | None, new: Watch | Event | None) -> None:
    """Change a watch or event as one undo step. With no `old` it is added, and with no `new` removed."""
    encounter = document.encounter
    verb = "Change" if old and new else "Remove" if old else "Add"
    document.do(
        SetRota(
            watches=_replaced(encounter.watches, old, new, Watch),
            events=_replaced(encounter.events, old, new, Event),
            label=f"{verb} {'a watch' if isinstance(old or new, Watch) else 'an event'}",
        )
    )
