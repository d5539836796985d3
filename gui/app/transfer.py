"""Moving characters in and out through the clipboard, imports and dropped files."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QObject, QStringListModel
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from core.model.action import Action
from core.play.edits import AddCharacters
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from core.views.log.lines import log_text
from gui.app.file_commands import SUFFIXES, FileCommands
from gui.kit.notice import Notice
from gui.session.document import Document
from gui.session.selection import Selection

_ENCOUNTER = "application/x-gaoler-encounter"
_CHOSEN = "application/x-gaoler-selection"


class CharacterTransfer(QObject):
    """Copies, pastes and imports characters. They arrive hidden while the players are watching."""

    def __init__(
        self,
        document: Document,
        selection: Selection,
        files: FileCommands,
        banner: Notice,
        players_watching: Callable[[], bool],
        window: QWidget,
    ) -> None:
        super().__init__(window)
        self._document = document
        self._selection = selection
        self._files = files
        self._banner = banner
        self._players_watching = players_watching
        self._window = window

    def copy(self) -> None:
        """Copy the selected characters. The whole cast goes too, since a captive refers to others."""
        encounter, data = self._document.encounter, _blank_data()
        bare = replace(encounter, log=(), departed={}, prompts=(), events=())
        text = self._document.run_operation(
            "Copying", lambda progress: write_encounter(bare, progress=progress)
        )
        if text is None:
            return
        data.setData(_ENCOUNTER, text.encode())
        data.setData(_CHOSEN, "\n".join(self._selection.ids).encode())
        data.setText("\n".join(encounter.characters[key].name for key in self._selection.ids))
        QGuiApplication.clipboard().setMimeData(data)

    def copy_log(self) -> None:
        """Copy the whole log as text."""
        QGuiApplication.clipboard().setText(log_text(self._document.encounter))

    def paste(self) -> None:
        """Paste copied characters, or offer to import the files or text on the clipboard."""
        data = QGuiApplication.clipboard().mimeData()
        if data and data.hasFormat(_ENCOUNTER):
            self._paste_characters(
                *(bytes(data.data(kind).data()).decode() for kind in (_ENCOUNTER, _CHOSEN))
            )
        elif data and (paths := local_files(data)):
            self._import(paths)
        elif data and data.text().strip():
            from gui.importing.dialog import import_text

            import_text(self._document, data.text(), self._window, hidden=self._players_watching())
        else:
            self._document.refused.emit(
                "There is nothing to paste. Copy characters, a stat block, or rows of a spreadsheet."
            )

    def _paste_characters(self, text: str, chosen: str) -> None:
        source = self._document.run_operation("Pasting", partial(read_encounter, text, None))
        if source is None:
            return
        ids = tuple(chosen.split("\n"))
        others = [key for key in ids if not (source.characters[key].hidden or source.characters[key].player)]
        withheld = set(others) if self._players_watching() else set()
        cast = {
            key: replace(who, hidden=who.hidden or key in withheld) for key, who in source.characters.items()
        }
        pasting = AddCharacters(source=replace(source, characters=cast), only=ids, label="Paste characters")
        if self._document.do(pasting) and withheld:
            arrivals = tuple(self._document.encounter.characters)[-len(ids) :]
            self._offer_to_show(tuple(new for old, new in zip(ids, arrivals, strict=True) if old in withheld))

    def _offer_to_show(self, ids: tuple[str, ...]) -> None:
        show = partial(self._document.do, Action(verb="set", targets=ids, args={"hidden": False}))
        self._banner.show_message(
            "Pasted, and hidden from the players",
            ["The Sheet tab can show them later."],
            [("Show them now", show)],
        )

    def choose_and_import(self) -> None:
        """Ask for text or files, and offer to import the characters in them."""
        from gui.importing.source_dialog import SourceDialog

        SourceDialog(self._document, self._window, hidden=self._players_watching()).open()

    def take_dropped(self, paths: Sequence[Path]) -> None:
        """Open a dropped encounter, or offer to import any other files into the open one."""
        if paths[0].suffix.lower() in SUFFIXES or not self._document.is_open:
            self._files.open(paths[0])
        else:
            self._import(paths)

    def _import(self, paths: Sequence[Path]) -> None:
        from gui.importing.dialog import import_paths

        import_paths(self._document, paths, self._window, hidden=self._players_watching())


def _blank_data() -> QMimeData:
    """Empty MIME data that Qt made. One made in Python crashes if the clipboard outlives the interpreter."""
    model = QStringListModel([""])
    data = model.mimeData([model.index(0)])
    data.clear()
    return data


def local_files(data: QMimeData) -> list[Path]:
    """List the files on this computer that a drop or the clipboard names."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
