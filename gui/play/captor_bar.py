"""What others can do to the selected characters, and the choice of who does it."""

from collections.abc import Iterator

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QMenu

from core.model.action import Action
from core.model.words import raised
from core.rules.game import game_of
from core.rules.ruleset import round_length, rules_of
from core.views.characters import belongings_text
from core.views.offers import Offer, amended
from gui.kit.flow_layout import FlowLayout
from gui.kit.menus import add_item, below, new_menu, pop_up
from gui.kit.text import button, label, plain_tooltip, shortened
from gui.kit.widget_pool import WidgetPool
from gui.play.action_runner import ActionRunner
from gui.play.custody_menus import CustodyMenus
from gui.play.offers import VerbButton
from gui.play.sections import Section
from gui.session.document import Document
from gui.session.selection import Selection

_ROUNDS = (1, 2, 3, 10)
_LONGEST_LIST = 130  # letters of belongings, which is about three lines


class CaptorBar(Section):
    """A button for each captors' verb, those that open a menu or a form, and the choice of who acts."""

    def __init__(self, document: Document, selection: Selection, runner: ActionRunner) -> None:
        flow = FlowLayout(spacing=4)
        super().__init__("What others can do", flow)
        self._document = document
        self._selection = selection
        self._runner = runner
        self._actors: list[tuple[str, str]] = []
        self.setObjectName("compact")
        self.acting = QComboBox()
        self.acting.setAccessibleName("Acting")
        self.acting.setToolTip("Who unties, picks, searches or binds, with their own stats and tools")
        self.acting.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.acting.setMaxVisibleItems(24)
        self.acting.setMinimumContentsLength(13)
        self.mark_button = button("Mark ▾", self.show_states)
        self.timer_button = button("Timer…", lambda: runner.open_form(selection.action_on_selected("timer")))
        self.custody = CustodyMenus(document, selection, runner)
        self.belongings = label(style="muted", wrap=True)
        self.belongings.setMinimumWidth(1)
        self.head.addWidget(self.acting)
        self.column.insertWidget(0, self.belongings)
        for each in (self.mark_button, self.timer_button, *self.custody.buttons):
            flow.addWidget(each)
        self.offers = WidgetPool(flow, lambda: VerbButton(runner))
        self.acting.activated.connect(self._acting_chosen)

    def _offers_by_verb(self, offers: tuple[Offer, ...]) -> Iterator[tuple[str, Offer | None]]:
        """Each captors' verb with its offers, or with None, so that its button never moves."""
        for verb in game_of(self._document.encounter).verbs.values():
            if verb.group == "captor":
                its_own: list[Offer | None] = [offer for offer in offers if offer.action.verb == verb.id]
                yield from ((verb.label, offer) for offer in its_own or [None])

    def show_offers(self, offers: tuple[Offer, ...]) -> None:
        """Fill the buttons from the offers, and the list of who can act from the cast."""
        for widget, (title, offer) in self.offers.pair(self._offers_by_verb(offers) if offers else ()):
            widget.show_verb(title, offer)
        self._show_belongings()
        actors = [(who.id, who.name) for who in self._document.encounter.characters.values()]
        with QSignalBlocker(self.acting):
            if actors != self._actors:
                self._actors = actors
                self.acting.clear()
                self.acting.addItem("Acting: automatic", "")
                for identifier, name in actors:
                    self.acting.addItem(f"Acting: {shortened(name, 30)}", identifier)
            self.acting.setCurrentIndex(self.acting.findData(self._selection.acting))

    def _show_belongings(self) -> None:
        encounter, ids = self._document.encounter, self._selection.ids
        who = encounter.characters[ids[0]]
        cell = f"in {encounter.cells[who.cell].name}" if who.cell else ""
        text = "" if ids[1:] else " · ".join(filter(None, (cell, belongings_text(who))))
        self.belongings.setText(shortened(raised(text), _LONGEST_LIST))
        self.belongings.setToolTip(plain_tooltip(text) if len(text) > _LONGEST_LIST else "")
        self.belongings.setVisible(bool(text))

    def _acting_chosen(self) -> None:
        self._selection.act_as(self.acting.currentData())
        self.mark_button.setFocus()  # in a drop-down list, the one-letter shortcuts would pick names

    def show_states(self) -> None:
        """Pop up the menu that marks or clears a state on the selected characters."""
        encounter, menu = self._document.encounter, new_menu(self)
        rules, marked = rules_of(encounter), encounter.characters[self._selection.ids[0]].states
        for state, name in rules.markable.items():
            action = (
                self._selection.action_on_selected("clear", state=state)
                if state in marked
                else self._marking(state)
            )
            item = add_item(menu, name, self._runner.run, action, more=rules.state(state).help)
            item.setCheckable(True)
            item.setChecked(state in marked)
        menu.addSeparator()
        for rounds in _ROUNDS:
            title = "For 1 round" if rounds == 1 else f"For {rounds} rounds"
            self._add_timed(menu.addMenu(title), rounds * round_length(encounter))
        add_item(
            menu, "For another time…", self._runner.open_form, self._selection.action_on_selected("mark")
        )
        pop_up(menu, below(self.mark_button))

    def _marking(self, state: str) -> Action:
        """The action that marks a state. If that is a hold, whoever is acting keeps it up."""
        action, acting = self._selection.action_on_selected("mark", state=state), self._selection.acting
        is_hold = rules_of(self._document.encounter).state(state).held
        return amended(action, by=acting) if acting and is_hold else action

    def _add_timed(self, menu: QMenu, seconds: int) -> None:
        for state, name in rules_of(self._document.encounter).markable.items():
            action = amended(self._marking(state), **{"for": seconds})
            add_item(menu, name, self._runner.run, action)
