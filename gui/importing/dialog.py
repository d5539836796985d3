"""Importing characters: the preview to pick from, or the reason why there is none."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from core.importers.adding import adding
from core.importers.explaining import origin_lines, unreadable_lines
from core.importers.facts import ColumnKey, Meanings
from core.importers.preview import Preview, preview_files, preview_text
from core.importers.tables.headings import Headings
from core.model.encounter import LARGEST_CAST
from core.model.progress import Progress
from core.play.verbs.roster import sheet_fields
from core.rules.fields import Field
from gui.importing.candidate_model import CandidateModel
from gui.importing.candidate_table import CandidateTable
from gui.importing.column_strip import ColumnStrip
from gui.kit.text import button, heading, label, shortened
from gui.session.document import Document

Reader = Callable[[Meanings, Progress], Preview]

_MOST_LINES = 10
_MOST_UNREAD = 500  # that are listed; the table marks them all
_FOR_ALL = ("role", "body")
_NOBODY_YET = "Nobody can be read yet. Say above what the columns hold, with one of them as Name."
_LEGEND = "Plain values were read, (brackets) mark those worked out, and a default stands in for the rest."


def import_paths(
    document: Document, paths: Iterable[Path], parent: QWidget | None, *, hidden: bool = False
) -> QDialog | None:
    """Read files, and open a dialog of the characters in them. None if the reading is cancelled."""
    return _open(document, partial(preview_files, document.encounter, list(paths)), parent, hidden=hidden)


def import_text(
    document: Document, text: str, parent: QWidget | None, *, hidden: bool = False
) -> QDialog | None:
    """Read pasted text, and open a dialog of the characters in it. None if the reading is cancelled."""
    return _open(document, partial(preview_text, document.encounter, text), parent, hidden=hidden)


def _read(document: Document, read: Reader, meanings: Meanings) -> Preview | None:
    return document.run_operation("Reading the characters", partial(read, meanings))


def _open(document: Document, read: Reader, parent: QWidget | None, *, hidden: bool) -> QDialog | None:
    """Read, then open the preview, or a message if there is nothing to pick from or to mend."""
    if (preview := _read(document, read, {})) is None:
        return None
    dialog = (
        ImportDialog(document, read, preview, parent, hidden=hidden)
        if preview.candidates or preview.columns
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

    def __init__(
        self, document: Document, read: Reader, preview: Preview, parent: QWidget | None, *, hidden: bool
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import characters")
        self._document, self._reader, self._preview = document, read, preview
        self._fields = sheet_fields(document.encounter)
        self._meanings: dict[ColumnKey, str] = {}
        self.model = CandidateModel(self._fields, self)
        self.columns = ColumnStrip(preview.columns, Headings(document.encounter).meanings.values(), self)
        self.search = QLineEdit()
        self.search.setPlaceholderText("Search by name")
        self.search.setAccessibleName("Search by name")
        self.table = CandidateTable(self.model, self)
        self.notes = self._make_notes("How the values were found")
        self.remarks = self._make_notes("Left out")
        self._remarks_heading = heading(self.remarks.accessibleName())
        self.choices = {field.id: self._make_choice(field) for field in self._fields if field.id in _FOR_ALL}
        self.hidden = QCheckBox("Hidden from the players")
        self.hidden.setChecked(hidden)
        self._count = label(style="muted")
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.confirm = self._buttons.addButton("Import", QDialogButtonBox.ButtonRole.AcceptRole)
        self._lay_out()

        self.columns.meaning_chosen.connect(self._read_again)
        self.search.textChanged.connect(self._search)
        to_results = QShortcut(QKeySequence("Down"), self.search, context=Qt.ShortcutContext.WidgetShortcut)
        to_results.activated.connect(self.table.setFocus)
        self.table.selectionModel().currentRowChanged.connect(self._describe)
        self.model.dataChanged.connect(self._describe)
        self.model.ticks_changed.connect(self._count_ticks)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        self._show(preview)
        wanted = max(self.table.horizontalHeader().length(), self.columns.content_width()) + 40
        self.resize(max(820, min(wanted, 1300)), 660 if preview.columns else 600)
        self.confirm.setDefault(True)
        self.search.setFocus()

    def _show(self, preview: Preview) -> None:
        self._preview = preview
        self.columns.show_meanings(preview.columns)
        self.model.set_candidates(preview.candidates)
        self.table.fit_columns()
        unreadable = islice(unreadable_lines(preview.candidates, self._fields), _MOST_UNREAD)
        self.remarks.setPlainText("\n".join((*preview.failures, *unreadable, *preview.remarks)))
        for widget in (self._remarks_heading, self.remarks):
            widget.setVisible(not self.remarks.document().isEmpty())
        for key, choice in self.choices.items():
            is_given = any(key in who.facts and who.facts[key].value for who in preview.candidates)
            if is_given and choice.itemData(0):
                choice.insertItem(0, "As in the file", "")
                choice.setCurrentIndex(0)
        self._search(self.search.text())

    def _read_again(self, key: ColumnKey, meaning: str) -> None:
        """Read the source with what the GM has said of one more column. Cancelling takes that back."""
        meanings = {other: held for other, held in self._meanings.items() if other != key} | {key: meaning}
        if preview := _read(self._document, self._reader, meanings):
            self._meanings = meanings
        self._show(preview or self._preview)

    def _make_notes(self, title: str) -> QPlainTextEdit:
        notes = QPlainTextEdit()
        notes.setReadOnly(True)
        notes.setAccessibleName(title)
        notes.setFixedHeight(self.fontMetrics().lineSpacing() * 5 + 22)
        return notes

    def _make_choice(self, field: Field) -> QComboBox:
        choice = QComboBox()
        choice.setAccessibleName(field.title)
        choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        for word, text in field.choices.items():
            choice.addItem(text, word)
        return choice

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        top.addWidget(self.search, 1)
        top.addWidget(self._count)
        top.addWidget(button("Rename", self.table.rename))
        top.addWidget(button("Tick all shown", self.model.tick_shown))
        top.addWidget(button("Clear ticks", self.model.clear_ticks))
        below = QGridLayout()
        below.addWidget(heading(self.notes.accessibleName()), 0, 0)
        below.addWidget(self.notes, 1, 0)
        below.addWidget(self._remarks_heading, 0, 1)
        below.addWidget(self.remarks, 1, 1)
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
        if self.columns.boxes:
            layout.addWidget(heading("What each column holds"))
        layout.addWidget(self.columns)
        self.columns.setVisible(bool(self.columns.boxes))
        layout.addLayout(top)
        layout.addWidget(self.table, 1)
        layout.addWidget(label(_LEGEND, "small", wrap=True))
        layout.addLayout(below)
        layout.addLayout(foot)

    def _search(self, text: str) -> None:
        self.model.search(text)
        self.table.setCurrentIndex(self.model.index(0, 0))
        self._describe()
        self._count_ticks()

    def _describe(self) -> None:
        lines = ["No name matches the search." if self._preview.candidates else _NOBODY_YET]
        if (index := self.table.currentIndex()).isValid():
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
