"""What a character's restraints do to them, as lines to read."""

from collections.abc import Iterator
from typing import Literal

from core.model.encounter import Character, Encounter
from core.model.record import Record
from core.model.words import label_of, lowered
from core.rules.checks import percent, signed
from core.rules.effects import Effects
from core.rules.ruleset import Ruleset, rules_of
from core.rules.tables import Quantity


class EffectLine(Record, frozen=True, kw_only=True):
    """One thing that restraints or states do to someone."""

    kind: Literal["cannot", "state", "value", "note"]
    id: str = ""
    text: str
    amount: str = ""  # a value's figure
    source: str = ""
    tone: str = ""
    private: bool = False
    marked: bool = False  # a state that the GM put on, and so can take off

    @property
    def sentence(self) -> str:
        words = f"Cannot {lowered(self.text)}" if self.kind == "cannot" else self.text
        return " ".join(filter(None, (words, self.amount, self.source and f"[{self.source}]")))

    @property
    def sign(self) -> str:
        """Colour is never the only signal."""
        if self.kind == "note":
            return "✓" if self.tone == "good" else "!"
        return {"cannot": "✕", "state": "●", "value": "±"}[self.kind]


def quantity(rules: Ruleset, value: str) -> Quantity:
    """Homebrew gear may modify a value that the tables do not know."""
    return rules.tables.values.get(value) or Quantity(label=label_of(value), column=label_of(value))


def amount_text(form: Quantity, amount: float, *, brief: bool = False) -> str:
    """A value's figure, with its sign or unit."""
    if form.form == "chance":
        return percent(amount)
    figure = (
        signed(amount)
        if form.form == "signed" and amount
        else f"{'×' if form.form == 'times' else ''}{amount:g}"
    )
    return figure if brief else f"{figure} {form.unit}".strip()


def source_of(effects: Effects, value: str) -> str:
    """What gives a value its figure."""
    if value in effects.caps and effects.value(value) == effects.caps[value][0]:
        return effects.caps[value][1]
    parts = effects.modifiers.get(value, {})
    if len(parts) > 1:
        return ", ".join(f"{signed(amount)} {source}" for amount, source in parts.values())
    return next((source for _, source in parts.values()), effects.quantities.get(value, (0, ""))[1])


def effect_lines(encounter: Encounter, who: Character, effects: Effects) -> Iterator[EffectLine]:
    """What they cannot do, then their states, their figures and any notes."""
    rules = rules_of(encounter)
    for ability, source in effects.cannot.items():
        text = rules.tables.abilities.get(ability) or label_of(ability)
        yield EffectLine(kind="cannot", id=ability, text=text, source=source, tone="danger")
    for word, source in effects.states.items():
        state = rules.state(word)
        yield EffectLine(
            kind="state",
            id=word,
            text=state.label,
            source=source,
            tone="secret" if state.secret else "warning",
            private=state.secret,
            marked=word in who.states,
        )
    for value, amount in effects.values.items():
        form, source = quantity(rules, value), source_of(effects, value)
        # A quantity that is just the character's own stat is no effect of anything.
        if not (
            form.quiet or (form.form == "chance" and amount == 1) or (value in rules.stats and not source)
        ):
            figure = amount_text(form, amount)
            yield EffectLine(
                kind="value", id=value, text=form.label, amount=figure, source=source, private=form.private
            )
    for note in effects.notes.values():
        yield EffectLine(
            kind="note", text=note.text, source=note.source, tone=note.tone, private=note.private
        )
