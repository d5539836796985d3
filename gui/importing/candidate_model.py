"""The characters that an import found, to search, tick and rename."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal
from PySide6.QtGui import QFont

from core.importers.explaining import fact_text
from core.importers.facts import MISSING, Candidate
from core.importers.preview import clean_name
from core.model.names import folded
from core.play.verbs.roster import STAT
from core.rules.fields import Field
from gui.kit import theme
from gui.kit.keyed_model import ROOT, Index
from gui.kit.text import plain_tooltip, shortened
from gui.kit.theme import Tone

_DataRole = Qt.ItemDataRole
_Key = tuple[str, str, int]  # place, name as read, and how many had both before

_TONES: Mapping[str, Tone] = {
    "read": "text",
    "worked out": "info",
    "missing": "warning",
    "unreadable": "danger",
}
_CENTRED = Qt.AlignmentFlag.AlignCenter
_MOST_PRETICKED = 12  # more stat blocks than this are a bestiary to pick from


class CandidateModel(QAbstractTableModel):
    """A row for each character that matches the search. Ticks and names outlast a new reading."""

    ticks_changed = Signal()

    def __init__(self, fields: Sequence[Field], parent: QObject) -> None:
        super().__init__(parent)
        self._sheet_fields = fields
        self._fields: list[Field] = []
        self._candidates: dict[_Key, Candidate] = {}
        self._shown: list[_Key] = []
        self._ticked: set[_Key] = set()
        self._new_names: dict[_Key, str] = {}
        self._words: list[str] = []

    def set_candidates(self, candidates: Sequence[Candidate]) -> None:
        """Show what was read. Newcomers start ticked, unless they are a bestiary."""
        is_bestiary = sum(bool(who.needs) for who in candidates) > _MOST_PRETICKED
        found = dict(zip(_keys(candidates), candidates, strict=True))
        newcomers = {key for key in found.keys() - self._candidates.keys() if not is_bestiary}
        self.beginResetModel()
        self._candidates, self._fields = found, _fields_to_show(candidates, self._sheet_fields)
        self._shown = self._matches()
        self.endResetModel()
        self._set_ticks(self._ticked | newcomers)

    def candidate(self, row: int) -> Candidate:
        return self._renamed(self._shown[row])

    def ticked(self) -> list[Candidate]:
        return [self._renamed(key) for key in self._candidates if key in self._ticked]

    def _renamed(self, key: _Key) -> Candidate:
        who = self._candidates[key]
        return replace(who, name=self._new_names[key]) if key in self._new_names else who

    def search(self, text: str) -> None:
        """Show only the characters whose names contain every word of the text."""
        self.beginResetModel()
        self._words = folded(text).split()
        self._shown = self._matches()
        self.endResetModel()

    def _matches(self) -> list[_Key]:
        names = {key: folded(self._renamed(key).name) for key in self._candidates}
        return [key for key, name in names.items() if all(word in name for word in self._words)]

    def tick_shown(self) -> None:
        self._set_ticks(self._ticked.union(self._shown))

    def clear_ticks(self) -> None:
        self._set_ticks(set())

    def toggle(self, row: int) -> None:
        self._set_ticks(self._ticked ^ {self._shown[row]})

    def _set_ticks(self, ticked: set[_Key]) -> None:
        self._ticked = ticked
        if self._shown:
            first, last = self.index(0, 0), self.index(len(self._shown) - 1, 0)
            self.dataChanged.emit(first, last, [_DataRole.CheckStateRole])
        self.ticks_changed.emit()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._shown)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 1 + len(self._fields)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _DataRole.DisplayRole
    ) -> object:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section <= len(self._fields):
            return None
        if role == _DataRole.TextAlignmentRole:
            return _CENTRED if section else Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        if role == _DataRole.DisplayRole:
            field = self._fields[section - 1] if section else Field(id="name")
            return field.key.capitalize() if field.kind == "flag" else field.title
        return None

    def data(self, index: Index, role: int = _DataRole.DisplayRole) -> object:
        if not index.isValid():
            return None
        if index.column():
            return _value_data(self.candidate(index.row()), self._fields[index.column() - 1], role)
        if role == _DataRole.CheckStateRole:
            is_ticked = self._shown[index.row()] in self._ticked
            return Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked
        return _name_data(self.candidate(index.row()), role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        """Let only a click on the box tick, so that a row can be chosen just to read about it."""
        if index.column():
            return super().flags(index)
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable | Qt.ItemFlag.ItemIsEditable

    def setData(self, index: Index, value: object, role: int = _DataRole.EditRole) -> bool:
        if role == _DataRole.CheckStateRole:
            self.toggle(index.row())
            return True
        if role == _DataRole.EditRole and (name := clean_name(str(value))):
            self._new_names[self._shown[index.row()]] = name
            self.dataChanged.emit(index, index)
            return True
        return False


def _keys(candidates: Sequence[Candidate]) -> Iterator[_Key]:
    seen = Counter[tuple[str, str]]()
    for who in candidates:
        yield who.place, who.name, seen[who.place, who.name]
        seen[who.place, who.name] += 1


def _fields_to_show(candidates: Sequence[Candidate], fields: Sequence[Field]) -> list[Field]:
    """Choose the size, the stats that a stat block should have, and whatever anyone has a value for."""
    shown = {"size", *(STAT + key for needs in {who.needs for who in candidates} for key in needs)}
    shown |= {
        key
        for who in candidates
        for key, fact in who.facts.items()
        if fact.note or (fact.value is not None and fact.value is not False)
    }
    return [field for field in fields if field.id in shown and candidates]


def _name_data(who: Candidate, role: int) -> object:
    match role:
        case _DataRole.DisplayRole:
            return shortened(who.name, 40)
        case _DataRole.EditRole:
            return who.name
        case _DataRole.ToolTipRole:
            return plain_tooltip(f"{who.name}\n{who.source}")
        case _DataRole.ForegroundRole if who.is_in_doubt:
            return theme.current().tone("danger")  # the cell itself may be scrolled out of sight
    return None


def _value_data(who: Candidate, field: Field, role: int) -> object:
    if (fact := who.facts.get(field.id, MISSING if field.default else None)) is None:
        return None
    match role:
        case _DataRole.DisplayRole if fact.origin == "missing":
            return f"default {field.choices.get(field.default, field.default)}".strip()
        case _DataRole.DisplayRole:
            text = shortened(" ".join(fact_text(field, fact).split()), 24)
            return f"({text})" if fact.origin == "worked out" else text
        case _DataRole.FontRole if fact.origin == "missing":
            font = QFont()
            font.setItalic(True)
            return font
        case _DataRole.TextAlignmentRole:
            return _CENTRED
        case _DataRole.ForegroundRole:
            return theme.current().tone(_TONES[fact.origin])
        case _DataRole.ToolTipRole:
            return plain_tooltip(": ".join(filter(None, (fact.origin.capitalize(), fact.note))))
    return None
