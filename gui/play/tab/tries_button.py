"""The control for whether and when captives try to escape by themselves."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QMenu, QVBoxLayout, QWidget

from core.model import times
from core.model.action import Action
from core.model.encounter import Character, Encounter
from core.model.errors import BadInput
from core.model.values import Value
from core.play.verbs.roster import TRIES, sheet_fields
from core.rules import rota
from core.views.trying import coming_moments, tries_summary, tries_word
from gui.kit.dialogs import Dialog
from gui.kit.marks import MarkedButton
from gui.kit.menus import add_item, below, new_menu, pop_up
from gui.kit.text import label, set_style_class
from gui.session.document import Document
from gui.session.selection import Selection


class TriesButton(MarkedButton):
    """Says when the selected captives try. Its menu sets that, and whether they help and run."""

    def __init__(self, document: Document, selection: Selection) -> None:
        super().__init__("", "down", self.show_menu, "chip")
        self._document = document
        self._selection = selection
        self.meaning = "tries"
        self.setToolTip("When they try to escape by themselves, and whether they help and run (O)")

    @property
    def _captives(self) -> list[Character]:
        selected = map(self._document.encounter.characters.__getitem__, self._selection.ids)
        return [who for who in selected if who.role == "captive" and not who.absent]

    def refresh(self, *, wanted: bool) -> None:
        """Show what is set for the selected captives, or hide if there are none or it is not `wanted`."""
        if captives := self._captives:
            self.setText(tries_summary(self._document.encounter, captives))
        self.setVisible(wanted and bool(captives))

    def show_menu(self) -> None:
        """Pop up the choices, with a tick at each that all the selected captives share."""
        encounter, captives = self._document.encounter, self._captives
        if self.isHidden() or not captives:
            return
        menu, words = new_menu(self.window()), {tries_word(encounter, who) for who in captives}
        for word, text in TRIES.choices.items():
            add_item(menu, text, self._set, "tries", word, ticked=words == {word})
        moments = QMenu("From a moment", menu)
        menu.insertMenu(menu.actions()[-1], moments)
        moments.menuAction().setCheckable(True)
        moments.menuAction().setChecked(words.isdisjoint(TRIES.choices))
        for moment in coming_moments(encounter, captives[0]):
            add_item(moments, moment.label, self._set, "tries", moment.typed, aside=moment.time)
        add_item(moments, "Another time…", self._ask_for_moment)
        menu.addSeparator()
        for field in (field for field in sheet_fields(encounter) if field.id in ("helps", "runs")):
            shared = all(getattr(who, field.id) for who in captives)
            add_item(menu, field.title, self._set, field.id, not shared, ticked=shared)
        pop_up(menu, below(self))

    def _ask_for_moment(self) -> None:
        dialog = MomentDialog(self._document.encounter, self.window())
        dialog.chosen.connect(partial(self._set, "tries"))
        dialog.open()

    def _set(self, key: str, value: Value) -> None:
        targets = tuple(who.id for who in self._captives)
        self._document.do(Action(verb="set", targets=targets, args={key: value}))


class MomentDialog(Dialog):
    """Takes a typed moment, and says how it is read."""

    chosen = Signal(str)

    def __init__(self, encounter: Encounter, parent: QWidget) -> None:
        super().__init__("From a moment", parent)
        self._encounter = encounter
        self._moment, self.preview = QLineEdit(), label(wrap=True)
        self._moment.setAccessibleName("Moment")
        self._moment.setPlaceholderText("Like 02:00, or day 5 22:00")
        standard = QDialogButtonBox.StandardButton
        buttons = self.button_box(standard.Ok | standard.Cancel)
        self._ok = buttons.button(standard.Ok)
        self._ok.setEnabled(False)
        layout = QVBoxLayout(self)
        layout.addWidget(label("They do nothing until then, and then try whatever the odds", "strong"))
        for widget in (self._moment, self.preview, buttons):
            layout.addWidget(widget)
        self._moment.textEdited.connect(self._read)
        buttons.accepted.connect(self._choose)

    def _read(self, text: str) -> None:
        encounter = self._encounter
        try:
            moment = rota.parse_moment(encounter, text, encounter.clock)
        except BadInput as error:
            ready, reading = False, str(error)
        else:
            ready = moment >= encounter.clock
            reading = (
                f"From {times.moment_text(moment, encounter.starts)}" if ready else "That time has passed."
            )
        self.preview.setText(reading)
        set_style_class(self.preview, "muted" if ready else "danger")
        self._ok.setEnabled(ready)

    def _choose(self) -> None:
        self.chosen.emit(self._moment.text())
        self.accept()
