"""Offers as cards and as buttons."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QEnterEvent
from PySide6.QtWidgets import QApplication

from core.views.offers.offer import Offer
from gui.kit.card import Card
from gui.kit.marks import MarkedButton
from gui.kit.menus import below
from gui.kit.repeated_clicks import RepeatSafeButton
from gui.kit.text import button, escape_mnemonics, plain_tooltip, shortened
from gui.play.actions.runner import ActionRunner, odds_text

_WITHOUT_MENU = ("clear", "mark", "put-back", "reveal")  # there is no other way to do these


def _subject(offer: Offer) -> tuple[str, tuple[str, ...]]:
    return offer.heading, offer.action.targets


class OfferCard(Card):
    """An offer as a card. A click carries it out or, if it is barred, opens its menu."""

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__()
        self._runner = runner
        self.offer: Offer | None = None
        self.more = MarkedButton("", "more", self._show_menu, "link")
        self.more.setAccessibleName("Other ways, and rulings")
        self.more.setToolTip("Other ways, and rulings")
        self.link = button("", self._take_shortcut, "link")
        self.set_corners(self.more, self.link)
        self.clicked.connect(self._take)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._reveal_menu)

    def show_offer(self, offer: Offer, *, with_shortcut: bool = True) -> None:
        """Show an offer's title, odds and terms, or why it is barred.

        For one attempt the card never shrinks, and it does not grow when the attempt starts.
        """
        linked = with_shortcut and offer.shortcut is not None
        if offer == self.offer and linked != self.link.isHidden():
            return
        same = self.offer is not None and _subject(offer) == _subject(self.offer)
        self.hold_height(held=same, may_grow=not offer.under_way)
        self.offer, barred = offer, not offer.open
        title = f"{offer.heading}…" if offer.incomplete else offer.heading
        detail = offer.reason if barred else offer.terms.in_brief(named=not offer.own_roll)
        value = odds_text(offer)
        if barred:  # its DC and chance are for when the bar is lifted, and keep clear of the reason's line
            value = " · ".join(filter(None, (offer.check.against, value))) if offer.check and value else ""
        self._reveal_menu()
        self.link.setVisible(linked)
        self.link.setText(escape_mnemonics(offer.shortcut.label) if offer.shortcut else "")
        self.link.meaning = offer.shortcut
        self.describe(title, detail, value, greyed=barred)
        self.setToolTip(plain_tooltip(str(offer.terms)))

    def _reveal_menu(self) -> None:
        """Show the menu's button only while the pointer or the keys are on the card."""
        has_menu = self.offer is not None and self.offer.action.verb not in _WITHOUT_MENU
        focused = any(part.hasFocus() for part in (self, self.more, self.link))
        self.more.setVisible(has_menu and (focused or self.underMouse()))

    def enterEvent(self, event: QEnterEvent) -> None:
        self._reveal_menu()

    def leaveEvent(self, event: QEvent) -> None:
        self._reveal_menu()

    def _take(self) -> None:
        if self.offer:
            self._runner.run_offer(self.offer, below(self))

    def _take_shortcut(self) -> None:
        if self.offer and self.offer.shortcut:
            self._runner.take(self.offer.shortcut)

    def _show_menu(self) -> None:
        if self.offer:
            self._runner.show_offer_menu(self.offer, below(self.more))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._show_menu()


class OfferButton(RepeatSafeButton):
    """An offer as a small button. A click carries it out, and a right click opens its menu."""

    def __init__(self, runner: ActionRunner, *, with_odds: bool = True) -> None:
        super().__init__()
        self._runner = runner
        self._with_odds = with_odds
        self.offer: Offer | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._take)

    def show_offer(self, offer: Offer) -> None:
        """Show an offer's title and odds, with its terms in the tooltip."""
        if offer == self.offer:
            return
        self.offer, self.meaning = offer, offer.action
        odds = odds_text(offer) if self._with_odds and offer.allowed else ""
        self.setText(
            escape_mnemonics(f"{shortened(offer.title, 28)}{'…' if offer.incomplete else ''} {odds}")
        )
        explanation = "\n".join(filter(None, (offer.reason, str(offer.terms))))
        self.setToolTip(plain_tooltip(explanation))
        self.setAccessibleDescription(explanation)
        self.setFlat(not offer.allowed)  # a state, which unlike a style class needs no restyling

    def _take(self) -> None:
        if self.offer:
            self._runner.run_offer(self.offer, below(self))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.offer:
            self._runner.show_offer_menu(self.offer, below(self))


class VerbButton(OfferButton):
    """One verb's button.

    It stays while the verb has no offer and never narrows, so that the row holds still.
    """

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        self._label = ""
        self._widest = 0

    def show_verb(self, label: str, offer: Offer | None) -> None:
        """Show the verb's offer or, with none, its label greyed."""
        if label != self._label:
            self._label, self._widest = label, 0
        elif offer == self.offer:
            return
        if offer:
            self.show_offer(offer)
        else:  # it is not disabled, or the focus, and with it the next key, would pass to its neighbour
            self.offer = None
            self.setText(escape_mnemonics(label))
            self.setToolTip("This does not apply now")
            self.setAccessibleDescription(self.toolTip())
            self.setFlat(True)

    def sizeHint(self) -> QSize:
        hint = super().sizeHint()
        self._widest = max(self._widest, hint.width())
        return QSize(self._widest, hint.height())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._widest = 0
        super().changeEvent(event)
