"""The line at the foot of the tab: what the selected wear, the house rules, and when the scene starts."""

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from core.model import times
from core.model.action import Action
from core.model.encounter import Character, Encounter
from core.model.names import listed
from core.model.restraints import PLACES
from core.model.words import label_of
from core.rules.equipment.gear import catalog, gear_of, noun
from gui.kit.marks import MarkedButton
from gui.kit.menus import below, new_menu, pop_up
from gui.kit.text import ElidedLabel, button, shortened
from gui.play.actions.runner import ActionRunner
from gui.session.document import Document
from gui.session.selection import Selection


class SetupBar(QWidget):
    """Puts gear on the selected characters with no play, and opens the forms that set up the scene."""

    def __init__(self, document: Document, selection: Selection, runner: ActionRunner) -> None:
        super().__init__()
        self._document, self._selection, self._runner = document, selection, runner
        self.wearing = MarkedButton("Already bound", "down", self._offer_gear)
        self.wearing.setToolTip("Put gear on the selected, or take it back, with no pin, roll or log line")
        self.worn = ElidedLabel(style="muted")
        self.worn.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.start = button("", lambda: runner.open_form(Action(verb="scene"), at_field="starts"), "link")
        self.start.setToolTip("Change the day and the time at which the scene starts")
        self.rules = button("House rules", lambda: runner.open_form(Action(verb="option")), "link")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(10)
        row.addWidget(self.wearing)
        row.addWidget(self.worn, 1)
        row.addWidget(self.rules)
        row.addWidget(self.start)

    def refresh(self) -> None:
        """Catch up with the encounter and the selection."""
        encounter = self._document.encounter
        chosen = self._selection.characters
        self.wearing.setEnabled(bool(chosen))
        self.worn.show_text(_worn_text(encounter, chosen) if chosen else "")
        self.start.setText(f"Starts {times.moment_text(0, encounter.starts)}")

    def _offer_gear(self) -> None:
        menu, position = new_menu(self), below(self.wearing)
        fitted = {place for gear in catalog(self._document.encounter).values() for place in gear.places}
        for place in filter(fitted.__contains__, PLACES):
            self._runner.add_wearing(menu.addMenu(label_of(place)), place, position)
        pop_up(menu, position)


def _worn_text(encounter: Encounter, chosen: list[Character]) -> str:
    """Like "Vex: rope (hands), gag (mouth)". Of a group, it says how many wear what not all do."""
    wearers: dict[str, set[str]] = {}
    for who in chosen:
        for restraint in who.restraints:
            name = noun(gear_of(encounter, restraint))
            piece = name if name == restraint.at else f"{name} ({restraint.at})"
            wearers.setdefault(piece, set()).add(who.id)
    pieces = (
        piece if len(ids) == len(chosen) else f"{piece} on {len(ids)}" for piece, ids in wearers.items()
    )
    return f"{listed((shortened(who.name, 24) for who in chosen), most=2)}: {', '.join(pieces) or 'no bonds'}"
