"""The penalties of several characters side by side, for a fight."""

from collections.abc import Sequence

from core.encounter import Encounter, Record
from core.names import listed
from core.ruleset import Ruleset, rules_of
from core.standing import Standing, standing_of
from core.views.effects import amount_text, effect_lines, quantity, source_of


class Comparison(Record, frozen=True, kw_only=True):
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    tips: tuple[tuple[str, ...], ...] = ()


def _figure(rules: Ruleset, standing: Standing, value: str) -> str:
    if value not in standing.values:
        return ""
    return amount_text(quantity(rules, value), standing.value(value), brief=True)


def compare(encounter: Encounter, targets: Sequence[str]) -> Comparison:
    rules = rules_of(encounter)
    cast = [encounter.characters[target] for target in targets]
    standings = [standing_of(encounter, who) for who in cast]
    present = dict.fromkeys(value for standing in standings for value in standing.values)
    ordered = dict.fromkeys((*(value for value in rules.tables.values if value in present), *present))
    values = [value for value in ordered if quantity(rules, value).column]
    rows, tips = [], []
    for who, standing in zip(cast, standings, strict=True):
        lines = list(effect_lines(encounter, who, standing))
        cannot = listed((line.text.lower() for line in lines if line.kind == "cannot"), "or", most=99)
        states = [line.text for line in lines if line.kind == "state"]
        limits = " · ".join((*states, *[f"Cannot {cannot}"] * bool(cannot)))
        everything = "\n".join(line.sentence for line in lines)
        rows.append((who.name, *(_figure(rules, standing, value) for value in values), limits))
        tips.append((everything, *(source_of(standing, value) for value in values), everything))
    columns = ("Name", *(quantity(rules, value).column for value in values), "Limits")
    return Comparison(columns=columns, rows=tuple(rows), tips=tuple(tips))
