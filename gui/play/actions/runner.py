"""From a click on an offer to a change in the document, asking only for what cannot be defaulted."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QPoint
from PySide6.QtWidgets import QMenu, QWidget

from core.model.action import Action, amended
from core.model.restraints import TETHER
from core.rules.checks import percent
from core.rules.creatures import creatures
from core.rules.game import verb_named
from core.rules.moves import Choice
from core.views.offers.freeing import freeing
from core.views.offers.offer import Offer, action_for, helped, offer_of
from core.views.offers.places import place_offers, wearing_offers
from core.views.offers.tying import last_gear
from gui.kit.menus import add_item, add_note, add_submenu, new_menu, pop_up
from gui.kit.text import escape_mnemonics, shortened
from gui.session.document import Document
from gui.session.selection import Selection

_MOST_BINDERS = 12


def odds_text(offer: Offer) -> str:
    """The chance of success as a percentage, or nothing if the offer has no roll."""
    return "" if offer.odds is None else percent(offer.odds)


class ActionRunner(QObject):
    """Carries out the GM's clicks: at once where it can, and otherwise through a menu, a form or dice."""

    def __init__(
        self, document: Document, selection: Selection, players_watching: Callable[[], bool], window: QWidget
    ) -> None:
        super().__init__(window)
        self._document = document
        self._selection = selection
        self._players_watching = players_watching
        self._window = window

    def run(self, action: Action, position: QPoint | None = None) -> None:
        """Carry out an action as `run_offer` does. Any pop-up opens at `position`, or mid-window."""
        self.run_offer(offer_of(self._document.encounter, action), position or self._middle())

    def take(self, choice: Choice, position: QPoint | None = None) -> None:
        """Carry out a remedy or a variation, by way of its form if it asks for something."""
        if choice.asks:
            self.open_form(choice.action)
        else:
            self.run(choice.action, position)

    def run_offer(self, offer: Offer, position: QPoint) -> None:
        """Apply an offer, or first show what it needs: its menu if it is barred, its form, or the dice."""
        if offer.possible and not (offer.allowed or offer.action.args.get("force")):
            self.show_offer_menu(offer, position)
        elif offer.incomplete:
            self.open_form(offer.action)
        elif offer.asks_dice:
            self.ask_for_dice(offer, position)
        else:
            self._document.do(offer.action)

    def open_form(self, action: Action, *, at_field: str = "") -> None:
        """Open the form with all of an action's options, with the cursor in one field if that is named."""
        from gui.play.actions.add_dialog import AddDialog, NewcomerDialog
        from gui.play.actions.dialog import ActionDialog

        document, form = self._document, ActionDialog
        if action.verb == "add":
            form = AddDialog if creatures(document.encounter.ruleset) else NewcomerDialog
            action = amended(action, **last_gear(document.encounter, document.history.actions()))
            if self._players_watching():
                action = amended(action, hidden=True)
        dialog = form(document, action, self._window)
        dialog.open()
        if at_field:
            dialog.focus_field(at_field)

    def ask_for_dice(self, offer: Offer, position: QPoint | None = None) -> None:
        """Open the pop-up that takes a real roll for an offer."""
        from gui.play.actions.dice_popup import DicePopup

        DicePopup(self._document, offer, self._window).pop_up(position or self._middle())

    def tying_up(self) -> Offer:
        """Return the offer to tie up the selected characters with the last gear used."""
        encounter, selection = self._document.encounter, self._selection
        args = last_gear(encounter, self._document.history.actions())
        verb = verb_named(encounter, "tie-up")
        return offer_of(encounter, action_for(verb, selection.ids, selection.acting, args))

    def free_fellows(self, fellows: Sequence[str]) -> None:
        """Have the selected captive undo each bond of these fellows that needs no roll, as one undo step."""
        document, label = self._document, f"Free {len(fellows)} fellows"
        plan = partial(freeing, document.encounter, self._selection.ids[0], fellows)
        if steps := document.run_operation(label, plan):
            document.do(*steps, label=label)

    def _middle(self) -> QPoint:
        return self._window.mapToGlobal(self._window.rect().center())

    # The menu of an offer, from which the GM can overrule anything.

    def show_offer_menu(self, offer: Offer, position: QPoint) -> None:
        """Pop up an offer's remedies, variations and rulings."""
        menu = new_menu(self._window)
        self._fill_offer_menu(menu, offer, position)
        pop_up(menu, position)

    def _fill_offer_menu(self, menu: QMenu, offer: Offer, position: QPoint) -> None:
        action = offer.action if offer.allowed else amended(offer.action, force=True)
        if not offer.allowed:
            add_note(menu, offer.reason)
            self._add_choices(menu, offer.remedies, position)
            if not offer.under_way:
                add_item(menu, "Overrule: do it anyway", self.run, action, position)
            menu.addSeparator()
        if offer.check or offer.lookout:
            typed = offer_of(self._document.encounter, action)
            add_item(menu, "Real dice, or a bonus…", self.ask_for_dice, typed, position)
        if offer.allowed:
            self._add_choices(menu, offer.variations, position)
            if helpers := helped(self._document.encounter, action):
                self._add_choices(menu.addMenu("Helped by"), helpers, position)
        if self._has_options(action):
            add_item(menu, "All options…", self.open_form, action)
        menu.addSeparator()
        for ruling in offer.rulings:
            add_item(menu, f"Ruling: {ruling.label.lower()}", self._document.do, ruling.action)

    def _has_options(self, action: Action) -> bool:
        """Whether its form would ask for more than the name of what it is done to, or an overruling."""
        encounter = self._document.encounter
        verb = verb_named(encounter, action.verb)
        return any(field.id not in ("name", "force") for field in verb.fields_in(encounter))

    def _add_choices(self, menu: QMenu, choices: Iterable[Choice], position: QPoint) -> None:
        for choice in choices:
            offer = offer_of(self._document.encounter, choice.action)
            caught = f"{percent(1 - offer.lookout.check.odds)} caught" if offer.lookout else ""
            aside = " · ".join(filter(None, (odds_text(offer), caught)))
            add_item(menu, choice.label, self.take, choice, position, aside=aside, more=offer.reason)

    # The menu of a place on the body.

    def show_place_menu(self, place: str, position: QPoint) -> None:
        """Pop up what can be done at one place on the selected characters' bodies."""
        document, selection = self._document, self._selection
        done = document.history.actions()
        offers = place_offers(document.encounter, selection.ids, place, selection.acting, done)
        menu = new_menu(self._window)
        for offer in offers.worn:
            self.add_offer(menu, offer, position)
        another = "Tether afresh" if place == TETHER else "Add a layer"
        bindings = menu.addMenu(another) if offers.worn and offers.bindings else menu
        if offers.bindings:
            reopen = partial(self.show_place_menu, place, position)
            self._add_bindings(bindings, offers.bindings, position, reopen)
            bindings.addSeparator()
            if offers.binder:
                binders = partial(self._add_binders, offers.bindings, reopen)
                add_submenu(bindings, f"Who binds: {shortened(offers.binder, 30)}", binders)
            for pose, posed in offers.poses if any(offer.allowed for offer in offers.bindings) else ():
                self._add_bindings(bindings.addMenu(escape_mnemonics(pose)), posed, position, lambda: None)
            self._add_options(bindings, offers.bindings)
            menu.addSeparator()
            self.add_wearing(menu.addMenu("Already bound"), place, position)
        if not menu.isEmpty():
            pop_up(menu, position)

    def add_wearing(self, menu: QMenu, place: str, position: QPoint) -> None:
        """Add the ways to set up what the selected characters wear at one place, with no play."""
        document, selection = self._document, self._selection
        done = document.history.actions()
        offers = wearing_offers(document.encounter, selection.ids, place, selection.acting, done)
        for offer in offers.bindings:
            self.add_offer(menu, offer, position)
        menu.addSeparator()
        for pose, posed in offers.poses:
            submenu = menu.addMenu(escape_mnemonics(pose))
            for offer in posed:
                self.add_offer(submenu, offer, position)
        self._add_options(menu, offers.bindings)
        menu.addSeparator()
        for offer in offers.worn:
            self.add_offer(menu, offer, position)

    def _add_options(self, menu: QMenu, bindings: Sequence[Offer]) -> None:
        """Add the way to the form, unless the last of the bindings leads there already."""
        if not bindings[-1].incomplete:
            add_item(menu, "All options…", self.open_form, bindings[0].action)

    def add_offer(self, menu: QMenu, offer: Offer, position: QPoint) -> None:
        """Add an item that carries out an offer or, if it is barred, a submenu that says why."""
        if offer.allowed:
            aside = odds_text(offer) or (str(offer.terms) if offer.action.verb == "release" else "")
            add_item(
                menu,
                f"{offer.title}…" if offer.incomplete else offer.title,
                self.run_offer,
                offer,
                position,
                aside=aside,
                more=str(offer.terms),
            )
            if offer.openly:
                self._add_choices(menu, [Choice(f"{offer.title}, openly", offer.openly.action)], position)
        else:
            submenu = menu.addMenu(
                escape_mnemonics(f"{offer.title} ({'under way' if offer.under_way else 'barred'})")
            )
            self._fill_offer_menu(submenu, offer, position)

    def _add_bindings(
        self, menu: QMenu, offers: tuple[Offer, ...], position: QPoint, reopen: Callable[[], None]
    ) -> None:
        """Add the ways to bind.

        If all are barred, give the reason once, with remedies that reopen this menu.
        """
        if any(offer.allowed for offer in offers):
            for offer in sorted(offers, key=lambda offer: not offer.allowed):
                self.add_offer(menu, offer, position)
            return
        add_note(menu, offers[0].reason)
        for remedy in offers[0].remedies:
            add_item(menu, remedy.label, self._apply_remedy, remedy.action, reopen)
        overrule = menu.addMenu("Overrule")
        for offer in offers:
            add_item(overrule, offer.title, self.run, amended(offer.action, force=True), position)

    def _add_binders(self, offers: tuple[Offer, ...], reopen: Callable[[], None], menu: QMenu) -> None:
        """Add the captors, each with their chance at the first way to bind. Choosing one has them act."""
        encounter = self._document.encounter
        first = next((offer for offer in offers if offer.allowed), offers[0])
        captors = [who for who in encounter.captors if who.id not in self._selection.ids]
        for who in captors[:_MOST_BINDERS]:
            offer = offer_of(encounter, amended(first.action, by=who.id))
            aside = odds_text(offer) and f"{first.title} {odds_text(offer)}"
            aside = aside if offer.allowed else "barred"
            add_item(menu, who.name, self._choose_binder, who.id, reopen, aside=aside, more=offer.reason)
        if not 0 < len(captors) <= _MOST_BINDERS:
            add_note(menu, "Choose anyone else under Done by.")

    def _choose_binder(self, identifier: str, reopen: Callable[[], None]) -> None:
        self._selection.act_as(identifier)
        reopen()

    def _apply_remedy(self, remedy: Action, reopen: Callable[[], None]) -> None:
        if self._document.do(remedy):
            reopen()
