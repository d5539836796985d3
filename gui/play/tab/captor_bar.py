"""What others can do to the selected characters, and the choice of who does it."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from core.model.restraints import TETHER
from core.rules.game import game_of
from core.rules.moves import Verb
from core.views.offers.lists import captor_offers
from core.views.offers.offer import Offer
from gui.kit.flow_layout import FlowLayout
from gui.kit.marks import MarkedButton
from gui.kit.menus import add_item, add_submenu, below, new_menu, pop_up
from gui.kit.text import drop_down, shortened
from gui.kit.widget_pool import WidgetPool
from gui.play.actions.offers import VerbButton
from gui.play.actions.runner import ActionRunner
from gui.play.tab.custody_menus import CustodyMenus
from gui.play.tab.mark_menu import MarkMenu
from gui.play.tab.sections import Section
from gui.session.document import Document
from gui.session.selection import Selection

_RELEASE, _TIE_UP = "release", "tie-up"
_FORMS = (("Roll a check…", "check"), ("Something they know…", "knows"), ("Timer…", "timer"))


class CaptorBar(Section):
    """A button for each of the few things that captors do often, and one menu for the rest."""

    def __init__(self, document: Document, selection: Selection, runner: ActionRunner) -> None:
        flow = FlowLayout(spacing=4)
        super().__init__("Done by", flow)
        self._document = document
        self._selection = selection
        self._runner = runner
        self._custody = CustodyMenus(document, selection, runner)
        self._marks = MarkMenu(document, selection, runner)
        self._actors: list[tuple[str, str]] = []
        self.setObjectName("compact")
        self.acting = drop_down("Done by", letters=11)
        self.acting.setToolTip("Who unties, picks, searches or binds, with their own stats and tools")
        self.acting.setMaxVisibleItems(24)
        self.mark_button = MarkedButton("Mark", "down", self.show_states)
        self.cell_button = MarkedButton("Cell", "down", self._show_cells)
        self.more_button = MarkedButton("More", "down", self._show_more)
        self.cell_button.setToolTip("Put in a cell, let out, or shut the door")
        self.more_button.setToolTip("Search, tether, confiscate, steal, set a timer and the like")
        self.head.setStretch(0, 0)  # the heading is the list's label
        self.head.addWidget(self.acting)
        self.head.addStretch()
        for menu_button in (self.cell_button, self.more_button):  # here, to leave the verbs their row
            self.head.addWidget(menu_button)
        flow.addWidget(self.mark_button)
        self.offers = WidgetPool(flow, lambda: VerbButton(runner))
        self.acting.activated.connect(self._acting_chosen)

    def _verbs(self, *, on_buttons: bool) -> Iterator[Verb]:
        """The captors' verbs that have a button, or else the others. An unbound captor is offered none."""
        encounter = self._document.encounter
        game, who = game_of(encounter), self._selection.characters[0]
        if who.role != "captor" or who.bound or who.states or self._selection.acting:
            # Tying up and releasing share the last button, since one is wanted only after the other.
            cast = self._selection.characters
            bound = any(each.restraints or each.feigned for each in cast)
            usual = (*game.tables.buttons, _RELEASE if bound else _TIE_UP)
            verbs = (v for v in game.verbs.values() if v.group == "captor" and (v.id in usual) == on_buttons)
            yield from sorted(verbs, key=lambda verb: on_buttons and verb.id in (_RELEASE, _TIE_UP))

    def _offers_of(self, verb: Verb) -> list[Offer]:
        if verb.id == _TIE_UP:
            return [offer for offer in [self._runner.tying_up()] if offer.possible]
        return captor_offers(self._document.encounter, self._selection.ids, self._selection.acting, verb)

    def refresh(self) -> None:
        """Fill the buttons and the list of who can act. A verb with no offer keeps its button's place."""
        offers: list[tuple[str, Offer | None]] = []
        for verb in self._verbs(on_buttons=True):
            label, found = verb.label, self._offers_of(verb)
            if verb.id == _RELEASE:  # whose title would vary with who acts, and move its neighbours
                label = "Release all"
                found = [replace(offer, title=label) for offer in found]
            offers += [(label, offer) for offer in found] or [(label, None)]
        for widget, (title, offer) in self.offers.pair(offers):
            widget.show_verb(title, offer)
        self.cell_button.setVisible(bool(self._document.encounter.cells))
        self._list_actors()

    def _list_actors(self) -> None:
        actors = [(who.id, who.name) for who in self._document.encounter.characters.values()]
        if actors != self._actors:
            self._actors = actors
            self.acting.clear()
            self.acting.addItem("Anyone", "")
            for identifier, name in actors:
                self.acting.addItem(shortened(name, 30), identifier)
        self.acting.setCurrentIndex(self.acting.findData(self._selection.acting))

    def _acting_chosen(self) -> None:
        self._selection.act_as(self.acting.currentData())
        self.mark_button.setFocus()  # in a drop-down list, the one-letter shortcuts would pick names

    def _open_menu(self, opener: QWidget, fill: Callable[[QMenu], None]) -> None:
        menu = new_menu(self)
        fill(menu)
        pop_up(menu, below(opener))

    def show_states(self) -> None:
        """Pop up the menu that marks or clears a state on the selected characters."""
        self._open_menu(self.mark_button, self._marks.fill)

    def _show_cells(self) -> None:
        self._open_menu(self.cell_button, partial(self._custody.add_cells, position=below(self.cell_button)))

    def _show_more(self) -> None:
        self._open_menu(self.more_button, self._fill_more)

    def _fill_more(self, menu: QMenu) -> None:
        position, runner = below(self.more_button), self._runner
        for verb in self._verbs(on_buttons=False):
            for offer in self._offers_of(verb):
                if verb.id == TETHER:  # the diagram's menu has the anchors to choose from
                    add_item(menu, f"{offer.title}…", runner.show_place_menu, TETHER, position)
                else:
                    runner.add_offer(menu, offer, position)
        menu.addSeparator()
        self._custody.add_belongings(menu)
        add_submenu(menu, "Steal", partial(self._custody.add_thefts, position=position))
        menu.addSeparator()
        for title, word in _FORMS:
            add_item(menu, title, runner.open_form, self._selection.action_on_selected(word))
        if self.cell_button.isHidden():
            self._custody.add_cells(menu, position)
