"""The table of the characters that an import found."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from gui.importing.candidate_model import CandidateModel

_NAME_WIDTH = 20  # letters


class CandidateTable(QTableView):
    """Shows the candidates. Space ticks the current one, and F2 or a double click renames it."""

    def __init__(self, model: CandidateModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model
        self.setModel(model)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName("Characters found")
        self.setEditTriggers(QTableView.EditTrigger.DoubleClicked)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setResizeContentsPrecision(20)  # measuring a bestiary would take seconds

    def fit_columns(self) -> None:
        """Give each column the width of its contents, and the names room to be edited."""
        header, letter = self.horizontalHeader(), self.fontMetrics().averageCharWidth()
        self.ensurePolished()
        self.resizeColumnsToContents()
        for section in range(header.count()):
            least = 0 if section else _NAME_WIDTH * letter
            header.resizeSection(section, max(header.sectionSize(section) + letter, least))

    def rename(self) -> None:
        """Open the current row's name for editing."""
        if (name := self.currentIndex().siblingAtColumn(0)).isValid():
            self.setCurrentIndex(name)
            self.edit(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self._model.toggle(self.currentIndex().row())
        elif event.key() == Qt.Key.Key_F2:
            self.rename()
        else:
            super().keyPressEvent(event)
