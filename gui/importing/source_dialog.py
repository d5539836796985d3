"""The first step of an import: text to paste, or files to choose."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QHBoxLayout,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from gui.importing.dialog import ImportDialog, import_paths, import_text
from gui.kit.text import button, key_name, label
from gui.session.document import Document

_KINDS = "Characters (*.csv *.tsv *.xlsx *.xls *.ods *.json *.db *.txt *.md *.yaml *.yml);;All files (*)"
_FILES = "A file can also be a workbook, or come from Foundry, Open5e, Improved Initiative or Obsidian."


class _PasteBox(QPlainTextEdit):
    """Takes text. Files that are pasted or dropped on it are passed on, and not spelled out as addresses."""

    files_given = Signal(list)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if source.hasUrls() and all(url.isLocalFile() for url in source.urls()):
            self.files_given.emit([Path(url.toLocalFile()) for url in source.urls()])
        else:
            super().insertFromMimeData(source)


class SourceDialog(QDialog):
    """Stays open under the preview, so that text which was refused or misread can be mended."""

    def __init__(self, document: Document, parent: QWidget, *, hidden: bool) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Import characters")
        self._document, self._hidden = document, hidden
        self.text = _PasteBox()
        self.text.setAccessibleName("Text to import")
        self.text.setPlaceholderText("One or more stat blocks, or a spreadsheet's rows with their headings")
        self.text.setTabChangesFocus(True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._preview = buttons.addButton("Preview", QDialogButtonBox.ButtonRole.AcceptRole)
        self._preview.setToolTip(key_name("Ctrl+Return"))
        self._preview.setEnabled(False)
        self._lay_out(buttons)

        self.text.textChanged.connect(self._allow_preview)
        # Queued, so that the application that a file was dragged from is not kept waiting.
        self.text.files_given.connect(self._read_files, Qt.ConnectionType.QueuedConnection)
        buttons.accepted.connect(self._read_text)
        buttons.rejected.connect(self.reject)
        for keys in (QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")):
            QShortcut(keys, self).activated.connect(self._preview.click)
        QShortcut(QKeySequence.StandardKey.Open, self).activated.connect(self._choose_files)
        self._preview.setDefault(True)
        self.text.setFocus()

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        choose = button("Choose files…", self._choose_files)
        choose.setToolTip(key_name("Ctrl+O"))
        foot = QHBoxLayout()
        foot.addWidget(button("Paste", self._paste))
        foot.addWidget(choose)
        foot.addStretch()
        foot.addWidget(buttons)
        layout = QVBoxLayout(self)
        layout.setSpacing(8)
        layout.addWidget(label("Paste a stat block or a roster, or choose files", "strong"))
        layout.addWidget(self.text, 1)
        layout.addWidget(label(_FILES, "small", wrap=True))
        layout.addLayout(foot)
        line = self.fontMetrics().height()
        self.resize(38 * line, 26 * line)

    def _allow_preview(self) -> None:
        self._preview.setEnabled(not self.text.document().isEmpty())

    def _paste(self) -> None:
        """Paste below what is there, so that stat blocks can be gathered one after another."""
        if not self.text.document().isEmpty():
            self.text.appendPlainText("")
            self.text.moveCursor(QTextCursor.MoveOperation.End)
        self.text.paste()

    def _choose_files(self) -> None:
        if names := QFileDialog.getOpenFileNames(self, "Import characters", "", _KINDS)[0]:
            self._read_files([Path(name) for name in names])

    def _read_files(self, paths: Sequence[Path]) -> None:
        self._close_after(import_paths(self._document, paths, self, hidden=self._hidden))

    def _read_text(self) -> None:
        self._close_after(import_text(self._document, self.text.toPlainText(), self, hidden=self._hidden))

    def _close_after(self, dialog: QDialog | None) -> None:
        if isinstance(dialog, ImportDialog):
            dialog.accepted.connect(self.accept)
