"""The first screen: a new encounter, a recent file or an example."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QIcon
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QLineEdit, QScrollArea, QVBoxLayout

from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.model.times import HOUR
from core.storage import folders
from core.storage.examples import Example, examples
from core.storage.games import GameFile, library, new_encounter, present_text, shipped_games
from core.views.suggestions import creature_names
from gui.kit.card import Card
from gui.kit.list_completer import ListCompleter
from gui.kit.notice import Notice
from gui.kit.signals import connect_plain
from gui.kit.tab_order import move_focus
from gui.kit.text import button, heading, label, plain_tooltip, set_style_class

_EVENING = 20 * HOUR  # most custody scenes run through a night
_OWN_GAME = "Any other game: give its dice, stats and targets"


class WelcomePage(QScrollArea):
    """Cards for each game, each example and the recent files."""

    encounter_chosen = Signal(Encounter, str)  # with the names of any captives to add to it
    file_chosen = Signal(object)  # a path
    open_requested = Signal()
    back_requested = Signal()
    outdated = Signal()  # it no longer lists the GM's games as they are

    def __init__(self, recent: list[Path], last_game: str, icon: QIcon, *, can_go_back: bool) -> None:
        super().__init__()
        self.cards: dict[str, Card] = {}
        self.notice = Notice()
        new, shipped, files = _column("New encounter"), _column("Example scenes"), _column("Recent files")
        games = {game.id: game for game in shipped_games()}
        ordered = sorted((*library(), *games.values()), key=lambda game: game.id != last_game)
        for game in ordered:
            new.addWidget(self._game_card(game))
        new.addWidget(self._card("Your own game", _OWN_GAME, self._open_form))
        self._first_game = ordered[0]
        self.names = self._names_line(ordered[0].name)
        new.insertWidget(2, self.names)  # under the heading and the first game
        new.insertSpacing(3, 14)
        for example in examples():
            detail = f"{games[example.ruleset].name} · {example.summary}"
            shipped.addWidget(self._card(example.title, detail, partial(self._start_example, example)))
        for path in recent[:6]:
            files.addWidget(self._card(path.stem, _folder_text(path), partial(self.file_chosen.emit, path)))
        if not recent:
            files.addWidget(label("The encounters that you save will be listed here.", "muted", wrap=True))
        files.addWidget(button("Open a file…", self.open_requested.emit), 0, Qt.AlignmentFlag.AlignLeft)
        columns = QHBoxLayout()
        columns.setSpacing(24)
        for column in (new, shipped, files):
            column.addStretch()
            columns.addLayout(column, 1)

        page = QFrame()
        set_style_class(page, "canvas")
        layout = QVBoxLayout(page)
        layout.setContentsMargins(56, 28, 56, 16)
        layout.setSpacing(22)
        layout.addLayout(self._masthead(icon, can_go_back=can_go_back))
        layout.addWidget(self.notice)
        layout.addLayout(columns, 1)
        self.setWidget(page)
        self.setWidgetResizable(True)
        self.setFocusProxy(self.names)

    def _names_line(self, game: str) -> QLineEdit:
        line = QLineEdit()
        line.setObjectName("names")
        line.setAccessibleName(f"Who is caught, in {game}")
        line.setPlaceholderText("Who is caught? Like: Vex, 3 bandits")
        if not self._first_game.path:
            ListCompleter(line, partial(creature_names, self._first_game.id))
        # Queued, so that where Enter takes a suggestion, the line has it by then.
        line.returnPressed.connect(self._start_first, Qt.ConnectionType.QueuedConnection)
        return line

    def _start_first(self) -> None:
        self._start_new(self._first_game)

    def _masthead(self, icon: QIcon, *, can_go_back: bool) -> QHBoxLayout:
        picture, words, row = QLabel(), QVBoxLayout(), QHBoxLayout()
        picture.setPixmap(icon.pixmap(64))
        words.setSpacing(2)
        words.addStretch()
        words.addWidget(label("Gaoler", "name"))
        words.addWidget(label("Can they get out, and will anyone notice?", "muted", wrap=True))
        words.addStretch()
        row.setSpacing(16)
        row.addWidget(picture)
        row.addLayout(words, 1)
        if can_go_back:
            row.addWidget(button("Back to the encounter", self.back_requested.emit))
        return row

    def _card(self, title: str, detail: str, chosen: Callable[[], None]) -> Card:
        self.cards[title] = card = Card(padding=10)
        card.describe(title, detail)
        connect_plain(card.clicked, chosen)
        return card

    def _game_card(self, game: GameFile) -> Card:
        card = self._card(game.name, game.summary or "Your own game", partial(self._start_new, game))
        if game.path:
            edit = button("Edit", partial(self._edit_game, game), "link")
            show = button("Show file", _show_library, "link")
            edit.setAccessibleName(f"Edit {game.name}")
            show.setToolTip(plain_tooltip(str(game.path)))
            card.set_corners(edit, show)
        return card

    def _edit_game(self, game: GameFile) -> None:
        try:
            self._open_form(present_text(game))
        except BadInput as error:
            self._show_mistakes(game, error)

    def _open_form(self, text: str | None = None) -> None:
        from gui.own_game.dialog import OwnGameDialog

        dialog = OwnGameDialog(text, self)
        dialog.saved.connect(self._start_saved)
        dialog.open()

    def _start_saved(self, text: str) -> None:
        self._start(new_encounter(text))
        if self.isVisible():  # the GM has gone back, and not left the open encounter
            self.outdated.emit()

    def _show_mistakes(self, game: GameFile, error: BadInput) -> None:
        title = f"{game.path.name if game.path else game.name} has a mistake."
        self.notice.show_message(
            title, str(error).splitlines()[:5], [("Show file", _show_library)], alarm=True
        )
        self.ensureVisible(0, 0)

    def _start_new(self, game: GameFile) -> None:
        try:
            encounter = new_encounter(game)
        except BadInput as error:
            self._show_mistakes(game, error)
        else:
            self._start(encounter)

    def _start(self, encounter: Encounter) -> None:
        self.encounter_chosen.emit(replace(encounter, starts=_EVENING), self.names.text().strip())

    def _start_example(self, example: Example) -> None:
        self.encounter_chosen.emit(example.open(), "")

    def focusNextPrevChild(self, forward: bool) -> bool:
        moved = move_focus(self, forward=forward)
        if focused := self.focusWidget():
            self.ensureWidgetVisible(focused)
        return moved


def _column(title: str) -> QVBoxLayout:
    column = QVBoxLayout()
    column.setSpacing(7)
    column.addWidget(heading(title))
    return column


def _show_library() -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(folders.games()))


def _folder_text(path: Path) -> str:
    folder = str(path.parent)
    return folder if len(folder) <= 44 else f"…{folder[-43:]}"
