"""What the player window and the custody sheets both say, in few words."""

from collections.abc import Iterable, Mapping

from core.model.encounter import GONE, Character, Encounter
from core.model.words import label_of, lowered
from core.rules.ruleset import rules_of
from core.views.effects import EffectLine

NO_BREAK = "\N{NO-BREAK SPACE}"
Facts = Mapping[str, tuple[str, ...]]


def is_held(who: Character) -> bool:
    """A character is held if they are a captive or kept like one, and still here."""
    kept = who.role == "captive" or bool(who.restraints or who.feigned or who.cell)
    return kept and GONE not in who.states


def tracked_lines(encounter: Encounter, facts: Facts) -> tuple[str, ...]:
    """Word what the game tracks, of the scene or of one character, like "Dangers: deadly weapon"."""
    tables = rules_of(encounter).tables

    def words(key: str) -> str:
        return ", ".join(
            lowered(tables.advice.get(key, {}).get(word) or label_of(word)) for word in facts[key]
        )

    return tuple(f"{field.title}: {words(field.id)}" for field in tables.scene if facts.get(field.id))


def beyond_status(lines: Iterable[EffectLine]) -> tuple[EffectLine, ...]:
    """Leave out the states that the character's status has named."""
    return tuple(line for line in lines if not line.in_status)


def _state_text(line: EffectLine) -> str:
    return f"{line.text} {line.source}" if line.id == "tethered" else line.text  # the source says to what


def penalties_text(lines: Iterable[EffectLine]) -> str:
    """Word the states and figures among these lines. No figure can be parted from its name or its unit."""
    said = (
        NO_BREAK.join((line.text, line.amount.replace(" ", NO_BREAK, 1)))
        if line.amount
        else _state_text(line)
        for line in lines
        if line.kind in ("state", "value")
    )
    return " · ".join(said)
