"""What the selected characters can try: the best few as cards, and the rest folded away."""

from collections.abc import Hashable

from PySide6.QtWidgets import QVBoxLayout, QWidget

from core.views.offers.cards import best_of, in_view
from core.views.offers.offer import Offer
from gui.kit.containers import flush_column
from gui.kit.fold import Fold
from gui.kit.signals import connect_plain
from gui.kit.widget_pool import WidgetPool
from gui.play.actions.offers import OfferCard
from gui.play.actions.runner import ActionRunner
from gui.play.tab.sections import Section


class AttemptList(Section):
    """Ranks the cards afresh only when the situation changes. Until then they keep their places."""

    def __init__(self, runner: ActionRunner) -> None:
        shown, body = QVBoxLayout(), QWidget()
        super().__init__("", shown)
        others = flush_column(body, spacing=4)
        self.cards = WidgetPool(shown, lambda: OfferCard(runner))
        self.other_cards = WidgetPool(others, lambda: OfferCard(runner))
        self.fold = Fold("", body)
        self.column.addWidget(self.fold)
        self._situation: Hashable = None
        self._ranked: tuple[Offer, ...] = ()
        self._shown: list[Offer] = []
        self._folded: list[Offer] = []
        self._order: dict[str, int] = {}  # of the headings, as they were first ranked
        connect_plain(self.fold.link.clicked, self._fill)

    def show_offers(self, ranked: tuple[Offer, ...], situation: Hashable) -> None:
        """Show these offers, which come best first."""
        self._ranked = ranked
        if situation != self._situation:
            self._situation, self._shown, self._order = situation, [], {}
        for offer in ranked:
            self._order.setdefault(offer.heading, len(self._order))
        self._shown = in_view(ranked, [offer.heading for offer in self._shown])
        others = (offer for offer in ranked if offer not in self._shown)
        self._folded = sorted(others, key=lambda offer: self._order[offer.heading])
        self.setVisible(bool(ranked))
        self.fold.setVisible(bool(self._folded))
        self.fold.describe(f"{len(self._folded)} more")
        self._fill()

    def _fill(self) -> None:
        unfolded = self._folded if self.fold.is_open else ()
        remedies = []  # one that lifts the bar from several cards is on the first
        for card, offer in (*self.cards.pair(self._shown), *self.other_cards.pair(unfolded)):
            card.show_offer(offer, with_shortcut=offer.shortcut not in remedies)
            remedies.append(offer.shortcut)

    def take_best(self) -> None:
        """Click the best card or, if none is worth trying, the first."""
        best = best_of(self._ranked)
        if card := next((card for card in self.cards if best in (None, card.offer)), None):
            card.click()
