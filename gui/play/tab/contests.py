"""The rolls to take someone, in a game where that is a contest."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHBoxLayout, QWidget

from core.rules.checks import percent
from core.rules.game import Stakes
from core.views.offers.offer import Offer
from core.views.offers.terms import roll_text
from gui.kit.containers import flush_column
from gui.kit.flow_layout import FlowLayout
from gui.kit.fold import Fold
from gui.kit.text import label, plain_tooltip, set_style_class, set_text
from gui.kit.widget_pool import WidgetPool
from gui.play.actions.offers import OfferButton
from gui.play.actions.runner import ActionRunner
from gui.play.tab.sections import Section

_IN_VIEW = 5  # objectives, which is one row


class Outcomes(QWidget):
    """The roll, and a row of what each total brings with its chance."""

    def __init__(self) -> None:
        super().__init__()
        self.roll, row = label(style="muted", wrap=True), QHBoxLayout()
        self.bands = WidgetPool(row, lambda: label(style="small"))
        column = flush_column(self, spacing=2)
        column.addWidget(self.roll)
        column.addLayout(row)

    def show_stakes(self, stakes: Stakes) -> None:
        check = stakes.check
        set_text(self.roll, f"{roll_text(check)} · {percent(check.odds)}")
        for cell, band in self.bands.pair(stakes.bands):
            cell.setText(f"{band.name}\n{band.totals} · {percent(band.chance)}")
            cell.setToolTip(plain_tooltip(band.tip))


class Contests(Section):
    """The dangers to name, the usual objectives and the roll. The other objectives are folded away."""

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__("Objective")
        self.setObjectName("compact")
        self.warning, self.outcomes = label(style="danger", wrap=True), Outcomes()
        usual, others = FlowLayout(spacing=4), QWidget()
        self._usual = WidgetPool(usual, lambda: OfferButton(runner, with_odds=False))
        self._others = WidgetPool(FlowLayout(others, spacing=4), lambda: OfferButton(runner, with_odds=False))
        self.more = Fold("", others)
        self.column.addLayout(usual)
        for widget in (self.more, self.warning, self.outcomes):
            self.column.addWidget(widget)

    def show_offers(self, offers: Sequence[Offer], stakes: Stakes) -> None:
        """Show the offers, the likeliest wanted first. Once the contest is won, all are folded away."""
        in_view = 0 if stakes.won else _IN_VIEW
        for button, offer in (*self._usual.pair(offers[:in_view]), *self._others.pair(offers[in_view:])):
            button.show_offer(offer)
            if offer is offers[0] and offer.allowed and in_view:
                set_style_class(button, "primary")
        self.more.describe("Other objectives")
        self.set_title(stakes.won or "Objective")
        self.warning.setText(stakes.warning)
        self.warning.setVisible(bool(stakes.warning and in_view))
        self.outcomes.show_stakes(stakes)
        self.outcomes.setVisible(bool(in_view))
