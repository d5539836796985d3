"""Your own game: a name, a kind of dice to start from, and the form."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QDialogButtonBox, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from core.model.errors import BadInput, GaolerError
from core.model.words import as_id, new_id
from core.rules.ruleset import SHIPPED
from core.schema.problems import FileProblems
from core.storage.games import library, read_game, save_game, templates
from gui.kit.containers import ScrollPane
from gui.kit.dialogs import Dialog
from gui.kit.tab_order import move_focus
from gui.kit.text import drop_down, heading, label, set_style_class
from gui.own_game.draft import LONGEST_NAME, GameDraft
from gui.own_game.form import GameForm

_NEW = "You can edit it later from the first screen. Its file can also give criticals, times and other gear."
_EDITING = "Encounters that you have already started keep the game as it was."


class OwnGameDialog(Dialog):
    """Checks the whole game at every key, by the same reader that opens its file."""

    saved = Signal(str)  # the game's text

    def __init__(self, text: str | None, parent: QWidget) -> None:
        """Edit the game in `text`, or else make a new one. Raises `FileProblems` for one with a mistake."""
        self._edited = None if text is None else GameDraft(text)
        super().__init__("Your own game", parent)
        self._templates, self._library = templates(), library()
        self.name = QLineEdit(self._edited.answers.name if self._edited else "")
        self.name.setObjectName("Name")
        self.name.setAccessibleName("The game's name")
        self.name.setPlaceholderText("What is your game called?")
        self.name.setMaxLength(max(LONGEST_NAME, len(self.name.text())))
        self.kind = drop_down("Kind of dice")
        self.kind.addItems([each.summary for each in self._templates])
        self.message = label(wrap=True)
        buttons = self.button_box(QDialogButtonBox.StandardButton.Cancel)
        self.save = buttons.addButton("Save and start", QDialogButtonBox.ButtonRole.AcceptRole)
        self._pane = ScrollPane()
        self._lay_out(buttons)
        self.save.setDefault(True)
        self._show(GameForm(self._edited or GameDraft(self._templates[0].text), {}))
        buttons.accepted.connect(self._save)
        self.name.textEdited.connect(self._refresh)
        self.kind.currentIndexChanged.connect(self._start_from)
        self.name.setFocus()

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        top, foot, layout = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.setSpacing(12)
        for title, widget, stretch in (("Name", self.name, 1), ("Kind of dice", self.kind, 2)):
            column, caption = QVBoxLayout(), heading(title)
            column.setSpacing(6)
            column.addWidget(caption)
            column.addWidget(widget)
            top.addLayout(column, stretch)
            if self._edited and widget is self.kind:  # another template would replace all that the file says
                caption.hide()
                widget.hide()
        foot.addWidget(self.message, 1)
        foot.addWidget(buttons)
        layout.setContentsMargins(18, 16, 18, 14)
        layout.setSpacing(14)
        layout.addLayout(top)
        layout.addWidget(self._pane, 1)
        layout.addLayout(foot)
        line = self.fontMetrics().height()
        self.resize(self.screen().availableSize().boundedTo(QSize(62 * line, 33 * line)))

    def _show(self, form: GameForm) -> None:
        self.form = form
        self._pane.setWidget(form)
        form.changed.connect(self._refresh)
        self._refresh()

    def _start_from(self, index: int) -> None:
        """Take another template's dice and figures, and keep the names."""
        self._show(GameForm(GameDraft(self._templates[index].text), self.form.given_names))

    def _text(self) -> str:
        name, draft = self.name.text().strip(), self.form.draft
        taken = (*SHIPPED, *(game.id for game in self._library))
        identifier = draft.rules.id if self._edited else new_id(as_id(name), taken)
        if any(as_id(game.name) == as_id(name) and game.id != identifier for game in self._library):
            raise BadInput(f"You already have a game called {name}.")
        return draft.text(self.form.answers(name), identifier)

    def _refresh(self) -> None:
        try:
            self.form.show_roll()
            self.form.show_odds(read_game(self._text()))
        except GaolerError as error:
            self.form.show_odds(None)
            self._say(_in_plain_words(error), mistake=True)
            self.save.setEnabled(False)
        else:
            self._say(_EDITING if self._edited else _NEW, mistake=False)
            self.save.setEnabled(True)

    def _say(self, text: str, *, mistake: bool) -> None:
        self.message.setText(text)
        set_style_class(self.message, "danger" if mistake else "small")

    def _save(self) -> None:
        if not self.name.text().strip():
            self._say("Give your game a name.", mistake=True)
            self.name.setFocus()
            return
        try:
            text = self._text()
            save_game(text, overwrite=self._edited is not None)
        except GaolerError as error:
            self._say(_in_plain_words(error), mistake=True)
            return
        self.accept()
        self.saved.emit(text)

    def focusNextPrevChild(self, forward: bool) -> bool:
        moved = move_focus(self, forward=forward)
        if self.form.isAncestorOf(focused := self.focusWidget()):
            self._pane.ensureWidgetVisible(focused)
        return moved


def _in_plain_words(error: GaolerError) -> str:
    """Return the first mistake, without the line of a file that the GM has not seen."""
    return error.problems[0].message if isinstance(error, FileProblems) else str(error)
