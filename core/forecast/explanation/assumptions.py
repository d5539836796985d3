"""What a forecast takes for granted."""

from collections.abc import Iterator

from core.model.encounter import Encounter
from core.model.words import lowered
from core.rules.contests import noticing_contest
from core.rules.fields import value_text
from core.rules.ruleset import house_rules, rules_of


def assumptions(encounter: Encounter) -> Iterator[str]:
    """Yield a sentence for each assumption that bears on this encounter."""
    tables = rules_of(encounter).tables
    captives = [who for who in encounter.characters.values() if who.role == "captive" and not who.absent]
    yield "Captives take their best route when nobody is within reach, help each other, and then run."
    if any(who.player for who in captives):
        yield "Players' characters try to escape too."
    if encounter.watches or any(who.guard for who in captives):
        yield "Whatever is noticed raises the alarm. The captors secure them, and they lie low until dawn."
    if any(watch.reach == "sight" for watch in encounter.watches):
        contest = noticing_contest(encounter)
        yield "A captive rolls once against each watcher." if contest else "A watcher sees all that is done."
    yield "Nobody steals, unless an event says so."
    for trait, caveat in tables.unforeseen.items():
        if any(trait in who.traits for who in captives):
            yield caveat
    for field in tables.options:
        if field.assumed and (value := house_rules(encounter).get(field.id)) is not None:
            shown = {**field.choices, "True": "yes", "False": "no"}.get(str(value)) or value_text(
                field, value
            )
            yield f"{field.title} (assumed): {lowered(shown)}."
