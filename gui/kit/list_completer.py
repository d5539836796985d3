"""Completion for a line that holds several things, with commas between."""

import re
from collections.abc import Callable, Iterable

from PySide6.QtCore import QStringListModel, Signal
from PySide6.QtWidgets import QCompleter, QLineEdit

_LAST_THING = re.compile(r"(.*,\s*|)(\d+\s+|)(.*)")  # what comes before it, its count, and its name


class ListCompleter(QCompleter):
    """Suggests endings for the last thing on a line. `suggest` gives those that fit what is typed of it."""

    entered = Signal()  # Enter was pressed with the list open and nothing marked, which a dialog never sees

    def __init__(self, line: QLineEdit, suggest: Callable[[str], Iterable[str]]) -> None:
        super().__init__(line)
        self._line, self._suggest = line, suggest
        self._matches = QStringListModel(self)
        self.setModel(self._matches)
        self.setWidget(line)
        self.activated.connect(self._choose)
        line.textEdited.connect(self._show_matches)
        line.returnPressed.connect(self._enter)

    def _parts(self) -> tuple[str, str]:
        found = _LAST_THING.match(self._line.text())
        assert found, "each part may be empty"
        return found[1] + found[2], found[3].strip()

    def _show_matches(self) -> None:
        """Open the list, unless the name is whole, so that it is not in the way of the next click."""
        _, typed = self._parts()
        matches = list(self._suggest(typed)) if typed else []
        self._matches.setStringList([] if typed.casefold() in map(str.casefold, matches) else matches)
        self.complete()

    def _choose(self, name: str) -> None:
        self._line.setText(self._parts()[0] + name)
        self._line.textEdited.emit(self._line.text())

    def _enter(self) -> None:
        if (popup := self.popup()) and popup.isVisible() and not popup.currentIndex().isValid():
            popup.hide()
            self.entered.emit()
