"""Importing characters: the preview to pick from, or the reason why there is none."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from core.importers import Preview, adding, origin_lines, preview_files, preview_text, unreadable_lines
from core.model.encounter import LARGEST_CAST
from core.model.progress import Progress
from core.play.verbs.roster import sheet_fields
from core.rules.fields import Field
from gui.importing.candidate_model import CandidateModel
from gui.kit.text import button, heading, label, shortened
from gui.session.document import Document

_MOST_PRETICKED = 12  # more stat blocks than this are a bestiary to pick from
_MOST_LINES = 10
_MOST_UNREAD = 500  # that are listed; the table marks them all
_FOR_ALL = ("role", "body")
_LEGEND = (
    "Plain values were read. (Brackets) mark those worked out. Missing or unreadable ones take the default."
)


def import_paths(
    document: Document, paths: Iterable[Path], parent: QWidget | None, *, hidden: bool = False
) -> QDialog | None:
    """Read files, and open a dialog of the characters in them. None if the reading is cancelled."""
    return _open(document, partial(preview_files, document.encounter, paths), parent, hidden=hidden)


def import_text(
    document: Document, text: str, parent: QWidget | None, *, hidden: bool = False
) -> QDialog | None:
    """Read pasted text, and open a dialog of the characters in it. None if the reading is cancelled."""
    return _open(document, partial(preview_text, document.encounter, text, ""), parent, hidden=hidden)


def _open(
    document: Document, read: Callable[[Progress], Preview], parent: QWidget | None, *, hidden: bool
) -> QDialog | None:
    """Read, then open the preview, or a message if nobody was found. None if the reading is cancelled."""
    if (preview := document.run_operation("Reading the characters", read)) is None:
        return None
    dialog = (
        ImportDialog(document, preview, parent, hidden=hidden)
        if preview.candidates
        else _refusal(preview, parent)
    )
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
    return dialog


def _refusal(preview: Preview, parent: QWidget | None) -> QMessageBox:
    lines = [shortened(line, 300) for line in preview.failures[:_MOST_LINES]]
    box = QMessageBox(parent)
    box.setWindowTitle("Import")
    box.setIcon(QMessageBox.Icon.Warning)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText("\n".join(("Nothing was imported.\n", *lines)))
    if len(preview.failures) > _MOST_LINES:
        box.setDetailedText("\n".join(preview.failures))
    return box


class ImportDialog(QDialog):
    """Previews the characters that were found, and adds the ticked ones as one undo step."""

    def __init__(self, document: Document, preview: Preview, parent: QWidget | None, *, hidden: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import characters")
        self._document, self._preview = document, preview
        self._fields = sheet_fields(document.encounter)
        self.model = CandidateModel(preview.candidates, self._fields, self)
        self.search = QLineEdit()
        self.search.setPlaceholderText("Search by name")
        self.search.setAccessibleName("Search by name")
        self.table = self._make_table()
        self.notes = self._make_notes("How the values were found")
        self.remarks = self._make_notes("Left out")
        unread = islice(unreadable_lines(preview.candidates, self._fields), _MOST_UNREAD)
        self.remarks.setPlainText("\n".join((*preview.failures, *unread, *preview.remarks)))
        self.choices = {field.id: self._make_choice(field) for field in self._fields if field.id in _FOR_ALL}
        self.hidden = QCheckBox("Hidden from the players")
        self.hidden.setChecked(hidden)
        self._count = label(style="muted")
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.confirm = self._buttons.addButton("Import", QDialogButtonBox.ButtonRole.AcceptRole)
        self._lay_out()

        self.search.textChanged.connect(self._search)
        self.search.installEventFilter(self)
        self.table.installEventFilter(self)
        self.table.selectionModel().currentRowChanged.connect(self._describe)
        self.model.ticks_changed.connect(self._count_ticks)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        if sum(bool(who.needs) for who in preview.candidates) <= _MOST_PRETICKED:
            self.model.tick_shown()
        self._search("")
        self.confirm.setDefault(True)
        self.search.setFocus()

    def _make_table(self) -> QTableView:
        table = QTableView()
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.setTabKeyNavigation(False)
        table.setAccessibleName("Characters found")
        table.setModel(self.model)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        table.verticalHeader().hide()
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = table.horizontalHeader()
        header.setHighlightSections(False)
        header.setResizeContentsPrecision(20)  # measuring a whole bestiary would take seconds
        table.ensurePolished()
        table.resizeColumnsToContents()
        letter = self.fontMetrics().averageCharWidth()
        for section in range(header.count()):
            header.resizeSection(
                section, max(header.sectionSize(section) + letter, 0 if section else 20 * letter)
            )
        self.resize(max(760, min(header.length() + 40, 1300)), 600)
        header.setStretchLastSection(True)
        return table

    def _make_notes(self, title: str) -> QPlainTextEdit:
        notes = QPlainTextEdit()
        notes.setReadOnly(True)
        notes.setAccessibleName(title)
        notes.setFixedHeight(self.fontMetrics().lineSpacing() * 5 + 22)
        return notes

    def _make_choice(self, field: Field) -> QComboBox:
        choice = QComboBox()
        choice.setAccessibleName(field.title)
        if any(field.id in who.facts and who.facts[field.id].value for who in self._preview.candidates):
            choice.addItem("As in the file", "")
        for word, text in field.choices.items():
            choice.addItem(text, word)
        return choice

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        top.addWidget(self.search, 1)
        top.addWidget(self._count)
        top.addWidget(button("Tick all shown", self.model.tick_shown))
        top.addWidget(button("Clear ticks", self.model.clear_ticks))
        below = QGridLayout()
        for column, notes in enumerate((self.notes, self.remarks)):
            if notes is self.notes or notes.toPlainText():
                below.addWidget(heading(notes.accessibleName()), 0, column)
                below.addWidget(notes, 1, column)
        foot = QHBoxLayout()
        for choice in self.choices.values():
            foot.addWidget(label(choice.accessibleName()))
            foot.addWidget(choice)
            foot.addSpacing(8)
        foot.addWidget(self.hidden)
        foot.addStretch()
        foot.addWidget(self._buttons)
        layout = QVBoxLayout(self)
        layout.setSpacing(8)
        layout.addLayout(top)
        layout.addWidget(self.table, 1)
        layout.addWidget(label(_LEGEND, "small", wrap=True))
        layout.addLayout(below)
        layout.addLayout(foot)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Let Down move from the search to its results, and Space tick a result."""
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if watched is self.search and event.key() == Qt.Key.Key_Down:
                self.table.setFocus()
                return True
            if watched is self.table and event.key() == Qt.Key.Key_Space:
                self._toggle(self.table.currentIndex())
                return True
        return super().eventFilter(watched, event)

    def _toggle(self, index: QModelIndex) -> None:
        if index.isValid():
            self.model.toggle(index.row())

    def _search(self, text: str) -> None:
        self.model.search(text)
        self.table.setCurrentIndex(self.model.index(0, 0))
        self._describe(self.table.currentIndex())
        self._count_ticks()

    def _describe(self, index: QModelIndex) -> None:
        lines = ["No name matches the search."]
        if index.isValid():
            who = self.model.candidate(index.row())
            title = " · ".join(filter(None, (who.name, who.source, who.place)))
            lines = [title, *unreadable_lines([who], self._fields), *origin_lines(who, self._fields)]
        self.notes.setPlainText("\n".join(lines))

    def _count_ticks(self) -> None:
        ticked, room = len(self.model.ticked()), LARGEST_CAST - len(self._document.encounter.characters)
        shown = f"{self.model.rowCount():,} of {len(self._preview.candidates):,} shown"
        self._count.setText(shown if ticked <= room else f"The cast has room for only {room:,} more")
        self.confirm.setText(f"Import {ticked:,}" if ticked else "Import")
        self.confirm.setEnabled(0 < ticked <= room)

    def accept(self) -> None:
        for_all = {key: box.currentData() for key, box in self.choices.items() if box.currentData()}
        if self.hidden.isChecked():
            for_all["hidden"] = True
        if self._document.do(adding(self._document.encounter, self.model.ticked(), for_all)):
            super().accept()
