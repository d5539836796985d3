"""A form for any action, built from its verb's fields, with a live preview of what it would do."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialogButtonBox, QLineEdit, QVBoxLayout, QWidget

from core.model.action import Action, Args, amended
from core.model.errors import GaolerError, Incomplete, Refusal
from core.model.names import listed
from core.model.words import lowered
from core.rules.checks import GIVEN
from core.rules.fields import Field
from core.rules.game import verb_named
from core.views.offers.forms import idle_fields
from core.views.offers.offer import offer_of, settled_args
from core.views.preview import describe
from gui.kit.containers import ScrollPane
from gui.kit.dialogs import Dialog
from gui.kit.forms import Form, has_something_to_choose
from gui.kit.text import ElidedLabel, button, label, set_style_class, set_text
from gui.session.document import Document

_WHO_ROLLS = Field(id="roller", label="Who rolls", kind="character", required=True)


class ActionDialog(Dialog):
    """Edits an action's arguments, with the rare ones folded away, and applies it on OK."""

    def __init__(self, document: Document, action: Action, parent: QWidget) -> None:
        encounter = document.encounter
        verb = verb_named(encounter, action.verb)
        super().__init__(verb.label, parent)
        self._document = document
        self._action = action
        self._touched = False
        self._settled = settled_args(encounter, action)
        fields = [
            field
            for field in verb.fields_in(encounter)
            if (field.id != "force" or action.targets) and has_something_to_choose(field, encounter)
        ]
        self._asks_who = action.verb == "check" and len(action.targets) == 1
        if self._asks_who:
            fields.insert(0, _WHO_ROLLS)
        self._rare = [field.id for field in fields if self._is_rare(field, fields)]
        self.form = Form(sorted(fields, key=lambda field: field.id in self._rare), encounter)
        self.form.set_values({**self._settled, **action.args, _WHO_ROLLS.id: "".join(action.targets[:1])})
        self.preview = label(wrap=True)
        self.preview.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.preview.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.buttons = self.button_box(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        self.more = button("More options", self._show_all, "link")
        self.buttons.addButton(self.more, QDialogButtonBox.ButtonRole.ResetRole)
        self._irrelevant = self._irrelevant_fields()
        self._show_fields()

        for box in (e.widget for e in self.form.editors.values() if isinstance(e.widget, QComboBox)):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)

        self._scroll = ScrollPane(self.form)
        names = listed((encounter.characters[key].name for key in action.targets), most=3)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addWidget(
            ElidedLabel(f"{verb.help}: {names}" if names and not self._asks_who else verb.help, "strong")
        )
        layout.addWidget(self._scroll, 1)
        layout.addWidget(self.preview)
        layout.addWidget(self.buttons)

        self.form.edited.connect(self._edited)
        self.buttons.accepted.connect(self._run)
        self._show_preview()
        self._unfold_wanted()
        self._fit()
        self._focus_first_gap()

    def _is_rare(self, field: Field, fields: list[Field]) -> bool:
        if field.required or field.id in self._action.args or all(other.rare for other in fields):
            return False
        has_dice = any(other.id == "roll" for other in fields)
        return field.rare or field.tucked or (has_dice and field.id in GIVEN)

    def _irrelevant_fields(self) -> set[str]:
        editors = self.form.editors
        chosen: Args = {key: editors[key].value() for key in ("gear", "at", "tied") if key in editors}
        return idle_fields(self._document.encounter, self._action.verb, chosen)

    def _show_fields(self) -> None:
        for identifier in self.form.editors:
            self.form.show_field(identifier, shown=identifier not in (*self._rare, *self._irrelevant))
        self.more.setVisible(not self._irrelevant.issuperset(self._rare))

    def _wanted(self) -> Iterator[str]:
        """The ids of the fields that the action needs: the table's dice, or a result if there is no roll."""
        encounter, action = self._document.encounter, self.action()
        offer = offer_of(encounter, action)
        if offer.asks_dice:
            yield from ("roll", "total") if offer.check else ()
            yield from ("stealth",) if offer.lookout else ()
        elif offer.incomplete and not offer_of(encounter, amended(action, result="success")).incomplete:
            yield "result"

    def _unfold_wanted(self) -> None:
        if set(GIVEN).isdisjoint(self.form.editors) and "stealth" not in self.form.editors:
            return
        with suppress(GaolerError):  # something is half typed
            for identifier in self._wanted():
                self._unfold(identifier)

    def _unfold(self, identifier: str) -> None:
        if identifier in self._rare:
            self._rare.remove(identifier)
            self._show_fields()
            self._fit()

    def focus_field(self, identifier: str) -> None:
        """Put the cursor in a field, so that typing replaces what is there."""
        widget = self.form.editors[identifier].widget
        widget.setFocus(Qt.FocusReason.TabFocusReason)
        if isinstance(widget, QLineEdit):
            widget.selectAll()

    def _focus_first_gap(self) -> None:
        editors = self.form.editors
        shown = [key for key in editors if key not in (*self._rare, *self._irrelevant)]
        typed = [key for key in shown if isinstance(editors[key].widget, QLineEdit)]
        if "stat" in editors:  # a check starts from what is rolled
            self.focus_field("stat")
        elif shown:
            self.focus_field((typed or shown)[0])

    def _fit(self) -> None:
        line, room = self.fontMetrics().height(), self.screen().availableGeometry().height()
        self._scroll.setMinimumHeight(min(self.form.sizeHint().height() + 4, max(room - 16 * line, 6 * line)))
        self._scroll.setMinimumWidth(max(self.form.sizeHint().width() + 12, 28 * line))
        self.resize(self.sizeHint())  # `adjustSize` would stop at two thirds of the screen

    def _show_all(self) -> None:
        first = next(identifier for identifier in self._rare if identifier not in self._irrelevant)
        self._rare = []
        self._show_fields()
        self.form.editors[first].widget.setFocus()
        self._fit()
        overhang = self.frameGeometry().bottom() - self.screen().availableGeometry().bottom()
        self.move(self.x(), self.y() - max(overhang, 0))

    def action(self) -> Action:
        """The action as edited.

        An emptied field that had a value is passed on, which restores its default.
        """
        values, kept = self.form.values(), {*self._settled, "cell"}  # "No cell" is itself an answer
        targets = (str(values.pop(_WHO_ROLLS.id)),) if self._asks_who else self._action.targets
        given = {key: value for key, value in values.items() if value != "" or key in kept}
        args = {key: value for key, value in given.items() if key not in self._irrelevant}
        return replace(self._action, targets=targets, args=args)

    def _edited(self) -> None:
        self._touched = True
        if (idle := self._irrelevant_fields()) != self._irrelevant:
            self._irrelevant = idle
            self._show_fields()
            self._fit()
        self._show_preview()
        self._unfold_wanted()

    def _show_preview(self) -> bool:
        """Show what the action would do or, after an edit, why not. Returns whether it can be done."""
        try:
            text, ready, wrong = describe(self._document.encounter, self.action()), True, False
        except GaolerError as error:
            ready, wrong = False, self._touched and not self._lacks_a_value(error)
            text = self._in_form_words(error) if self._touched else self._terms()
        grows = text.count("\n") > self.preview.text().count("\n")
        set_text(self.preview, text)
        if grows and self.isVisible():
            self.resize(self.size().expandedTo(self.sizeHint()))
        set_style_class(self.preview, "danger" if wrong else "muted")
        # Until then OK stays live, so that pressing it tells what is wanted.
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(ready or not self._touched)
        return ready

    def _terms(self) -> str:
        return str(offer_of(self._document.encounter, self._action).terms) if self._action.targets else ""

    def _lacks_a_value(self, error: GaolerError) -> bool:
        if isinstance(error, Refusal) and self._action.targets:
            return offer_of(self._document.encounter, self.action()).incomplete
        return isinstance(error, Incomplete)

    def _in_form_words(self, error: GaolerError) -> str:
        """The refusal, naming and unfolding the field that it asks for."""
        fields = (editor.field for editor in self.form.editors.values())
        if field := next((field for field in fields if field.key in error.keys), None):
            self._unfold(field.id)
            return f"{field.title}: {lowered(error.reason)}"
        return error.reason

    def _run(self) -> None:
        self._touched = True
        if self._show_preview():
            action = self.action()
            self.accept()
            self._document.do(action)
        else:  # OK has just been disabled, which would hand the next Enter to Cancel
            self._focus_first_gap()
