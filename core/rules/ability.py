"""The one test of what someone can do. Every verb, guard and effect asks here."""

from msgspec.structs import replace

from core.model.encounter import Character, Encounter
from core.model.tasks import Task
from core.rules.condition import Inability, disablement, effects_on_rolls, inability_in


def inability(encounter: Encounter, who: Character, task: Task) -> Inability | None:
    """Return why a character cannot do the task, or None if they can."""
    if not (who.states or who.restraints):
        return None
    if task == "anything":  # which no effect rules out, and the forecast asks most
        return disablement(encounter, who)
    known = encounter.memo.get(key := (inability, who.id))
    if known is None or known[0] is not who:
        # It rests on their own bonds and states alone. Asking about their guards could go round for ever.
        alone = replace(encounter, characters={who.id: who})
        known = encounter.memo[key] = who, alone, effects_on_rolls(alone, who)
    return inability_in(known[1], who, known[2], task)


def can(encounter: Encounter, who: Character, task: Task) -> bool:
    return inability(encounter, who, task) is None
