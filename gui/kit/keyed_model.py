"""A list model that compares old and new by key, so that views keep their selection and scroll."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractListModel, QItemSelection, QModelIndex, QPersistentModelIndex, Qt

from gui.kit.text import plain_tooltip

KeyT = TypeVar("KeyT", bound=Hashable)
RowT = TypeVar("RowT")
Index = QModelIndex | QPersistentModelIndex

ROOT = QModelIndex()
_MOST_COMPARED = 40  # more rows than a view shows at once
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole)


class KeyedModel(QAbstractListModel, Generic[KeyT, RowT]):
    """A list of keys whose rows are described only when a view asks, so only those on screen cost time."""

    def __init__(self) -> None:
        super().__init__()
        self.keys: list[KeyT] = []
        self._describe: Callable[[KeyT], RowT]  # comes with the keys
        self._described: dict[KeyT, RowT] = {}

    @abstractmethod
    def text(self, row: RowT) -> str:
        """The row as plain words, for screen readers and tooltips."""

    def row(self, index: Index) -> RowT:
        """The description of a row, which is kept until the next `show_keys`."""
        key = self.keys[index.row()]
        if key not in self._described:
            self._described[key] = self._describe(key)
        return self._described[key]

    def identifier(self, index: Index) -> str:
        """The key of a row, if that is a character's id. It is empty for a heading."""
        key = self.keys[index.row()] if index.isValid() else ""
        return key if isinstance(key, str) else ""

    def selection_of(self, keys: Iterable[KeyT]) -> QItemSelection:
        """The rows that have these keys, with each run of neighbours as one range."""
        wanted, selection = set(keys), QItemSelection()
        for first, last in _runs([row for row, key in enumerate(self.keys) if key in wanted]):
            selection.select(self.index(first), self.index(last))
        return selection

    def identifiers_in(self, selection: QItemSelection) -> list[str]:
        """The ids of the characters in some selected rows, from the top down."""
        spans = map(selection.at, range(selection.count()))
        rows = sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})
        return [key for row in rows if isinstance(key := self.keys[row], str)]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role not in _TEXT_ROLES or not index.isValid():
            return None
        text = self.text(self.row(index))
        return plain_tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text

    def show_keys(self, keys: Sequence[KeyT], describe: Callable[[KeyT], RowT]) -> None:
        """Bring the rows to these keys, and signal just those whose description has changed.

        Each `describe` is asked only for the keys that came with it.
        """
        if keys != self.keys:
            self._remove_all_but(set(keys))  # a view may ask for a row even as it is removed
        self._describe = describe
        if keys != self.keys:
            self._reorder(keys)
            self._insert_missing(keys)
        before, self._described = self._described, {}
        if len(before) > _MOST_COMPARED and self.keys:
            self.dataChanged.emit(self.index(0), self.index(len(self.keys) - 1))
            return
        for key, old in before.items():
            self._described[key] = describe(key)
            if self._described[key] != old:
                index = self.index(self.keys.index(key))
                self.dataChanged.emit(index, index)

    def _remove_all_but(self, kept: set[KeyT]) -> None:
        for first, last in reversed(_runs([row for row, key in enumerate(self.keys) if key not in kept])):
            self.beginRemoveRows(ROOT, first, last)
            del self.keys[first : last + 1]
            self.endRemoveRows()
        self._described = {key: row for key, row in self._described.items() if key in kept}

    def _reorder(self, keys: Sequence[KeyT]) -> None:
        present = set(self.keys)
        order = [key for key in keys if key in present]
        if order == self.keys:
            return
        self.layoutAboutToBeChanged.emit()
        rows, held = {key: row for row, key in enumerate(order)}, self.persistentIndexList()
        moved = [rows[self.keys[index.row()]] for index in held]
        self.keys = order
        self.changePersistentIndexList(held, [self.index(row) for row in moved])
        self.layoutChanged.emit()

    def _insert_missing(self, keys: Sequence[KeyT]) -> None:
        present = set(self.keys)
        for first, last in _runs([row for row, key in enumerate(keys) if key not in present]):
            self.beginInsertRows(ROOT, first, last)
            self.keys[first:first] = keys[first : last + 1]
            self.endInsertRows()


def _runs(rows: list[int]) -> list[tuple[int, int]]:
    """The first and last of each run of consecutive rows."""
    groups = ([row for _, row in run] for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]))
    return [(run[0], run[-1]) for run in groups]
