"""The small box that takes real dice: type the number, press Enter."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from core.model.action import Action
from core.model.errors import GaolerError
from core.model.names import listed
from core.model.values import Value
from core.rules.checks import ROLL_FIELDS
from core.rules.fields import parse_value
from core.views.offers import Offer, amended
from core.views.preview import describe
from gui.kit.text import ElidedLabel, button, label, set_style_class
from gui.session.document import Document


class DicePopup(QDialog):
    """Takes a real roll or a bonus for an offer, and applies it."""

    def __init__(self, document: Document, offer: Offer, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        assert offer.check
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName("Real dice")
        set_style_class(self, "popup")
        self._document = document
        self._offer = offer
        # A roll under a stat adds nothing, so ask for the dice, which can be checked, and not a total.
        bare = offer.check.under and not offer.check.modifier
        wanted = ("roll", "bonus") if bare else ("total", "roll", "bonus")
        self._fields = [field for key in wanted for field in ROLL_FIELDS if field.id == key]
        self.edits = {field.id: QLineEdit() for field in self._fields}
        self.problem = label(style="danger", wrap=True)
        self.problem.hide()

        grid = QGridLayout()
        for column, field in enumerate(self._fields):
            edit = self.edits[field.id]
            edit.setAccessibleName(field.title)
            edit.setToolTip(field.help)
            edit.returnPressed.connect(self._submit)
            grid.addWidget(
                label(f"or {field.title.lower()}" if field.id == "roll" and column else field.title, "small"),
                0,
                column,
            )
            grid.addWidget(edit, 1, column)
        buttons = QHBoxLayout()
        buttons.addWidget(button("App rolls", lambda: self._do(app=True)))
        if offer.slow:
            buttons.addWidget(button("Roll when due", self._do))
        buttons.addStretch()
        buttons.addWidget(button("OK", self._submit, "primary"))
        names = listed((document.encounter.characters[key].name for key in offer.action.targets), most=2)
        layout = QVBoxLayout(self)
        layout.addWidget(ElidedLabel(f"{offer.title}: {names}", "strong"))
        layout.addWidget(label(offer.terms, "small", wrap=True))
        layout.addLayout(grid)
        layout.addWidget(self.problem)
        layout.addLayout(buttons)
        self.setFixedWidth(25 * self.fontMetrics().height())

    def pop_up(self, position: QPoint) -> None:
        """Show it at a global position, moved if need be to stay on the screen."""
        self.resize(self.width(), self.heightForWidth(self.width()))
        room = (QGuiApplication.screenAt(position) or self.screen()).availableGeometry()
        self.move(
            min(position.x(), room.right() - self.width()), min(position.y(), room.bottom() - self.height())
        )
        self.show()
        self.edits[self._fields[0].id].setFocus()

    def _submit(self) -> None:
        if any(edit.text().strip() for edit in self.edits.values()) or self._offer.slow:
            self._do()
        else:
            self._complain("Type the number, or let the app roll.")

    def _do(self, *, app: bool = False) -> None:
        try:
            action = self._action(app=app)
            describe(self._document.encounter, action)  # raises now, while a typo can still be mended
        except GaolerError as error:
            self._complain(str(error))
            return
        self.accept()
        self._document.do(action)

    def _action(self, *, app: bool) -> Action:
        typed = [field for field in self._fields if self.edits[field.id].text().strip()]
        args: dict[str, Value] = {f.id: parse_value(f, self.edits[f.id].text(), 1) for f in typed}
        if app:
            args = {"app": True, **({"bonus": args["bonus"]} if "bonus" in args else {})}
        return amended(self._offer.action, **args)

    def _complain(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.show()
        self.resize(self.width(), self.heightForWidth(self.width()))
        self.edits[self._fields[0].id].selectAll()
