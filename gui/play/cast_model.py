"""The cast, grouped by role."""

from PySide6.QtCore import Qt

from core.model.encounter import ROLES
from core.model.names import folded
from core.views.characters import Row, row_of
from gui.kit.keyed_model import Index, KeyedModel
from gui.session.document import Document

CastKey = str | tuple[str]  # a character's id, or a role for its heading
_HEADINGS = {"captive": "Captives", "captor": "Captors", "other": "Others"}


class CastModel(KeyedModel[CastKey, Row | str]):
    """A row for each character that passes the filter, under a heading for each role."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._filter = ""
        self._counts: dict[str, int] = {}

    def set_filter(self, text: str) -> None:
        """Show only the characters whose name or alias contains the text."""
        self._filter = folded(text)
        self.refresh()

    def refresh(self) -> None:
        """Bring the rows up to date with the encounter."""
        cast = self._document.encounter.characters.values()
        if self._filter:
            cast = {who.id: who for who in cast if self._filter in folded(f"{who.name} {who.alias}")}.values()
        keys: list[CastKey] = []
        for role in ROLES:
            ids = [who.id for who in cast if who.role == role]
            self._counts[role] = len(ids)
            keys += [(role,), *ids] if ids else []
        self.show_keys(keys)

    def describe(self, key: CastKey) -> Row | str:
        if isinstance(key, tuple):
            return f"{_HEADINGS[key[0]]} · {self._counts[key[0]]}"
        encounter = self._document.encounter
        who = encounter.characters.get(key)
        return row_of(encounter, who) if who else ""  # gone, though its removal is yet to be signalled

    def text(self, row: Row | str) -> str:
        return row if isinstance(row, str) else ", ".join(filter(None, (row.name, row.status, row.timer)))

    def identifier(self, index: Index) -> str:
        """The id of the character in a row. It is empty for a heading."""
        key = self.keys[index.row()] if index.isValid() else ""
        return key if isinstance(key, str) else ""

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) if self.identifier(index) else Qt.ItemFlag.NoItemFlags
