"""Choosing who goes on to a new scene, in which role, and when it starts."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialogButtonBox,
    QHBoxLayout,
    QListWidget,
    QVBoxLayout,
    QWidget,
)

from core.model import times
from core.model.encounter import DEAD, ROLES, Character, Encounter, Role
from core.model.errors import BadInput
from core.model.words import label_of
from core.play.continuing import continued, partings, suggested_roles
from core.rules.fields import Field
from gui.kit.dialogs import Dialog
from gui.kit.forms import Form
from gui.kit.text import button, heading, label, set_style_class, shortened
from gui.session.document import Document

_MOST_PARTINGS = 4
_FIELDS = (
    Field(id="title"),
    Field(id="starts", help="Like 08:00 or day 15 20:00"),
    Field(id="cells", label="They stay in their cells", kind="flag", default="true"),
)
_ABOUT = "They go on as they are, and their timers run until the new scene starts. This one stays open."


def _row_text(who: Character, role: Role) -> str:
    part = role if role == who.role else f"was {who.role}, now {role}"
    absence = ("dead" if DEAD in who.states else "gone") if who.absent else ""
    return f"{shortened(who.name)}  ({absence or part})"


class ContinueDialog(Dialog):
    """Signals a new encounter that carries on from the document's, which it leaves as it is."""

    chosen = Signal(Encounter)

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__("Continue in a new scene", parent)
        self._document = document
        self._encounter = encounter = document.encounter
        self._now = encounter.starts + encounter.clock
        self.form = Form(_FIELDS, encounter)
        title = f"{document.name.removesuffix(', continued')}, continued"
        self.form.set_values({"title": title, "starts": times.moment_text(0, self._now)})
        self.form.show_field("cells", shown=any(who.cell for who in encounter.characters.values()))
        self.cast = QListWidget()
        self.cast.setObjectName("ticks")
        self.cast.setAccessibleName("Who goes on")
        self._everyone = list(encounter.characters.values())
        self.cast.addItems([who.name for who in self._everyone])
        self.cast.setCurrentRow(next((row for row, who in enumerate(self._everyone) if not who.absent), 0))
        self._roles: dict[str, Role] = {}
        self._chosen_roles: dict[str, Role] = {}  # by the GM, in place of those suggested
        self.role, self._whose_role = QComboBox(), label()
        self.role.setAccessibleName("Role in the new scene")
        self.role.addItems([label_of(role) for role in ROLES])
        self.preview = label(wrap=True)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.preview.setMinimumHeight(_MOST_PARTINGS * self.fontMetrics().lineSpacing())
        buttons = self.button_box(QDialogButtonBox.StandardButton.Cancel)
        self.start = buttons.addButton("Start the scene", QDialogButtonBox.ButtonRole.AcceptRole)
        self.start.setDefault(True)

        head = QHBoxLayout()
        head.addWidget(heading("Who goes on"), 1)
        head.addWidget(button("All present", lambda: self._tick(everyone=True), "link"))
        head.addWidget(button("Nobody", lambda: self._tick(everyone=False), "link"))
        role_row = QHBoxLayout()
        role_row.addWidget(self._whose_role, 1, Qt.AlignmentFlag.AlignRight)
        role_row.addWidget(self.role)
        layout = QVBoxLayout(self)
        layout.setSpacing(8)
        layout.addWidget(label(_ABOUT, "muted", wrap=True))
        layout.addWidget(self.form)
        layout.addLayout(head)
        layout.addWidget(self.cast, 1)
        layout.addLayout(role_row)
        layout.addWidget(self.preview)
        layout.addWidget(buttons)
        line = self.fontMetrics().height()
        self.resize(30 * line, min(22 * line + 3 * line * self.cast.count() // 2, 39 * line))

        self.form.edited.connect(self._show_preview)
        self.cast.itemChanged.connect(self._show_cast)
        self.cast.currentRowChanged.connect(self._show_role)
        self.role.activated.connect(self._choose_role)
        buttons.accepted.connect(self._start)
        self._tick(everyone=True)

    def _tick(self, *, everyone: bool) -> None:
        """Tick everyone but the dead and the gone, or else nobody."""
        with QSignalBlocker(self.cast):
            for row, who in enumerate(self._everyone):
                goes = everyone and not who.absent
                self.cast.item(row).setCheckState(Qt.CheckState.Checked if goes else Qt.CheckState.Unchecked)
        self._show_cast()

    def _show_cast(self) -> None:
        self._roles = suggested_roles(self._encounter, self._going()) | self._chosen_roles
        with QSignalBlocker(self.cast):
            for row, who in enumerate(self._everyone):
                self.cast.item(row).setText(_row_text(who, self._roles[who.id]))
        self._show_role()
        self._show_preview()

    @property
    def _current(self) -> Character:
        """The character in the current row. There is always one, as the menu item needs a cast."""
        return self._everyone[self.cast.currentRow()]

    def _show_role(self) -> None:
        who = self._current
        goes = who.id in self._going()
        self._whose_role.setText(f"{shortened(who.name, 24)} {'goes on as' if goes else 'stays behind'}")
        self.role.setCurrentIndex(ROLES.index(self._roles[who.id]) if goes else -1)
        self.role.setEnabled(goes)

    def _choose_role(self, index: int) -> None:
        self._chosen_roles[self._current.id] = ROLES[index]
        self._show_cast()

    def _going(self) -> set[str]:
        cast = enumerate(self._everyone)
        return {who.id for row, who in cast if self.cast.item(row).checkState() == Qt.CheckState.Checked}

    def _keeps_cells(self) -> bool:
        return self.form.values()["cells"] is not False

    def _starts(self) -> int:
        """The moment at which the new scene starts. Raises `BadInput`.

        A time with no day is the next such time.
        """
        typed, today = str(self.form.values()["starts"]), times.day_number(0, self._now)
        starts = times.parse_start(typed, today) if typed else self._now
        return times.parse_start(typed, today + 1) if starts < self._now else starts

    def _show_preview(self) -> None:
        going, wrong = self._going(), False
        try:
            self._starts()
            lines = list(partings(self._encounter, going, keep_cells=self._keeps_cells()))
        except BadInput as error:
            lines, wrong = [str(error)], True
        if len(lines) > _MOST_PARTINGS:
            lines[_MOST_PARTINGS - 1 :] = [f"And so for {len(lines) - _MOST_PARTINGS + 1} more."]
        self.preview.setText("\n".join(lines))
        set_style_class(self.preview, "danger" if wrong else "")
        self.start.setEnabled(bool(going) and not wrong)

    def _start(self) -> None:
        going, title, starts = self._going(), str(self.form.values()["title"]), self._starts()
        keep_cells = self._keeps_cells()
        scene = self._document.run_operation(
            "Starting the scene",
            lambda _: continued(
                self._encounter, going, title=title, starts=starts, keep_cells=keep_cells, roles=self._roles
            ),
        )
        self.accept()
        if scene:
            self.chosen.emit(scene)
