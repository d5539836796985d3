"""Offers as cards and as buttons."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QPushButton

from core.checks import percent
from core.views.offers import Offer
from gui.performer import Performer
from gui.widgets.cards import Card
from gui.widgets.menus import below
from gui.widgets.text import button, literal, set_role, shortened, tip


def odds_text(offer: Offer) -> str:
    return "" if offer.odds is None else percent(offer.odds)


class OfferCard(Card):
    """A click does it. If it is barred, a click shows the ways round."""

    def __init__(self, performer: Performer) -> None:
        super().__init__()
        self._performer = performer
        self.offer: Offer | None = None
        self.more = button("⋯", self._show_menu, "link")
        self.more.setAccessibleName("Other ways, and rulings")
        self.more.setToolTip("Other ways, and rulings")
        self.link = button("", self._take_shortcut, "link")
        self.set_corners(self.more, self.link)
        self.clicked.connect(self._take)

    def show_offer(self, offer: Offer) -> None:
        if offer == self.offer:
            return
        self.offer, barred = offer, not (offer.allowed or offer.under_way)
        title = offer.title + (f" · {offer.place}" if offer.place else "") + "…" * offer.incomplete
        detail = offer.reason if barred else f"Under way · {offer.terms}" if offer.under_way else offer.terms
        self.link.setVisible(offer.shortcut is not None)
        self.link.setText(literal(offer.shortcut.label) if offer.shortcut else "")
        self.describe(title, detail, "" if barred else odds_text(offer), greyed=barred)
        self.setToolTip(tip(offer.terms) if barred else "")

    def _take(self) -> None:
        if self.offer:
            self._performer.take(self.offer, below(self))

    def _take_shortcut(self) -> None:
        if self.offer and self.offer.shortcut:
            self._performer.run(self.offer.shortcut.action)

    def _show_menu(self) -> None:
        if self.offer:
            self._performer.show_ways(self.offer, below(self.more))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._show_menu()


class OfferButton(QPushButton):
    def __init__(self, performer: Performer, *, with_odds: bool = True) -> None:
        super().__init__()
        self._performer = performer
        self._with_odds = with_odds
        self.offer: Offer | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._take)

    def show_offer(self, offer: Offer) -> None:
        if offer == self.offer:
            return
        self.offer = offer
        odds = odds_text(offer) if self._with_odds and offer.allowed else ""
        self.setText(literal(f"{shortened(offer.title, 28)}{'…' * offer.incomplete} {odds}"))
        explanation = "\n".join(filter(None, (offer.reason, offer.terms)))
        self.setToolTip(tip(explanation))
        self.setAccessibleDescription(explanation)
        set_role(self, "" if offer.allowed else "barred")

    def _take(self) -> None:
        if self.offer:
            self._performer.take(self.offer, below(self))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.offer:
            self._performer.show_ways(self.offer, below(self))
