"""The cast, grouped by cell and by role."""

from msgspec.structs import asdict
from PySide6.QtCore import Qt

from core.model.encounter import ROLES
from core.model.names import folded
from core.views.characters import Row, row_of
from gui.diagram.badges import PLAYERS
from gui.kit.keyed_model import Index, KeyedModel
from gui.session.document import Document

Group = tuple[str, str]  # a cell's id and no role, or no cell and a role
CastKey = str | Group  # a character's id, or a group for its heading
_HEADINGS = {"captive": "Captives", "captor": "Captors", "other": "Others"}
_ABSENT = ("", "absent")


class CastRow(Row, frozen=True, kw_only=True):
    """A row that also says whether a player has the character."""

    player: bool


class CastModel(KeyedModel[CastKey, CastRow | str]):
    """A row for each character that passes the filter, under a heading for their cell or else their role."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._filter = ""
        self._headings: dict[Group, str] = {}

    def set_filter(self, text: str) -> None:
        """Show only the characters whose name or alias contains the text."""
        self._filter = folded(text)
        self.refresh()

    def refresh(self) -> None:
        """Bring the rows up to date with the encounter."""
        cast = self._document.encounter.characters.values()
        if self._filter:
            cast = {who.id: who for who in cast if self._filter in folded(f"{who.name} {who.alias}")}.values()
        cells = self._document.encounter.cells
        titles = {(key, ""): cell.name for key, cell in cells.items()}
        titles |= {("", role): _HEADINGS[role] for role in ROLES}
        titles[_ABSENT] = "Dead or gone"
        if cells:
            titles["", "captive"] = "Captives in no cell"
        groups: dict[Group, list[str]] = {group: [] for group in titles}
        for who in cast:
            groups[_ABSENT if who.absent else (who.cell, "") if who.cell else ("", who.role)].append(who.id)
        self._headings = {group: f"{titles[group]} · {len(ids)}" for group, ids in groups.items()}
        keys: list[CastKey] = []
        for group, ids in groups.items():
            keys += [group, *ids] if ids else []
        self.show_keys(keys)

    def describe(self, key: CastKey) -> CastRow | str:
        if isinstance(key, tuple):
            return self._headings.get(key, "")
        encounter = self._document.encounter
        who = encounter.characters.get(key)
        return CastRow(**asdict(row_of(encounter, who)), player=who.player) if who else ""

    def text(self, row: CastRow | str) -> str:
        if isinstance(row, str):
            return row
        return ", ".join(filter(None, (row.name, row.status, row.timer, PLAYERS if row.player else "")))

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) if self.identifier(index) else Qt.ItemFlag.NoItemFlags
