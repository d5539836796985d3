"""The single-letter shortcuts on a keyboard layout that has no Latin letters, such as Russian or Greek."""

import sys
import unicodedata
from collections.abc import Collection

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

# The letter that each key has on a US keyboard, by the number that the system gives its place.
_ON_MACOS = dict(enumerate("ASDFHGZXCV BQWERYT             OU IP LJ K    NM"))
_ON_LINUX = dict(enumerate("QWERTYUIOP    ASDFGHJKL     ZXCVBNM", start=24))


def _is_of_another_script(text: str) -> bool:
    """Whether the text has a letter that is not Latin.

    Latin layouts, such as Dvorak and AZERTY, move the letters, and must not also get the US ones.
    """
    return any(
        unicodedata.category(sign)[0] in "LM" and "LATIN" not in unicodedata.name(sign, "") for sign in text
    )


def _latin_letter(event: QKeyEvent) -> str:
    """The Latin letter that shares a key with what was typed, if there is one."""
    if sys.platform == "win32":  # which numbers such a key by that letter
        return chr(event.nativeVirtualKey()) if ord("A") <= event.nativeVirtualKey() <= ord("Z") else ""
    if sys.platform == "darwin":
        return _ON_MACOS.get(event.nativeVirtualKey(), "").strip()
    return _ON_LINUX.get(event.nativeScanCode(), "").strip()


class LetterKeys(QObject):
    """Lets a letter of another script stand for the Latin one on its key.

    It takes the key before Qt looks for a shortcut. Qt finds the Latin letter on some systems, and a second
    shortcut for the same key would then make both of them dead.
    """

    def __init__(self, actions: Collection[QAction], window: QWidget) -> None:
        super().__init__(window)
        self._actions = actions
        self._window = window

    def claim(self, event: QKeyEvent) -> bool:
        """Tell whether a key stands for a shortcut, and if so have the coming press trigger it."""
        if claimed := self._action_for(event) is not None:
            (self._window.focusWidget() or self._window).installEventFilter(self)
        return claimed

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            watched.removeEventFilter(self)
            if action := self._action_for(event):
                action.trigger()
                return True
        return False

    def _action_for(self, event: QKeyEvent) -> QAction | None:
        plain = event.modifiers() in (Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier)
        if not (plain and _is_of_another_script(event.text()) and (letter := _latin_letter(event))):
            return None
        keys = QKeySequence(QKeyCombination(event.modifiers(), Qt.Key(ord(letter))))
        return next((each for each in self._actions if each.isEnabled() and keys in each.shortcuts()), None)
