"""The penalties of several characters side by side, for a fight."""

from collections.abc import Sequence

from core.model.encounter import Encounter
from core.model.names import listed
from core.model.record import Record
from core.rules.condition import effects_on
from core.rules.effects import Effects
from core.rules.ruleset import Ruleset, rules_of
from core.views.effects import amount_text, effect_lines, quantity, source_of


class Comparison(Record, frozen=True, kw_only=True):
    """A table with a row for each character."""

    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    tips: tuple[tuple[str, ...], ...] = ()


def _figure(rules: Ruleset, effects: Effects, value: str) -> str:
    if value not in effects.values:
        return ""
    return amount_text(quantity(rules, value), effects.value(value), brief=True)


def compare(encounter: Encounter, targets: Sequence[str]) -> Comparison:
    """The figures and limits of these characters, with no column that would be empty."""
    rules = rules_of(encounter)
    cast = [encounter.characters[target] for target in targets]
    all_effects = [effects_on(encounter, who) for who in cast]
    present = dict.fromkeys(value for effects in all_effects for value in effects.values)
    ordered = dict.fromkeys((*(value for value in rules.tables.values if value in present), *present))
    values = [value for value in ordered if quantity(rules, value).column]
    rows, tips = [], []
    for who, effects in zip(cast, all_effects, strict=True):
        lines = list(effect_lines(encounter, who, effects))
        cannot = listed((line.text.lower() for line in lines if line.kind == "cannot"), "or", most=99)
        states = [line.text for line in lines if line.kind == "state"]
        limits = " · ".join([*states, f"Cannot {cannot}"] if cannot else states)
        everything = "\n".join(line.sentence for line in lines)
        rows.append((who.name, *(_figure(rules, effects, value) for value in values), limits))
        tips.append((everything, *(source_of(effects, value) for value in values), everything))
    columns = ("Name", *(quantity(rules, value).column for value in values), "Limits")
    return Comparison(columns=columns, rows=tuple(rows), tips=tuple(tips))
