"""One piece of homebrew gear being edited, beside a live picture of it."""

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QHBoxLayout, QTextEdit, QVBoxLayout, QWidget

from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.model.restraints import Gear
from core.model.words import label_of
from core.rules.equipment.gear import is_door
from core.rules.ruleset import rules_of
from core.views.diagram.door import DoorFigure
from core.views.diagram.figure import Figure
from core.views.homebrew import (
    gear_fields,
    gear_preview,
    special_fields,
    special_summary,
    target_fields,
    with_targets,
)
from gui.diagram.doors import paint_door
from gui.diagram.palette import Palette
from gui.diagram.pictures import paint_figure
from gui.homebrew.effect_rows import EffectRows
from gui.kit import theme
from gui.kit.containers import ScrollPane, flush_column
from gui.kit.effect_text import write_effects
from gui.kit.fold import Fold
from gui.kit.forms import Form, make_editor
from gui.kit.text import heading, label

_BLANK = Gear(id="", name="")


class _Picture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.figure: Figure | DoorFigure = Figure()
        self.setAccessibleName("How it looks")

    def minimumSizeHint(self) -> QSize:
        return QSize(260, 220)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            rect = QRectF(self.rect())
            if isinstance(self.figure, DoorFigure):
                paint_door(painter, rect, self.figure, theme=theme.current())
            else:
                paint_figure(painter, rect, self.figure, Palette(theme.current()), self.font())


class GearForm(QWidget):
    """Edits a copy of one piece of gear.

    What it does not show, such as the kind, stays as in the original.
    """

    edited = Signal()

    def __init__(self, encounter: Encounter, original: Gear) -> None:
        super().__init__()
        self.original, self._encounter = original, encounter
        rules = rules_of(encounter)
        self.facts = Form(gear_fields(rules, original), encounter)
        self.specials = Form(special_fields(original), encounter)
        self.fold = Fold("Special rules", self.specials)
        for form in (self.facts, self.specials):
            given = {key: getattr(original, key) for key in form.editors}
            form.set_values({key: value for key, value in given.items() if value is not None})
        self.targets = {f.id: make_editor(f, encounter, self) for f in target_fields(rules, original)}
        for key, editor in self.targets.items():
            editor.set_value(original.targets.get(key, ""))
        self.effects = EffectRows(rules, original)
        self.picture, self.place, self.outcome = _Picture(), QComboBox(), QTextEdit()
        self.place.setAccessibleName("Place shown")
        self.outcome.setAccessibleName("What it does there")
        self.outcome.setObjectName("field")
        self.outcome.setReadOnly(True)
        self._lay_out()
        self._untouched = self._previewed = self.gear()
        forms = (self.facts.edited, self.specials.edited, self.effects.edited)
        for signal in (*forms, *(editor.edited for editor in self.targets.values())):
            signal.connect(self.edited)
        self.edited.connect(self._update_preview)
        self.place.currentIndexChanged.connect(self._draw)
        self._update_preview()

    def _lay_out(self) -> None:
        targets = QGridLayout()
        targets.setVerticalSpacing(2)
        targets.setHorizontalSpacing(12)
        for column, editor in enumerate(self.targets.values()):
            editor.widget.setFixedWidth(self.fontMetrics().averageCharWidth() * 9)
            targets.addWidget(label(editor.field.title), 0, column)
            targets.addWidget(editor.widget, 1, column)
        targets.setColumnStretch(len(self.targets), 1)
        fields = QVBoxLayout(page := QWidget())
        fields.setContentsMargins(0, 0, 10, 0)
        fields.addWidget(self.facts)
        fields.addSpacing(8)
        if self.targets:
            fields.addWidget(heading("Targets"))
        fields.addLayout(targets)
        if hint := rules_of(self._encounter).tables.figure_hints.get(self.original.kind):
            fields.addWidget(label(hint, "small", wrap=True))
        fields.addSpacing(8)
        fields.addWidget(self.fold)
        fields.addSpacing(8)
        fields.addWidget(effects_heading := heading("Effects"))
        fields.addWidget(self.effects)
        fields.addStretch()
        shown = flush_column(side := QWidget())
        side.setFixedWidth(self.picture.minimumSizeHint().width() + 30)
        shown.addWidget(self.place)
        shown.addWidget(self.picture, 5)
        shown.addWidget(self.outcome, 2)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(ScrollPane(page), 1)
        layout.addWidget(side)
        if is_door(self.original):  # which nobody wears
            for widget in (effects_heading, self.effects, self.place, self.outcome):
                widget.hide()

    def gear(self) -> Gear:
        """The gear as edited. Raises `BadInput`."""
        given = {**self.facts.values(), **self.specials.values()}
        facts = {key: getattr(_BLANK, key) if value == "" else value for key, value in given.items()}
        facts["name"] = " ".join(str(facts["name"]).split())
        if is_door(self.original) and facts["look"] != self.original.look:
            facts["material"] = ""  # so that bars copied from a plank door are not drawn in wood
        if isinstance(places := facts.get("places"), tuple) and set(places) == set(self.original.places):
            del facts["places"]  # keep the original's order, in which the first is the default
        typed = {key: editor.checked_value() for key, editor in self.targets.items()}
        targets = {key: value for key, value in typed.items() if isinstance(value, int)}
        return replace(with_targets(self.original, targets), **facts, effects=self.effects.effects())

    @property
    def touched(self) -> bool:
        """Whether anything has been edited."""
        try:
            return self.gear() != self._untouched
        except BadInput:
            return True

    def _update_preview(self) -> None:
        """Show the edited gear. While a value is half typed, the last good picture stays."""
        try:
            self._previewed = self.gear()
        except BadInput:
            return
        self.fold.describe("Special rules", special_summary(self._previewed))
        chosen = self.place.currentData()
        with QSignalBlocker(self.place):
            self.place.clear()
            for place in self._previewed.places:
                self.place.addItem(f"Shown at: {label_of(place)}", place)
            self.place.setCurrentIndex(max(self.place.findData(chosen), 0))
        self._draw()

    def _draw(self) -> None:
        if is_door(gear := self._previewed):
            self.picture.figure = DoorFigure(look=gear.look, material=gear.material, keyed=gear.keyed)
            self.picture.update()
            return
        worn = gear_preview(self._encounter, self._previewed, self.place.currentData() or "")
        self.picture.figure = worn.figure
        self.picture.update()
        if worn.effects:
            write_effects(self.outcome.document(), worn.effects, self.devicePixelRatioF(), sources=False)
        else:
            self.outcome.setPlainText("No effects there.")
