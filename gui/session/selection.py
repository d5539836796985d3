"""Who is selected, and who acts on them."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from core.model.action import Action
from core.model.encounter import Character
from core.model.values import Value
from gui.session.document import Document


class Selection(QObject):
    """The selected characters. It follows the document, so their views need listen only to `updated`."""

    updated = Signal()  # other characters are selected, or the encounter has changed

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._history = document.history
        self._cast = document.encounter.characters
        self.ids: tuple[str, ...] = ()  # the one shown in the diagram comes first
        self.acting = ""  # empty leaves it to the rules; it lasts only while the same ones are selected
        document.changed.connect(self._follow)

    @property
    def characters(self) -> list[Character]:
        return [self._document.encounter.characters[key] for key in self.ids]

    def select(self, ids: Iterable[str]) -> None:
        """Select these characters. If they differ, the choice of who acts is forgotten."""
        if (chosen := tuple(ids)) != self.ids:
            self.ids, self.acting = chosen, ""
            self.updated.emit()

    def act_as(self, identifier: str) -> None:
        """Choose who acts on the selected characters. An empty id leaves it to the rules."""
        self.acting = identifier
        self.updated.emit()

    def action_on_selected(self, verb: str, **args: Value) -> Action:
        """An action whose targets are the selected characters."""
        return Action(verb=verb, targets=self.ids, args=args)

    def _first(self) -> tuple[str, ...]:
        cast = self._document.encounter.characters.values()
        return tuple(who.id for who in sorted(cast, key=lambda who: who.role != "captive")[:1])

    def _follow(self) -> None:
        """Drop those who left and select any who joined, since the next step is usually about them."""
        document = self._document
        before, cast = self._cast, document.encounter.characters
        if document.history is not self._history:  # another encounter
            before, self.ids = cast, ()
        self._cast, self._history = cast, document.history
        arrivals = tuple(key for key in cast if key not in before) if len(cast) > len(before) else ()
        ids = arrivals or tuple(key for key in self.ids if key in cast) or self._first()
        if ids != self.ids or self.acting not in cast:
            self.acting = ""
        self.ids = ids
        self.updated.emit()
