"""What the selected captive can do for the others within their reach."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QVBoxLayout

from core.views.offers.freeing import easily_freed
from core.views.offers.offer import Offer
from gui.kit.marks import MarkedButton
from gui.kit.menus import below, new_menu, pop_up
from gui.kit.text import button, escape_mnemonics, shortened
from gui.kit.widget_pool import WidgetPool
from gui.play.actions.offers import OfferCard
from gui.play.actions.runner import ActionRunner
from gui.play.tab.sections import Section

_MOST_CARDS = 3


class FellowsSection(Section):
    """A card with the surest way for each of the first few fellows, and a menu with every way."""

    def __init__(self, runner: ActionRunner) -> None:
        cards = QVBoxLayout()
        super().__init__("Freeing others", cards)
        self._runner = runner
        self._offers: tuple[Offer, ...] = ()
        self.cards = WidgetPool(cards, lambda: OfferCard(runner))
        self.more = MarkedButton("", "down", self._show_all, "link")
        self.more.meaning = "fellows"
        self.head.addWidget(self.more)
        self.free_all = button("", lambda: runner.free_fellows(easily_freed(self._offers)), "link")
        self.column.addWidget(self.free_all, 0, Qt.AlignmentFlag.AlignLeft)

    def show_offers(self, offers: tuple[Offer, ...], *, briefly: bool) -> None:
        """Show the surest offer for each fellow, or for only one if `briefly`. Offers come surest first."""
        self._offers = offers
        surest: dict[str, Offer] = {}
        for offer in offers:
            surest.setdefault(offer.on, offer)
        shown = list(surest.values())[: 1 if briefly else _MOST_CARDS]
        self.more.setText(f"All {len(offers)}")
        self.more.setVisible(len(offers) > len(shown))
        easy = len(easily_freed(offers))
        self.free_all.setText(f"Free the {easy} who need no roll")
        self.free_all.setVisible(easy > 1)
        for card, offer in self.cards.pair(shown):
            card.show_offer(offer)

    def _show_all(self) -> None:
        menu, position = new_menu(self), below(self.more)
        submenus: dict[str, QMenu] = {}
        for offer in self._offers:
            if offer.on not in submenus:
                submenus[offer.on] = menu.addMenu(escape_mnemonics(shortened(offer.on)))
            self._runner.add_offer(submenus[offer.on], replace(offer, title=offer.heading), position)
        pop_up(menu, position)
