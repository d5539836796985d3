"""Saying where a candidate's values came from."""

from collections.abc import Iterable, Iterator

from core.importers.facts import Candidate, Fact
from core.model.words import raised
from core.rules.fields import Field, value_text

_LEADS = {"worked out": "Worked out", "missing": "Missing, so left at the default"}


def fact_text(field: Field, fact: Fact) -> str:
    """Put a value into words."""
    if fact.value is None:
        return "none" if fact.origin == "worked out" else fact.origin
    if isinstance(fact.value, bool):
        return "yes" if fact.value else "no"
    words = fact.value if isinstance(fact.value, tuple) else (value_text(field, fact.value),)
    return ", ".join(field.choices.get(word, word) for word in words)


def origin_lines(candidate: Candidate, fields: Iterable[Field]) -> Iterator[str]:
    """Yield a line on what was worked out, and one on what is missing, where there is any."""
    facts = [(field, candidate.facts[field.id]) for field in fields if field.id in candidate.facts]
    for origin, lead in _LEADS.items():
        by_note: dict[str, list[str]] = {}
        for field, fact in facts:
            if fact.origin == origin:
                value = f" {fact_text(field, fact)}" if origin == "worked out" else ""
                by_note.setdefault(fact.note, []).append(field.title + value)
        parts = [", ".join(titles) + (f" ({note})" if note else "") for note, titles in by_note.items()]
        if parts:
            yield f"{lead}: {'; '.join(parts)}."


def unreadable_lines(candidates: Iterable[Candidate], fields: Iterable[Field]) -> Iterator[str]:
    """Yield a line for each value that is in the file and cannot be read, and for names not understood."""
    titles = {field.id: field.title for field in fields}
    for who in candidates:
        place = f" ({who.place})" if who.place else ""
        for doubt in dict.fromkeys(fact.note for fact in who.facts.values() if fact.doubtful):
            yield f"{who.name}{place}: {raised(doubt)}."
        for key, fact in who.facts.items():
            if fact.origin == "unreadable":
                why = fact.note if fact.note.endswith("?") else f"{fact.note}."
                yield f"{who.name}{place}: {titles[key]} is left at the default: {why}"
