"""The bill of gear, as a small table."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from core.forecast.bill import Bill
from gui.kit.text import ElidedLabel, StyleClass, heading, label


class BillPanel(QWidget):
    """Lists the gear in use and what it costs."""

    def __init__(self) -> None:
        super().__init__()
        self._bill: Bill | None = None
        self._table = QWidget()
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addWidget(self._table)

    def show_bill(self, bill: Bill) -> None:
        """Rebuild the table, if the bill differs."""
        if bill == self._bill:
            return
        self._bill, old, self._table = bill, self._table, QWidget()
        grid = QGridLayout(self._table)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(24)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(0, 1)
        grid.addWidget(heading("Bill of gear"), 0, 0)
        rows = bill.table() if bill.lines else []
        for row, (name, *figures) in enumerate(rows):
            style: StyleClass = "small" if row == 0 else "" if row < len(rows) - 1 else "muted"
            if row:
                grid.addWidget(ElidedLabel(name, style), row, 0)
            for column, figure in enumerate(figures, 1):
                grid.addWidget(label(figure, style), row, column, Qt.AlignmentFlag.AlignRight)
        if not rows:
            grid.addWidget(
                label(
                    "Nobody wears anything yet. What you bind them with is counted here.", "muted", wrap=True
                )
            )
        self._column.replaceWidget(old, self._table)
        old.hide()
        old.deleteLater()
