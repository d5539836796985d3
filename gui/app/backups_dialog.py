"""Choosing one of a file's backups, which the GM knows as its earlier saves."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialogButtonBox, QListWidget, QVBoxLayout, QWidget

from core.model.encounter import Encounter
from core.model.errors import GaolerError
from core.storage.backups import Backup
from core.views.log.lines import recap
from gui.kit.dialogs import Dialog
from gui.kit.text import label
from gui.session.operations import Cancelled, Operations


class BackupsDialog(Dialog):
    """Lists a file's backups with a recap of each, and signals the encounter in the chosen one."""

    chosen = Signal(Encounter)

    def __init__(self, backups: Sequence[Backup], operations: Operations, parent: QWidget) -> None:
        super().__init__("Earlier saves", parent)
        self._backups = backups
        self._operations = operations
        self._loaded: Encounter | None = None
        self.list = QListWidget()
        self.list.setAccessibleName("Earlier saves")
        self.list.addItems([f"{backup.when:%a %d %b %Y, %H:%M:%S}" for backup in backups])
        self.preview = label(style="muted", wrap=True)
        self.preview.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        buttons = self.button_box(QDialogButtonBox.StandardButton.Cancel)
        self.restore = buttons.addButton("Restore", QDialogButtonBox.ButtonRole.AcceptRole)
        self.restore.setDefault(True)
        layout = QVBoxLayout(self)
        layout.addWidget(
            label("Restoring changes the window only. The file stays as it is until you save.", wrap=True)
        )
        layout.addWidget(self.list)
        layout.addWidget(self.preview)
        layout.addWidget(buttons)
        self.resize(30 * self.fontMetrics().height(), 400)
        self.list.currentRowChanged.connect(self._load)
        buttons.accepted.connect(self._choose)
        self.list.setCurrentRow(0)

    def _load(self, row: int) -> None:
        try:
            self._loaded = self._operations.run("Reading the earlier save", self._backups[row].load)
            self.preview.setText(recap(self._loaded))
        except Cancelled:
            self._loaded = None
            self.preview.setText("It was not read.")
        except GaolerError as error:
            self._loaded = None
            self.preview.setText(str(error).partition("\n")[0])
        self.restore.setEnabled(self._loaded is not None)

    def _choose(self) -> None:
        self.accept()
        self.chosen.emit(self._loaded)
