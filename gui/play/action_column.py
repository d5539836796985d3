"""The scrolling part of the Play tab: what the bonds do, and what can be tried."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from core.views.characters import CharacterView
from gui.kit.flow_layout import FlowLayout
from gui.kit.text import label
from gui.kit.widget_pool import WidgetPool
from gui.play.action_runner import ActionRunner
from gui.play.effect_list import EffectList
from gui.play.fellows import FellowsSection
from gui.play.offers import OfferButton, OfferCard
from gui.play.sections import Checklists, Section


class ActionColumn(QScrollArea):
    """The contests, effects, attempts and checklists of the selected characters."""

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__()
        self.effects, self.stakes = EffectList(), label(style="small", wrap=True)
        self.checklists, self.fellows = Checklists(runner), FellowsSection(runner)
        cards, loose_ends, contests = QVBoxLayout(), QVBoxLayout(), FlowLayout(spacing=4)
        loose_ends.setSpacing(4)
        self.loose_ends = WidgetPool(loose_ends, lambda: OfferCard(runner))
        self.attempts = WidgetPool(cards, lambda: OfferCard(runner))
        self.contests = WidgetPool(contests, lambda: OfferButton(runner, with_odds=False))
        self._effects, self._attempts = Section(""), Section("", cards)
        self._contests = Section("Press an objective", contests)
        self._contests.setObjectName("compact")
        self._effects.column.addWidget(self.effects)
        self._contests.column.addWidget(self.stakes)

        page = QWidget()
        layout = QVBoxLayout(page)
        layout.setContentsMargins(0, 0, 2, 0)
        layout.setSpacing(10)
        layout.addLayout(loose_ends)
        for section in (self._contests, self._effects, self._attempts, self.fellows, self.checklists):
            layout.addWidget(section)
        layout.addStretch()
        self.setWidget(page)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_view(self, view: CharacterView, *, several: bool) -> None:
        """Fill the sections from a view. Effects are hidden when several characters are selected."""
        self._effects.setVisible(not several)
        self._effects.set_title(f"What it does to {view.name}")
        self.effects.show_lines(view.effects)
        self._attempts.setVisible(bool(view.attempts))
        trying = " or ".join(filter(None, ("they" if several else view.name, view.acting)))
        self._attempts.set_title(f"What {trying} can try")
        self._contests.setVisible(bool(view.contests))
        self.stakes.setText(view.contests[0].terms if view.contests else "")
        for card, offer in (*self.loose_ends.pair(view.loose_ends), *self.attempts.pair(view.attempts)):
            card.show_offer(offer)
        self.fellows.show_offers(view.name, view.for_fellows)
        for button, offer in self.contests.pair(view.contests):
            button.show_offer(offer)
        self.checklists.show_checklists(
            [checklist for checklist in view.checklists if not checklist.foremost]
        )
