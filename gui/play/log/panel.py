"""The log with its heading, its filter and its box for a note."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QMenu, QWidget

from core.model.action import Action
from core.model.encounter import Character
from core.views.log.rows import KINDS, LogFilter
from gui.kit.containers import flush_column
from gui.kit.marks import MarkedButton
from gui.kit.menus import add_item, add_note, below, new_menu, pop_up
from gui.kit.text import ElidedLabel, heading
from gui.play.log.view import LogView
from gui.session.document import Document
from gui.session.selection import Selection

_MOST_UNFILTERED = 6  # lines of a log that is read at a glance
_MOST_LISTED = 20  # characters in the menu. The selected come first, so any can be reached


class LogPanel(QWidget):
    """Shows the log, or one character's or one kind's part of it, and takes the GM's notes."""

    def __init__(self, document: Document, selection: Selection) -> None:
        super().__init__()
        self._document = document
        self._selection = selection
        self.view = LogView(document)
        self.view.setMinimumHeight(24)
        self.showing = ElidedLabel(style="strong")
        self.filter = MarkedButton("Filter", "down", self._offer_filters, "link")
        self.filter.setAccessibleName("Filter the log")
        self.unfilter = MarkedButton("", "cross", self._show_all, "link")
        self.unfilter.setAccessibleName("Show the whole log")
        self.note = QLineEdit()
        self.note.setAccessibleName("Note for the log")
        self.note.returnPressed.connect(self._write_note)

        head = QHBoxLayout()
        head.setSpacing(2)
        head.addWidget(heading("Log"))
        head.addSpacing(6)
        head.addWidget(self.showing, 1)
        head.addWidget(self.unfilter)
        head.addWidget(self.filter)
        layout = flush_column(self, spacing=4)
        layout.addLayout(head)
        layout.addWidget(self.view, 1)
        layout.addWidget(self.note)
        document.opened.connect(self._show_all)
        document.changed.connect(self._follow_character)
        self._describe_filter()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Leave the note's box on Esc, so that single letters are shortcuts again."""
        if event.key() == Qt.Key.Key_Escape and self.note.hasFocus():
            self.view.setFocus()
        else:
            super().keyPressEvent(event)

    def _character(self, identifier: str | None) -> Character | None:
        encounter = self._document.encounter
        return encounter.find(identifier) or encounter.departed.get(identifier or "")

    def _show(self, wanted: LogFilter) -> None:
        if wanted != self.view.log.wanted:
            self.view.show_only(wanted)
            self._describe_filter()

    def _show_all(self) -> None:
        self._show(LogFilter())

    def _follow_character(self) -> None:
        """Keep the filter up to date, since its character may be renamed or undone out of the scene."""
        wanted = self.view.log.wanted
        if wanted.who and not self._character(wanted.who):
            self._show(replace(wanted, who=None))
        else:
            self._describe_filter()

    def _describe_filter(self) -> None:
        wanted = self.view.log.wanted
        who = self._character(wanted.who)
        words = ", ".join(filter(None, (who.name if who else "", wanted.kind and KINDS[wanted.kind])))
        self.showing.show_text(words)
        self.filter.setAccessibleDescription(words)
        if self.unfilter.hasFocus():
            self.filter.setFocus()
        self.unfilter.setVisible(bool(words))
        self.filter.setVisible(bool(words) or len(self._document.encounter.log) > _MOST_UNFILTERED)
        present = self._document.encounter.find(wanted.who)
        self.note.setPlaceholderText(f"Write a note on {present.name}" if present else "Write a note")

    def _offer_filters(self) -> None:
        menu, wanted = new_menu(self), self.view.log.wanted
        self._add_choice(menu, "Every kind", replace(wanted, kind=None))
        for kind, words in KINDS.items():
            self._add_choice(menu, words, replace(wanted, kind=kind))
        menu.addSeparator()
        cast = QMenu("Character", menu)
        menu.addMenu(cast)
        self._add_choice(cast, "Everyone", replace(wanted, who=None))
        encounter = self._document.encounter
        ids = dict.fromkeys((*self._selection.ids, *encounter.characters, *encounter.departed))
        for who in filter(None, map(self._character, list(ids)[:_MOST_LISTED])):
            self._add_choice(cast, who.name, replace(wanted, who=who.id))
        if len(ids) > _MOST_LISTED:
            add_note(cast, "For anyone else, select them first.")
        pop_up(menu, below(self.filter))

    def _add_choice(self, menu: QMenu, text: str, wanted: LogFilter) -> None:
        add_item(menu, text, self._show, wanted, ticked=wanted == self.view.log.wanted)

    def _write_note(self) -> None:
        """Log the typed note, about the character whose lines are shown, and keep it in view."""
        wanted, text = self.view.log.wanted, self.note.text().strip()
        about = self._document.encounter.find(wanted.who)
        note = Action(verb="note", targets=(about.id,) if about else (), args={"text": text})
        if text and self._document.do(note):
            self.note.clear()
            kind = wanted.kind if wanted.kind == "note" else None
            self._show(LogFilter(who=about.id if about else None, kind=kind))
