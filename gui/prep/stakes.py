"""In a game where taking someone is a contest: its chance, and the checklists that move it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from core.forecast.engine.sweep import captives_of
from core.model.encounter import Character, Encounter
from core.model.names import listed
from core.model.words import raised
from core.rules.checks import percent
from core.rules.game import Checklist, Stakes, game_of
from core.views.checklists import shared_checklists
from gui.kit.containers import flush_column
from gui.kit.text import label
from gui.kit.widget_pool import WidgetPool
from gui.play.actions.runner import ActionRunner
from gui.play.tab.contests import Outcomes
from gui.play.tab.sections import Checklists, Section
from gui.prep.headline import Headline

_MOST_LISTED = 60


class _TargetsRow(QWidget):
    """The targets whose chance and ticks are the same."""

    def __init__(self) -> None:
        super().__init__()
        self.chance, self.names = label(style="strong"), label(wrap=True)
        self.ticked = label(style="muted", wrap=True)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)
        for cell, share in ((self.chance, 2), (self.names, 5), (self.ticked, 9)):
            cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            cell.setAlignment(Qt.AlignmentFlag.AlignTop)
            row.addWidget(cell, share)


class StakesPanel(QWidget):
    """The chance of taking the selected, what to tick beforehand, and every target's chance."""

    def __init__(self, runner: ActionRunner, headline: Headline) -> None:
        """The chance goes in the tab's `headline`, in place of a forecast's."""
        super().__init__()
        self._headline, rows = headline, QVBoxLayout()
        self.outcomes, self.checklists = Outcomes(), Checklists(runner)
        self.targets, self._everyone = WidgetPool(rows, _TargetsRow), Section("", rows)
        column = flush_column(self, spacing=12)
        for widget in (self.outcomes, self.checklists, self._everyone):
            column.addWidget(widget)

    def show_encounter(self, encounter: Encounter, chosen: Sequence[str]) -> None:
        """Show the chosen captives, or else the first. It hides where there is no contest."""
        captives = {key: encounter.characters[key] for key in captives_of(encounter)}
        subjects = [key for key in chosen if key in captives] or [*captives][:1]
        stakes = game_of(encounter).stakes(encounter, captives[subjects[0]]) if subjects else None
        self.setVisible(stakes is not None)
        if stakes:
            who = captives[subjects[0]]
            self._show_chance(who, stakes, len(subjects))
            shared = shared_checklists(encounter, subjects)
            self.checklists.show_checklists([each for each in shared if each.preparatory])
            self._show_targets(encounter, list(captives.values()))

    def _show_chance(self, who: Character, stakes: Stakes, selected: int) -> None:
        if stakes.won:
            self._headline.show_figure(_chance_text(stakes), f"Nothing is left to prepare for {who.name}")
        else:
            for_all = f"A tick goes to all {selected} selected." if selected > 1 else ""
            self._headline.show_figure(_chance_text(stakes), f"that {who.name} is {stakes.goal}", for_all)
        self.outcomes.show_stakes(stakes)
        self.outcomes.setVisible(not stakes.won)

    def _show_targets(self, encounter: Encounter, captives: Sequence[Character]) -> None:
        alike: dict[tuple[str, str], list[str]] = {}
        for who in captives[:_MOST_LISTED]:
            if stakes := game_of(encounter).stakes(encounter, who):
                ticked = " · ".join(filter(None, (each.summary for each in _preparatory(encounter, who))))
                alike.setdefault((_chance_text(stakes), ticked), []).append(who.name)
        self._everyone.setVisible(len(captives) > 1)
        self._everyone.set_title(
            f"The first {_MOST_LISTED} targets" if captives[_MOST_LISTED:] else "Every target"
        )
        for row, ((chance, ticked), names) in self.targets.pair(alike.items()):
            row.chance.setText(chance)
            row.names.setText(listed(names, most=3))
            row.ticked.setText(ticked)


def _chance_text(stakes: Stakes) -> str:
    return raised(stakes.won) or percent(stakes.chance)


def _preparatory(encounter: Encounter, who: Character) -> list[Checklist]:
    return [each for each in game_of(encounter).checklists(encounter, who) if each.preparatory]
