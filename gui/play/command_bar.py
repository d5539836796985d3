"""The command bar: Tab completes, the preview says what Enter will do, and Up goes back."""

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit

from core.commands.completion import Completion, complete
from core.commands.grammar import LONGEST_COMMAND, parse_command
from core.model.errors import GaolerError, Refusal
from core.views.preview import describe
from gui.kit.painting import draw_elided
from gui.kit.text import key_name
from gui.kit.theme import Tone
from gui.session.document import Document
from gui.session.settings import Settings

_MOST_LISTED = 9


class CommandBar(QLineEdit):
    """A line edit for typed commands, with completion, a live preview and a history."""

    finished = Signal()

    def __init__(self, document: Document, settings: Settings) -> None:
        super().__init__()
        self._document = document
        self._settings = settings
        self._completion = Completion(0, ())
        self._cycled = 0  # how many times Tab has been pressed on this word
        self._recalled = 0  # how far back in the history
        self._tone: Tone = "muted"
        self.preview = ""
        self.setAccessibleName("Command")
        self.setPlaceholderText(f"Command, like: bind vex rope hands    ({key_name('Ctrl+K')})")
        self.setMaxLength(LONGEST_COMMAND)
        self.textEdited.connect(self._typed)
        self.returnPressed.connect(self._run)
        document.changed.connect(self._document_changed)

    @property
    def inline_completion(self) -> str:
        """The rest of the word that Tab would give."""
        typed, words = self.text()[self._completion.start :], self._completion.words
        fits = words and typed and not self._cycled and words[0].casefold().startswith(typed.casefold())
        return words[0][len(typed) :] if fits else ""

    def _document_changed(self) -> None:
        if self.text():
            self._typed()

    def _typed(self) -> None:
        self._cycled = 0
        self._completion = complete(self._document.encounter, self.text())
        self._show_preview()

    def _show_preview(self, *, insist: bool = False) -> None:
        encounter, words = self._document.encounter, self._completion.words
        try:
            self.preview, self._tone = describe(encounter, parse_command(encounter, self.text())), "good"
        except GaolerError as error:
            unfinished = (
                words
                and not insist
                and (self.inline_completion or self.text().endswith((" ", "=")) or self._cycled)
            )
            # A refusal is the answer to a whole command. Other errors may only mean that more is to come.
            if unfinished and type(error) is not Refusal:
                listed = [*words[:_MOST_LISTED], "…"] if len(words) > _MOST_LISTED else words
                self.preview, self._tone = "  ".join(listed), "muted"
            else:
                self.preview, self._tone = str(error), "danger"
        self.preview = self.preview if self.text().strip() else ""
        self.setAccessibleDescription(self.preview)
        self.update()

    def _complete(self) -> None:
        """Complete the current word. Each further Tab gives the next candidate."""
        start, words = self._completion.start, self._completion.words
        word = words[self._cycled % len(words)]
        self.setText(f"{self.text()[:start]}{word}{'' if word.endswith('=') else ' '}")
        if len(words) == 1:
            self._typed()
        else:
            self._cycled += 1
            self._show_preview()

    def _recall(self, step: int) -> None:
        history = self._settings.commands
        self._recalled = max(0, min(self._recalled + step, len(history)))
        self.setText(history[-self._recalled] if self._recalled else "")
        self._typed()

    def _run(self) -> None:
        text = self.text().strip()
        if not text:
            return
        self._show_preview(insist=True)
        if self._tone == "good":
            action = parse_command(self._document.encounter, text)
            self._settings.note_command(text)
            self._reset()
            if not self._document.do(action):
                self.setText(text)
                self._typed()

    def _reset(self) -> None:
        self._recalled = 0
        self.clear()
        self._typed()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            undoes = event.matches(QKeySequence.StandardKey.Undo) or event.matches(
                QKeySequence.StandardKey.Redo
            )
            if event.type() == QEvent.Type.ShortcutOverride and undoes and not self.text():
                return False  # with nothing typed, these keys are the encounter's
            completes = event.key() == Qt.Key.Key_Tab and self.text() and self._completion.words
            if event.type() == QEvent.Type.KeyPress and completes:  # before Tab moves the focus
                self._complete()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._recall(1 if event.key() == Qt.Key.Key_Up else -1)
        elif event.key() == Qt.Key.Key_Escape:
            self._reset()
            self.finished.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.text():
            return
        metrics = self.fontMetrics()
        end = (
            self.cursorRect().center().x()
            + 1
            + metrics.horizontalAdvance(self.text()[self.cursorPosition() :])
        )
        room = QRect(end, 0, self.width() - end - 8, self.height())
        with QPainter(self) as painter:
            taken = draw_elided(painter, room, self.inline_completion, self.font(), "muted")
            draw_elided(painter, room.adjusted(taken + 24, 0, 0, 0), self.preview, self.font(), self._tone)
