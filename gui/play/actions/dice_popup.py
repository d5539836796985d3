"""The small box that takes real dice: type the number, press Enter."""

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from core.model.action import Action, amended
from core.model.encounter import Encounter
from core.model.errors import GaolerError
from core.model.names import listed
from core.model.values import Value
from core.rules.checks import GIVEN, ROLL_FIELDS
from core.rules.fields import Field, parse_value
from core.rules.game import verb_named
from core.rules.moves import STEALTH
from core.rules.ruleset import rules_of
from core.views.offers.offer import Offer
from core.views.preview import describe
from gui.kit.text import ElidedLabel, button, label, set_style_class
from gui.session.document import Document

_REASON = "reason"


def _is_thrown(offer: Offer) -> bool:
    return offer.check is not None and offer.check.dice.read != "taken"


def _fields_for(encounter: Encounter, offer: Offer) -> list[Field]:
    """The attempt's own roll, if it has one, the total against a sentry, and any assumed target."""
    fields = {field.id: field for field in ROLL_FIELDS}
    wanted: list[Field] = []
    if offer.check and (_is_thrown(offer) or not offer.lookout):
        # A roll under a stat adds nothing, so ask for the dice, which can be checked, and not a total.
        # So too where a modifier is no part of the total, or the dice themselves can force a result.
        check = offer.check
        bare = (check.under and not check.modifier) or check.modifies != "total"
        bare |= bool(check.scale and check.scale.reads_the_dice)
        wanted += [fields["roll"]] if bare else [fields["total"], fields["roll"]]
    if offer.lookout and (contest := (rules := rules_of(encounter)).tables.noticing):
        wanted.append(replace(STEALTH, label=f"{rules.stats[contest.stat].title} total"))
    if offer.check and offer.check.given_by:
        verb, word = verb_named(encounter, offer.action.verb), rules_of(encounter).tables.target_word
        target = next(field for field in verb.fields_in(encounter) if field.id == offer.check.given_by)
        wanted.append(replace(target, label=word, help="In place of the one that is assumed"))
    return [*wanted, fields["bonus"], fields[_REASON]] if offer.check else wanted


class DicePopup(QDialog):
    """Takes the real rolls or a bonus for an offer, and applies it."""

    def __init__(self, document: Document, offer: Offer, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName("Real dice")
        set_style_class(self, "popup")
        self._document = document
        self._offer = offer
        self._fields = _fields_for(document.encounter, offer)
        self.edits = {field.id: QLineEdit() for field in self._fields}
        self.problem = label(style="danger", wrap=True)
        self.problem.hide()

        if STEALTH.id in self.edits:
            self.edits[STEALTH.id].setPlaceholderText("App rolls")
            self.edits[STEALTH.id].setText(str(offer.action.args.get(STEALTH.id, "")))
        buttons = QHBoxLayout()
        buttons.addWidget(button("App rolls", lambda: self._do(app=True)))
        if offer.slow and _is_thrown(offer):
            buttons.addWidget(button("Roll when due", self._do))
        buttons.addStretch()
        buttons.addWidget(button("OK", self._submit, "primary"))
        names = listed((document.encounter.characters[key].name for key in offer.action.targets), most=2)
        named = names in (offer.on, offer.terms.roller)
        layout = QVBoxLayout(self)
        layout.addWidget(ElidedLabel(offer.heading if named else f"{offer.heading}: {names}", "strong"))
        layout.addWidget(label(str(offer.terms), wrap=True))
        layout.addLayout(self._lay_out_fields())
        layout.addWidget(self.problem)
        layout.addLayout(buttons)
        self.setFixedWidth(25 * self.fontMetrics().height())

    def _lay_out_fields(self) -> QGridLayout:
        """Set the fields side by side, over the reason, which is hidden until a bonus is typed."""
        grid = QGridLayout()
        for column, field in enumerate(self._fields):
            edit = self.edits[field.id]
            edit.setAccessibleName(field.title)
            edit.setToolTip(field.help)
            edit.returnPressed.connect(self._entered)
            if field.id == _REASON:
                grid.addWidget(edit, 2, 0, 1, column)
                edit.setPlaceholderText(field.help)
                edit.hide()
                self.edits["bonus"].textEdited.connect(self._ask_for_reason)
            else:
                title = f"or {field.title.lower()}" if field.id == "roll" and column else field.title
                grid.addWidget(label(title, "small"), 0, column)
                grid.addWidget(edit, 1, column)
        return grid

    def pop_up(self, position: QPoint) -> None:
        """Show it at a global position, moved if need be to stay on the screen."""
        self._fit()
        room = (QGuiApplication.screenAt(position) or self.screen()).availableGeometry()
        self.move(
            min(position.x(), room.right() - self.width()), min(position.y(), room.bottom() - self.height())
        )
        self.show()
        self.edits[self._fields[0].id].setFocus()

    def _ask_for_reason(self) -> None:
        self.edits[_REASON].show()
        self._fit()

    def _fit(self) -> None:
        self.resize(self.width(), self.heightForWidth(self.width()))

    def _entered(self) -> None:
        """Go on from the attempt's roll to the one against the sentry, if that is still wanted."""
        stealth = self.edits.get(STEALTH.id)
        if stealth and not stealth.text() and self.focusWidget() is not stealth and self._typed():
            stealth.setFocus()
        else:
            self._submit()

    def _typed(self) -> dict[str, str]:
        return {key: edit.text() for key, edit in self.edits.items() if edit.text().strip()}

    def _submit(self) -> None:
        if self._typed().keys() & {*GIVEN, "bonus"} or self._offer.slow or not _is_thrown(self._offer):
            self._do()
        else:
            self._show_problem("Type the number, or let the app roll.")

    def _do(self, *, app: bool = False) -> None:
        try:
            action = self._action(app=app)
            describe(self._document.encounter, action)  # raises now, while a typo can still be mended
        except GaolerError as error:
            self._show_problem(error.reason)
            return
        self.accept()
        self._document.do(action)

    def _action(self, *, app: bool) -> Action:
        typed = self._typed()
        args: dict[str, Value] = {f.id: parse_value(f, typed[f.id], 1) for f in self._fields if f.id in typed}
        if app:
            args = {"app": True, **{key: value for key, value in args.items() if key not in GIVEN}}
        return amended(self._offer.action, **args)

    def _show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.show()
        self._fit()
        self.edits[self._fields[0].id].selectAll()
