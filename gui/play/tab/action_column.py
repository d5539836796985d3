"""The scrolling part of the Play tab: what can be tried, and what the bonds do."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from core.views.characters import CharacterView
from gui.kit.containers import ScrollPane
from gui.kit.lazy import Lazy
from gui.kit.text import shortened
from gui.kit.widget_pool import WidgetPool
from gui.play.actions.offers import OfferCard
from gui.play.actions.runner import ActionRunner
from gui.play.tab.attempt_list import AttemptList
from gui.play.tab.effect_list import EffectsSection
from gui.play.tab.sections import Checklists

if TYPE_CHECKING:  # many scenes need neither, so they are built on first use
    from gui.play.tab.contests import Contests
    from gui.play.tab.fellows import FellowsSection


class ActionColumn(ScrollPane):
    """The scrolling sections of the Play tab, with the most used first so that no change moves them."""

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__()
        self._runner = runner
        self.contests, self.attempts = Lazy(self._build_contests), AttemptList(runner)
        self.fellows, self.effects = Lazy(self._build_fellows), EffectsSection()
        self.checklists = Checklists(runner)
        self._ids: tuple[str, ...] = ()
        loose_ends = QVBoxLayout()
        loose_ends.setSpacing(4)
        self.loose_ends = WidgetPool(loose_ends, lambda: OfferCard(runner))

        self._page = QWidget()
        layout = QVBoxLayout(self._page)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(10)
        layout.addWidget(self.contests)
        layout.addWidget(self.attempts)
        layout.addLayout(loose_ends)
        for section in (self.effects, self.fellows, self.checklists):
            layout.addWidget(section)
        layout.addStretch()
        self.setWidget(self._page)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def _build_contests(self) -> "Contests":
        from gui.play.tab.contests import Contests

        return Contests(self._runner)

    def _build_fellows(self) -> "FellowsSection":
        from gui.play.tab.fellows import FellowsSection

        return FellowsSection(self._runner)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keep room for the scroll bar, so that its coming wraps no card anew."""
        self._page.setMaximumWidth(max(self.width() - self.verticalScrollBar().sizeHint().width(), 0))
        super().resizeEvent(event)

    def show_view(self, view: CharacterView, ids: tuple[str, ...]) -> None:
        """Fill the sections for the selected characters. Of several, the effects are the first one's."""
        several = len(ids) > 1
        if ids != self._ids:
            self._ids = ids
            self.verticalScrollBar().setValue(0)
        if (contests := self.contests.show_if(view.contests and view.stakes)) and view.stakes:
            contests.show_offers(view.contests, view.stakes)
        self.attempts.set_title(f"Ways out, with {view.acting}" if view.acting else "Ways out")
        sure = tuple(offer.heading for offer in view.attempts if offer.certain)  # such as a new key gives
        self.attempts.show_offers(view.attempts, (ids, view.acting, view.obstacles, view.tools, sure))
        for card, offer in self.loose_ends.pair(view.loose_ends):
            card.show_offer(offer)
        if fellows := self.fellows.show_if(view.for_fellows):
            fellows.show_offers(view.for_fellows, briefly=bool(view.figure.marks))
        self.effects.set_title(f"Effects on {shortened(view.name, 24)}" if several else "Effects")
        self.effects.show_lines(view.effects)
        self.checklists.show_checklists([each for each in view.checklists if not each.foremost])
