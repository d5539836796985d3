"""What the application remembers between launches."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal, get_args

from PySide6.QtCore import QByteArray, QObject, QSettings

from core.storage import disk, folders

Scheme = Literal["system", "light", "dark"]
LayoutPart = Literal["window", "columns"]

_SCHEMES: tuple[Scheme, ...] = get_args(Scheme)
_MOST_RECENT = 8
_MOST_COMMANDS = 100


class Settings:
    """Typed access to the settings file. A missing or damaged value reads as its default."""

    def __init__(self, owner: QObject) -> None:
        path = folders.settings()
        # With no file name, the settings last until exit.
        self._store = QSettings("" if disk.is_special(path) else str(path), QSettings.Format.IniFormat, owner)

    def _value(self, key: str) -> object:
        try:
            return self._store.value(key)
        except Exception:  # junk can claim to be any Qt type, and each fails in its own way
            return None

    def _paths(self, key: str) -> list[Path]:
        return [Path(word) for word in self._words(key) if "\0" not in word]

    def _words(self, key: str) -> list[str]:
        found = self._value(key)
        return [
            word for word in (found if isinstance(found, list) else [found]) if isinstance(word, str) and word
        ]

    def _put(self, key: str, words: Iterable[object]) -> None:
        self._store.setValue(key, [str(word) for word in words])

    @property
    def scheme(self) -> Scheme:
        """The colour scheme that the GM chose."""
        stored = self._words("appearance/scheme")[:1]
        return next((scheme for scheme in _SCHEMES if scheme in stored), "system")

    @scheme.setter
    def scheme(self, scheme: Scheme) -> None:
        self._store.setValue("appearance/scheme", scheme)

    @property
    def text_scale(self) -> float:
        """The size of text, as a multiple of the usual."""
        try:
            scale = float(str(self._value("appearance/text-scale")))
        except ValueError:
            return 1.0
        return scale if 0.5 <= scale <= 3 else 1.0

    @text_scale.setter
    def text_scale(self, scale: float) -> None:
        self._store.setValue("appearance/text-scale", scale)

    @property
    def last_game(self) -> str:
        """The id of the game that was last open, if any was."""
        return "".join(self._words("files/last-game")[:1])

    @last_game.setter
    def last_game(self, identifier: str) -> None:
        self._store.setValue("files/last-game", identifier)

    @property
    def recent_files(self) -> list[Path]:
        return self._paths("files/recent")

    def note_recent(self, path: Path) -> None:
        """Put a file first among the recent ones."""
        self._put("files/recent", [*dict.fromkeys((path, *self.recent_files))][:_MOST_RECENT])

    @property
    def left_open(self) -> list[Path]:
        """The files to reopen at the next launch."""
        return self._paths("files/left-open")

    @left_open.setter
    def left_open(self, paths: Iterable[Path]) -> None:
        self._put("files/left-open", paths)
        self._store.sync()

    @property
    def commands(self) -> list[str]:
        return self._words("commands/history")

    def note_command(self, command: str) -> None:
        """Put a command last in the command bar's history."""
        others = (old for old in self.commands if old != command)
        self._put("commands/history", [*others, command][-_MOST_COMMANDS:])

    def layout(self, part: LayoutPart) -> QByteArray:
        """The saved geometry of part of the window. It is empty if there is none."""
        found = self._value(f"layout/{part}")
        return found if isinstance(found, QByteArray) else QByteArray()

    def note_layout(self, part: LayoutPart, state: QByteArray) -> None:
        self._store.setValue(f"layout/{part}", state)
