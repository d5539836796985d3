"""The penalties of the selected characters, a row each."""

from textwrap import wrap

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from core.views.comparison import Comparison
from gui.kit.keyed_model import ROOT, Index
from gui.kit.text import plain_tooltip, shortened


class ComparisonModel(QAbstractTableModel):
    """A table model over the core's `Comparison`."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._table = Comparison()

    def show(self, table: Comparison) -> None:
        """Show a table, resetting the model only if its shape has changed."""
        old = self._table
        if (table.columns, len(table.rows)) != (old.columns, len(old.rows)):
            self.beginResetModel()
            self._table = table
            self.endResetModel()
        elif table != old:
            self._table = table
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._table.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._table.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if not index.isValid():
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            text = self._table.rows[index.row()][index.column()]
            return text if index.column() else shortened(text, 22)
        return (
            plain_tooltip(self._table.tips[index.row()][index.column()])
            if role == Qt.ItemDataRole.ToolTipRole
            else None
        )

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> object:
        if orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole:
            return "\n".join(wrap(self._table.columns[section], 8)) if section < self.columnCount() else None
        return None
