"""The File menu's commands. Each one that replaces the encounter calls `maybe_save` first."""

import re
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from core.model.encounter import Encounter, fresh_seed
from core.model.errors import BadInput
from core.play.edits import Restore
from core.storage.disk import ChangedOutside, SaveFailed
from core.storage.file import EncounterFile
from core.storage.packs import load_packs
from gui.kit.dialogs import ButtonRole, TextDialog, ask
from gui.session.document import Document
from gui.session.operations import Cancelled
from gui.session.settings import Settings

SUFFIXES = (".yaml", ".yml")
_ENCOUNTERS = "Encounters (*.yaml *.yml);;All files (*)"


class FileCommands(QObject):
    """New, Open, Save and Restore, with the questions and error dialogs that go with them."""

    resumed = Signal()  # a file was opened, and the GM may want a recap
    continued = Signal(Encounter)  # a new scene, for a window of its own

    def __init__(self, document: Document, settings: Settings, window: QWidget) -> None:
        super().__init__(window)
        self._document = document
        self._settings = settings
        self._window = window

    def maybe_save(self) -> bool:
        """Offer to save any unsaved work. Returns whether the encounter may now be closed."""
        if self._document.operations.busy:
            return False
        self._finish_typing()
        self._document.storage.compare_with_disk()  # the watcher can be late, and on some drives is silent
        if not self._document.unsaved:
            return True
        question = f"Save the changes to “{self._document.name}”?"
        answers = [("Save", ButtonRole.AcceptRole), ("Discard", ButtonRole.DestructiveRole)]
        answer = ask(self._window, question, "If you discard them, they are gone for good.", answers)
        return answer == "Discard" or (answer == "Save" and self.save())

    def _finish_typing(self) -> None:
        """Make the focused field commit its text, which it does when it loses the focus."""
        if focused := self._window.focusWidget():
            focused.clearFocus()
            focused.setFocus()

    def start(self, encounter: Encounter) -> bool:
        """Open an untitled encounter, with the GM's homebrew gear added. Returns whether it opened."""
        if not self.maybe_save():
            return False
        homebrew = load_packs().gear.get(encounter.ruleset, {})
        self._document.start(replace(encounter, gear={**homebrew, **encounter.gear}))
        return True

    def start_copy(self) -> None:
        """Reopen the encounter untitled and with fresh dice, so that the prepared file can be run again."""
        if self.maybe_save():
            encounter = self._document.encounter
            cast = {key: replace(who, streak=None) for key, who in encounter.characters.items()}
            self._document.start(replace(encounter, seed=fresh_seed(), characters=cast), unsaved=True)

    def continue_in_new_scene(self) -> None:
        """Ask who goes on to a new scene. This one is left as it is."""
        from gui.app.continue_dialog import ContinueDialog

        self._finish_typing()
        dialog = ContinueDialog(self._document, self._window)
        dialog.chosen.connect(self.continued)
        dialog.open()

    def _folder(self) -> Path:
        known = self._document.path or next(iter(self._settings.recent_files), None)
        return known.parent if known else Path.home()

    def choose_and_open(self) -> None:
        """Ask for a file, and open it in this window."""
        if name := QFileDialog.getOpenFileName(self._window, "Open", str(self._folder()), _ENCOUNTERS)[0]:
            self.open(Path(name))

    def open(self, path: Path) -> bool:
        """Open a file in this window, or say why it cannot be read. Returns whether it opened."""
        file = EncounterFile(path)
        try:
            # Before the question, so that nothing is given up for a file that will not open.
            encounter = self._load(file)
            if not self.maybe_save():
                return False
            # The answer may have been to save over this very file.
            self._document.start(self._load(file) if file.changed_outside() else encounter, file)
        except Cancelled:
            return False
        except BadInput as error:
            self._report_unreadable(file, error)
            return False
        self._settings.note_recent(file.path)
        self.resumed.emit()
        return True

    def _load(self, file: EncounterFile) -> Encounter:
        return self._document.operations.run(f"Opening {file.path.name}", file.load)

    def _report_unreadable(self, file: EncounterFile, error: BadInput) -> None:
        summary = f"{file.path.name} cannot be opened. It has not been changed."
        dialog = TextDialog(self._window, "Cannot open", summary, str(error))
        if file.backups():
            dialog.add_button("Earlier saves…", lambda: self._offer_backups(file))
        dialog.open()

    def save(self) -> bool:
        """Save, asking for a name if there is none yet. Returns whether it was saved."""
        return self._save(None) if self._document.path else self.save_as()

    def save_as(self) -> bool:
        """Ask for a name and save under it. Returns whether it was saved."""
        stem = re.sub(r"[^\w ,'-]+", "", self._document.name).strip()[:60] or "Encounter"
        suggestion = self._document.path or self._folder() / f"{stem}.yaml"
        name = QFileDialog.getSaveFileName(self._window, "Save as", str(suggestion), _ENCOUNTERS)[0]
        if not name:
            return False
        path = Path(name if Path(name).suffix else f"{name}.yaml")
        # The file dialog has asked about replacing the name as typed, but not one that gained its suffix.
        return self._save(path, overwrite=path == Path(name))

    def _save(self, path: Path | None, *, overwrite: bool = False) -> bool:
        self._finish_typing()
        try:
            self._document.storage.save(path, overwrite=overwrite)
        except Cancelled:
            return False
        except ChangedOutside as error:
            answers = [("Save as…", ButtonRole.AcceptRole), ("Overwrite", ButtonRole.DestructiveRole)]
            answer = ask(
                self._window, str(error), "If you overwrite it, it is kept among the earlier saves.", answers
            )
            if answer == "Overwrite":
                return self._save(path, overwrite=True)
            return answer is not None and self.save_as()
        except SaveFailed as error:
            summary = "The encounter was not saved. It is still open, and the file is as it was."
            TextDialog(self._window, "Cannot save", summary, str(error)).open()
            return False
        assert self._document.path
        self._settings.note_recent(self._document.path)
        return True

    def reload(self) -> None:
        """Load the file again, or say why it cannot be read."""
        assert self._document.storage.file
        try:
            self._document.storage.reload()
        except Cancelled:
            pass
        except BadInput as error:
            self._report_unreadable(self._document.storage.file, error)

    def restore_backup(self) -> None:
        """Let the GM choose one of this file's backups, and restore it as an undo step."""
        if self._document.storage.file:
            self._offer_backups(self._document.storage.file)

    def _offer_backups(self, file: EncounterFile) -> None:
        from gui.app.backups_dialog import BackupsDialog

        if not (backups := file.backups()):
            self._document.refused.emit("This file has no earlier saves yet. One is kept each time you save.")
            return
        dialog = BackupsDialog(backups, self._document.operations, self._window)
        dialog.chosen.connect(lambda encounter: self._restore(file, encounter))
        dialog.open()

    def _restore(self, file: EncounterFile, encounter: Encounter) -> None:
        if file is self._document.storage.file:
            self._document.do(Restore(encounter=encounter, label="Restore an earlier save"))
        elif self.maybe_save():
            self._document.start(encounter, file, unsaved=True)
