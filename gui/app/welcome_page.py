"""The first screen: a new encounter, a recent file or an example."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QScrollArea, QVBoxLayout, QWidget

from core.model.encounter import Encounter
from core.model.times import HOUR
from core.storage.examples import Example, examples
from core.storage.games import shipped_games
from gui.kit.card import Card
from gui.kit.notice import Notice
from gui.kit.signals import connect_plain
from gui.kit.text import button, heading, label, set_style_class

_EVENING = 20 * HOUR  # most custody scenes run through a night


class WelcomePage(QScrollArea):
    """Cards for each game, each example and the recent files."""

    encounter_chosen = Signal(Encounter)
    file_chosen = Signal(object)  # a path
    open_requested = Signal()
    back_requested = Signal()

    def __init__(self, recent: list[Path], icon: QIcon, *, can_go_back: bool) -> None:
        super().__init__()
        self.cards: dict[str, Card] = {}
        self.notice = Notice()
        columns = QHBoxLayout()
        columns.setSpacing(24)
        new, shipped, files = (
            self._column(columns, t) for t in ("New encounter", "Example scenes", "Recent files")
        )
        games = {game.id: game for game in shipped_games()}
        for game in games.values():
            new.addWidget(self._card(game.name, game.summary, partial(self._start_new, game.id)))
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
        self.setFocusProxy(next(iter(self.cards.values())))

    def _masthead(self, icon: QIcon, *, can_go_back: bool) -> QHBoxLayout:
        picture, words, row = QLabel(), QVBoxLayout(), QHBoxLayout()
        picture.setPixmap(icon.pixmap(64))
        words.setSpacing(2)
        words.addStretch()
        words.addWidget(label("Gaoler", "name"))
        questions = "What can this captive do? Can they get out, and how? Will anyone notice before morning?"
        words.addWidget(label(questions, "muted", wrap=True))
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
        self.encounter_chosen.emit(Encounter(ruleset=identifier, starts=_EVENING))

    def _start_example(self, example: Example) -> None:
        self.encounter_chosen.emit(example.open())


def _folder(path: Path) -> str:
    folder = str(path.parent)
    return folder if len(folder) <= 44 else f"…{folder[-43:]}"
