"""The fields of one game: its dice, its stats and its targets, with the odds that follow from them."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QLineEdit, QVBoxLayout, QWidget

from core.model.words import as_id, label_of
from core.rules.checks import percent
from core.rules.ruleset import Ruleset
from core.views.own_game import chance_against, roll_odds, usual_stat
from gui.kit.containers import flush_column
from gui.kit.signals import connect_plain
from gui.kit.text import ElidedLabel, heading, label
from gui.own_game.draft import LONGEST_NAME, Answers, GameDraft, Stat, Use

_STATS = "Use your game's names, the same one twice if need be. Everyone starts with the usual value."
_TARGETS = "The odds are for one try, with the usual stat. An empty target means no way."
_UNDER = " A target is added to the stat, so −4 is harder than 0, and /2 halves the stat."


class GameForm(QWidget):
    """Shows a draft's answers to be changed."""

    changed = Signal()

    def __init__(self, draft: GameDraft, names: Mapping[Use, str]) -> None:
        """`names` are those that the GM has already given to stats."""
        super().__init__()
        self.draft = draft
        self.words = label(wrap=True)
        self.range_of_odds = label(style="muted", wrap=True)
        self.dice = self._line("Dice", draft.answers.dice, 24)
        self.none = self._line("With no dice", draft.answers.none, 12)
        self._none_title = label("With no dice")
        self.stats: dict[Use, tuple[QLineEdit, QLineEdit]] = {}
        self.targets: dict[tuple[str, str], QLineEdit] = {}
        self.odds: dict[tuple[str, str], QLabel] = {}
        dice, tables = QHBoxLayout(), QHBoxLayout()
        for widget in (self.dice, self._none_title, self.none):
            dice.addWidget(widget, 0, Qt.AlignmentFlag.AlignVCenter)
        dice.addWidget(self.words, 1)
        dice.setSpacing(12)
        self.words.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        under = _UNDER if draft.rules.tables.roll.under else ""
        tables.setSpacing(32)
        tables.addLayout(_section("Stats", self._stat_grid(names), _STATS), 2)
        tables.addLayout(_section("Targets", self._target_grid(), _TARGETS + under), 3)
        column = flush_column(self, 6)
        column.addWidget(heading("Dice"))
        column.addLayout(dice)
        column.addWidget(self.range_of_odds)
        column.addSpacing(10)
        column.addLayout(tables, 1)
        self.changed.connect(self._share_figures)
        self._share_figures()

    def _line(self, name: str, text: str, letters: int) -> QLineEdit:
        line = QLineEdit(text)
        line.setObjectName(name)
        line.setAccessibleName(name)
        line.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * letters + 22)
        connect_plain(line.textEdited, self.changed.emit)
        return line

    def _stat_grid(self, names: Mapping[Use, str]) -> QGridLayout:
        grid = QGridLayout()
        for column, title in enumerate(("To", "Roll", "Usual")):
            grid.addWidget(label(title, "small"), 0, column)
        for row, (use, stat) in enumerate(self.draft.answers.stats.items(), 1):
            name = self._line(f"Stat to {use.title.lower()}", names.get(use, stat.name), 15)
            name.setMaxLength(max(LONGEST_NAME, len(stat.name)))
            usual = self._line(f"Usual stat to {use.title.lower()}", stat.usual, 4)
            self.stats[use] = (name, usual)
            for column, widget in enumerate((label(use.title), name, usual)):
                grid.addWidget(widget, row, column)
        grid.setColumnStretch(3, 1)
        return grid

    def _target_grid(self) -> QGridLayout:
        grid, rules, targets = QGridLayout(), self.draft.rules, self.draft.answers.targets
        columns = {key: 1 + 2 * number for number, key in enumerate(rules.tables.escapes)}
        rows = {gear: row for row, gear in enumerate(dict.fromkeys(gear for gear, _ in targets), 1)}
        for key, column in columns.items():
            grid.addWidget(label(label_of(key), "small"), 0, column, 1, 2)
            grid.setColumnMinimumWidth(column + 1, self.fontMetrics().horizontalAdvance(">99.9% "))
            grid.setColumnStretch(column + 1, 1)
        for gear, row in rows.items():
            grid.addWidget(ElidedLabel(rules.gear[gear].name), row, 0)
        for cell, typed in targets.items():
            gear, key = cell
            self.targets[cell] = self._line(f"{rules.gear[gear].name}, {key}", typed, 4)
            self.odds[cell] = label(style="muted")
            grid.addWidget(self.targets[cell], rows[gear], columns[key])
            grid.addWidget(self.odds[cell], rows[gear], columns[key] + 1)
        return grid

    def _share_figures(self) -> None:
        """A stat has one usual figure, which is typed at its first use."""
        firsts: dict[str, QLineEdit] = {}
        for name, usual in self.stats.values():
            usual.setVisible(firsts.setdefault(as_id(name.text()), usual) is usual)

    @property
    def given_names(self) -> dict[Use, str]:
        return {use: name.text() for use, (name, _) in self.stats.items()}

    def answers(self, name: str) -> Answers:
        return Answers(
            name=name,
            dice=self.dice.text().strip(),
            none=self.none.text().strip(),
            stats={
                use: Stat(stat.text().strip(), usual.text().strip())
                for use, (stat, usual) in self.stats.items()
            },
            targets={cell: line.text().strip() for cell, line in self.targets.items()},
        )

    def show_roll(self) -> None:
        """Put the dice into words. Raises `BadInput`."""
        self.words.clear()
        typed = self.dice.text().strip()
        is_pool = self.draft.roll(typed, "").dice.is_pool
        self._none_title.setVisible(is_pool)
        self.none.setVisible(is_pool)
        self.words.setText(self.draft.roll(typed, self.none.text().strip()).in_words)

    def show_odds(self, rules: Ruleset | None) -> None:
        """Show the odds in a game, or none while it has a mistake."""
        self.range_of_odds.setText(_range_of_odds(rules) if rules else " ")
        for (gear, key), odds in self.odds.items():
            if not rules or key not in rules.gear[gear].targets:
                odds.clear()
                continue
            needs = rules.gear[gear].needs.get(key, 1)
            chance = percent(chance_against(rules, rules.gear[gear], key))
            odds.setText(chance if needs == 1 else f"{chance}, needs {needs}")


def _range_of_odds(rules: Ruleset) -> str:
    """Word the odds of a range of targets, to choose among."""
    if not (escape := next(iter(rules.tables.escapes), "")):
        return ""
    stat = usual_stat(rules, escape)
    odds = roll_odds(rules.tables.roll, stat)
    each = ", ".join(f"{target} is {chance:.0%}" for target, chance in odds.items())
    return f"With a stat of {stat}, a target of {each}." if each else ""


def _section(title: str, grid: QGridLayout, hint: str) -> QVBoxLayout:
    column = QVBoxLayout()
    column.setSpacing(6)
    column.addWidget(heading(title))
    column.addLayout(grid)
    column.addWidget(label(hint, "small", wrap=True))
    column.addStretch()
    return column
