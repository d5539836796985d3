"""Editing the effects of a piece of gear, one to a row."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QSpinBox, QWidget

from core.model.errors import BadInput
from core.model.restraints import Effect, Gear
from core.model.words import as_id, label_of
from core.rules.ruleset import Ruleset
from core.views.homebrew import EFFECT_KINDS, condition_text, conditions, single_effects, subjects
from gui.kit.containers import flush_column
from gui.kit.marks import MarkedButton
from gui.kit.signals import connect_plain
from gui.kit.text import button, drop_down

_WITH_AMOUNT = ("modifier", "cap")


class EffectRow(QWidget):
    """The controls for one effect: its kind, its subject, its amount and when it applies."""

    edited = Signal()

    def __init__(self, rules: Ruleset, gear: Gear, effect: Effect) -> None:
        super().__init__()
        self._rules = rules
        self._needs = effect.needs
        self.kind = drop_down("Kind of effect", letters=6)
        self.subject = drop_down("What", letters=8)
        self.when = drop_down("When", letters=8)
        self.subject.setEditable(True)
        self.subject.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.note = QLineEdit(effect.note)
        self.note.setAccessibleName("Note")
        self.note.setCursorPosition(0)
        self.amount = QSpinBox()
        self.amount.setAccessibleName("Amount")
        self.amount.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.amount.setRange(min(effect.amount, -999), max(effect.amount, 999))
        self.amount.setValue(effect.amount)
        self.remove = MarkedButton("", "cross", style="link")
        self.remove.setAccessibleName("Remove this effect")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.kind, self.subject, self.note, self.amount, self.when, self.remove):
            layout.addWidget(widget, 1 if widget in (self.subject, self.note) else 0)
        self._fill(gear, effect)
        self.kind.currentIndexChanged.connect(self._offer_subjects)
        for signal in (
            self.kind.currentIndexChanged,
            self.subject.editTextChanged,
            self.note.textEdited,
            self.amount.valueChanged,
            self.when.currentIndexChanged,
        ):
            signal.connect(self.edited)

    def _fill(self, gear: Gear, effect: Effect) -> None:
        for word, text in EFFECT_KINDS.items():
            self.kind.addItem(text, word)
        kind = next((kind for kind in EFFECT_KINDS if getattr(effect, kind)), "forbid")
        self.kind.setCurrentIndex(self.kind.findData(kind))
        self._offer_subjects()
        word = effect.modifier or effect.cap or "".join((*effect.forbid, *effect.grant))
        self.subject.setEditText(subjects(self._rules, kind).get(word) or label_of(word))
        self._conditions = list(conditions(self._rules, gear))
        if effect.when not in self._conditions:  # a pack can say more than the list offers
            self._conditions.append(effect.when)
        self.when.addItems([condition_text(when) for when in self._conditions])
        self.when.setCurrentIndex(self._conditions.index(effect.when))

    def _offer_subjects(self) -> None:
        kind = self.kind.currentData()
        self.subject.clear()
        self.subject.addItems(sorted(subjects(self._rules, kind).values()))
        self.subject.setCurrentIndex(-1)
        self.subject.setHidden(kind == "note")
        self.note.setHidden(kind != "note")
        self.amount.setHidden(kind not in _WITH_AMOUNT)

    def effect(self) -> Effect:
        """The effect as edited. Raises `BadInput`."""
        kind = self.kind.currentData()
        text = (self.note.text() if kind == "note" else self.subject.currentText()).strip()
        if not as_id(text):
            raise BadInput("An effect is blank. Fill it in or remove it.")
        ids = {as_id(title): word for word, title in subjects(self._rules, kind).items()}
        word = ids.get(as_id(text), as_id(text))
        when = self._conditions[self.when.currentIndex()]
        match kind:
            case "note":
                return Effect(note=text, needs=self._needs, when=when)
            case "modifier":
                return Effect(modifier=word, amount=self.amount.value(), when=when)
            case "cap":
                return Effect(cap=word, amount=self.amount.value(), when=when)
            case "grant":
                return Effect(grant=(word,), when=when)
            case "forbid":
                return Effect(forbid=(word,), when=when)
        raise AssertionError(f"no editor for effects of kind {kind}")


class EffectRows(QWidget):
    """The rows for all of a piece of gear's effects, which can be added and removed."""

    edited = Signal()

    def __init__(self, rules: Ruleset, gear: Gear) -> None:
        super().__init__()
        self._rules, self._gear = rules, gear
        self.rows: list[EffectRow] = []
        self.add = button("+ Add an effect", self._add_blank, "link")
        self._layout = flush_column(self)
        foot = QHBoxLayout()
        foot.addWidget(self.add)
        foot.addStretch()
        self._layout.addLayout(foot)
        for effect in single_effects(gear):
            self._add(effect)

    def effects(self) -> tuple[Effect, ...]:
        """The effects as edited. Raises `BadInput`."""
        return tuple(row.effect() for row in self.rows)

    def _add(self, effect: Effect) -> None:
        row = EffectRow(self._rules, self._gear, effect)
        self._layout.insertWidget(len(self.rows), row)
        self.rows.append(row)
        row.edited.connect(self.edited)
        connect_plain(row.remove.clicked, partial(self._remove, row))

    def _add_blank(self) -> None:
        self._add(Effect())
        self.rows[-1].show()
        self.rows[-1].kind.setFocus()
        self.edited.emit()

    def _remove(self, row: EffectRow) -> None:
        self.rows.remove(row)
        self.add.setFocus()
        row.hide()
        row.deleteLater()
        self.edited.emit()
