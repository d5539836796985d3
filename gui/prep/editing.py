"""Opening the forms that change the rota, from the Prep tab or the menu."""

from PySide6.QtWidgets import QWidget

from core.model.encounter import Event, Watch
from gui.prep.event_dialog import EventDialog
from gui.prep.journey_dialog import JourneyDialog
from gui.prep.rota_dialog import ReadBackDialog
from gui.prep.watch_dialog import WatchDialog
from gui.session.document import Document


def _open(document: Document, dialog: ReadBackDialog) -> None:
    dialog.decided.connect(document.do)
    dialog.open()


def plan_journey(document: Document, parent: QWidget) -> None:
    """Open the form for a journey or a stay, and apply the result."""
    _open(document, JourneyDialog(parent, document.encounter))


def edit_watch(document: Document, parent: QWidget, old: Watch | None = None) -> None:
    """Open the form for a watch, or for a new one, and apply the result."""
    _open(document, WatchDialog(parent, document.encounter, old))


def edit_event(document: Document, parent: QWidget, old: Event | None = None) -> None:
    """Open the form for an event, or for a new one, and apply the result."""
    _open(document, EventDialog(parent, document.encounter, old))
