"""The cast, grouped by cell and by role."""

from PySide6.QtCore import Qt

from core.model.encounter import ROLES, Character
from core.model.names import folded
from core.rules.cast_memo import CastMemo
from core.views.characters import Row, row_of
from gui.diagram.badges import PLAYERS
from gui.kit.keyed_model import Index, KeyedModel
from gui.session.document import Document

Group = tuple[str, str]  # a cell's id and no role, or no cell and a role
CastKey = str | Group  # a character's id, or a group for its heading
_HEADINGS = {"captive": "Captives", "captor": "Captors", "other": "Others"}
_ABSENT = ("", "absent")


def _group_of(who: Character) -> Group:
    if who.absent:
        return _ABSENT
    return (who.cell, "") if who.cell else ("", who.role)


class CastModel(KeyedModel[CastKey, Row | str]):
    """A row for each character that passes the filter, under a heading for their cell or else their role."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._filter = ""
        self._rows = CastMemo(row_of)

    def set_filter(self, text: str) -> None:
        """Show only the characters whose name or alias contains the text."""
        self._filter = folded(text)
        self.refresh()

    def refresh(self) -> None:
        """Bring the rows up to date with the encounter."""
        encounter = self._document.encounter
        cast, cells = encounter.characters, encounter.cells
        titles = {(key, ""): cell.name for key, cell in cells.items()}
        titles |= {("", role): _HEADINGS[role] for role in ROLES}
        titles[_ABSENT] = "Dead or gone"
        if cells:
            titles["", "captive"] = "Captives in no cell"
        groups: dict[Group, list[str]] = {group: [] for group in titles}
        for who in cast.values():
            if not self._filter or self._filter in folded(f"{who.name} {who.alias}"):
                groups[_group_of(who)].append(who.id)

        def describe(key: CastKey) -> Row | str:
            if isinstance(key, tuple):
                return f"{titles[key]} · {len(groups[key])}"
            return self._rows.of(encounter, cast[key], encounter.clock)

        keys: list[CastKey] = []
        for group, ids in groups.items():
            keys += [group, *ids] if ids else []
        self.show_keys(keys, describe)

    def text(self, row: Row | str) -> str:
        if isinstance(row, str):
            return row
        return ", ".join(filter(None, (row.name, row.status, row.timer, PLAYERS if row.player else "")))

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) if self.identifier(index) else Qt.ItemFlag.NoItemFlags
