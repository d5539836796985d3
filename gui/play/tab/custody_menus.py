"""The menus for the selected characters' cell and belongings, and for stealing."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from core.model.action import Action, amended
from core.model.encounter import Character, Encounter
from core.model.quoting import quoted
from core.model.restraints import DOOR
from core.model.words import lowered
from core.rules.equipment.items import HIDDEN, KEY, belongings_of, item_named, thing_text
from core.rules.ruleset import rules_of
from core.views.offers.offer import Offer, offer_of
from gui.kit.menus import add_item, add_submenu
from gui.play.actions.runner import ActionRunner
from gui.session.document import Document
from gui.session.selection import Selection

_MOST_THEFTS = 12
_MOST_TRIED = 40  # of the other side, in search of those thefts


def _thefts(encounter: Encounter, who: Character) -> Iterator[Offer]:
    """The thefts that a captive could make from the captors, or that a captor could suffer."""
    rules, is_victim = rules_of(encounter), who.role == "captor"
    others = (other for other in encounter.characters.values() if (other.role == "captor") != is_victim)
    for other in islice(others, _MOST_TRIED):
        thief, victim = (other, who) if is_victim else (who, other)
        for item in dict.fromkeys(
            (KEY, *(item_named(rules, thing) or thing for thing in (*victim.hides, *victim.carries)))
        ):
            action = Action(verb="steal", targets=(victim.id,), args={"item": item, "by": thief.id})
            if (offer := offer_of(encounter, action)).possible:
                what = offer.title if not offer.incomplete else f"Steal {thing_text(rules, item)}"
                yield replace(
                    offer,
                    title=f"{thief.name}: {lowered(what)}" if is_victim else f"{what} from {victim.name}",
                )


class CustodyMenus:
    """Fills the menus for cells, belongings and thefts, each when it opens."""

    def __init__(self, document: Document, selection: Selection, runner: ActionRunner) -> None:
        self._document = document
        self._selection = selection
        self._runner = runner

    @property
    def _selected(self) -> list[Character]:
        return self._selection.characters

    def add_cells(self, menu: QMenu, position: QPoint) -> None:
        """Add the items that move the selected characters between cells, and unlock or shut the door."""
        encounter = self._document.encounter
        actions = [self._selection.action_on_selected("confine", cell=key) for key in (*encounter.cells, "")]
        if cell := encounter.cell_of(self._selected[0]):
            unlock = Action(verb="release", targets=self._selection.ids[:1], args={"at": DOOR})
            acting = self._selection.acting
            actions.append(amended(unlock, by=acting) if acting else unlock)
            actions.append(Action(verb="shut", args={"name": quoted(cell.name)}))
        for offer in (offer_of(encounter, action) for action in actions):
            if offer.possible:
                self._runner.add_offer(menu, offer, position)
        menu.addSeparator()
        add_item(
            menu,
            "New cell…",
            self._runner.open_form,
            Action(verb="cell", args={"holds": self._selection.ids}),
        )

    def add_belongings(self, menu: QMenu) -> None:
        """Add the items that take or return the selected characters' belongings, if there are any."""
        encounter, on_selected = self._document.encounter, self._selection.action_on_selected
        if len(self._selected) == 1 and belongings_of(rules_of(encounter), self._selected[0]):
            add_submenu(menu, "Hidden", self._add_things)
        if any(who.carries for who in self._selected):
            cast = encounter.characters.values()
            for kept in dict.fromkeys(each.kept for who in cast for each in who.confiscated if each.kept):
                add_item(menu, f"Confiscate to {kept}", self._runner.run, on_selected("confiscate", to=kept))
            add_item(menu, "Confiscate…", self._runner.open_form, on_selected("confiscate"))
        if any(who.confiscated for who in self._selected):
            add_item(menu, "Give back belongings", self._runner.run, on_selected("restore"))

    def _add_things(self, menu: QMenu) -> None:
        """Add each of the selected character's belongings, ticked if it is hidden."""
        things = belongings_of(rules_of(self._document.encounter), self._selected[0])
        for index, thing in enumerate(things):
            name = thing.removesuffix(HIDDEN)
            turned = (*things[:index], name + HIDDEN if name == thing else name, *things[index + 1 :])
            action = self._selection.action_on_selected("set", belongings=turned)
            add_item(menu, name, self._runner.run, action, ticked=name != thing)

    def add_thefts(self, menu: QMenu, position: QPoint) -> None:
        """Add each theft that the first selected character could make or suffer."""
        who = self._selected[0]
        thefts = sorted(_thefts(self._document.encounter, who), key=lambda offer: not offer.allowed)
        for offer in thefts[:_MOST_THEFTS]:
            self._runner.add_offer(menu, offer, position)
        menu.addSeparator()
        add_item(
            menu,
            f"Steal from {who.name}…",
            self._runner.open_form,
            Action(verb="steal", targets=(who.id,), args={"item": KEY}),
        )
