"""The first screen: a new encounter, a recent file or an example."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QLineEdit, QScrollArea, QVBoxLayout, QWidget

from core.model.encounter import Encounter
from core.model.times import HOUR
from core.storage.examples import Example, examples
from core.storage.games import shipped_games
from core.views.suggestions import creature_names
from gui.kit.card import Card
from gui.kit.list_completer import ListCompleter
from gui.kit.notice import Notice
from gui.kit.signals import connect_plain
from gui.kit.text import button, heading, label, set_style_class

_EVENING = 20 * HOUR  # most custody scenes run through a night


class WelcomePage(QScrollArea):
    """Cards for each game, each example and the recent files."""

    encounter_chosen = Signal(Encounter)
    captives_named = Signal(Encounter, str)  # a new encounter, and who is to be added to it
    file_chosen = Signal(object)  # a path
    open_requested = Signal()
    back_requested = Signal()

    def __init__(self, recent: list[Path], last_game: str, icon: QIcon, *, can_go_back: bool) -> None:
        super().__init__()
        self.cards: dict[str, Card] = {}
        self.notice = Notice()
        columns = QHBoxLayout()
        columns.setSpacing(24)
        new, shipped, files = (
            self._column(columns, t) for t in ("New encounter", "Example scenes", "Recent files")
        )
        games = {game.id: game for game in shipped_games()}
        ordered = sorted(games.values(), key=lambda game: game.id != last_game)
        for game in ordered:
            new.addWidget(self._card(game.name, game.summary, partial(self._start_new, game.id)))
        self._first_game = ordered[0].id
        self.names = self._names_line(ordered[0].name)
        new.insertWidget(2, self.names)  # under the heading and the first game
        new.insertSpacing(3, 14)
        for example in examples():
            detail = f"{games[example.ruleset].name} · {example.summary}"
            shipped.addWidget(self._card(example.title, detail, partial(self._start_example, example)))
        for path in recent[:6]:
            files.addWidget(self._card(path.stem, _folder(path), partial(self.file_chosen.emit, path)))
        if not recent:
            files.addWidget(label("The encounters that you save will be listed here.", "muted", wrap=True))
        files.addWidget(button("Open a file…", self.open_requested.emit), 0, Qt.AlignmentFlag.AlignLeft)
        for column in (new, shipped, files):
            column.addStretch()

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
        ListCompleter(line, partial(creature_names, self._first_game))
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

    @staticmethod
    def _column(columns: QHBoxLayout, title: str) -> QVBoxLayout:
        column = QVBoxLayout()
        column.setSpacing(7)
        column.addWidget(heading(title))
        columns.addLayout(column, 1)
        return column

    def _card(self, title: str, detail: str, chosen: Callable[[], None]) -> QWidget:
        self.cards[title] = card = Card(padding=10)
        card.describe(title, detail)
        connect_plain(card.clicked, chosen)
        return card

    def _start_new(self, identifier: str) -> None:
        encounter = Encounter(ruleset=identifier, starts=_EVENING)
        if names := self.names.text().strip():
            self.captives_named.emit(encounter, names)
        else:
            self.encounter_chosen.emit(encounter)

    def _start_example(self, example: Example) -> None:
        self.encounter_chosen.emit(example.open())


def _folder(path: Path) -> str:
    folder = str(path.parent)
    return folder if len(folder) <= 44 else f"…{folder[-43:]}"
