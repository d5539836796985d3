"""The reasons that someone has to surrender."""

from core.games.nonlethal import holds
from core.model.encounter import Character, Encounter

STATE_TRIGGERS = ("overwhelmed", "disarmed")  # kept as the states of the same names


def fallen_leader(encounter: Encounter, who: Character) -> Character | None:
    """A leader of their side who is captured, has surrendered or lies helpless."""
    for leader in encounter.cast_by_trait.get("leader", ()):
        same_side = leader.id != who.id and (leader.role, leader.player) == (who.role, who.player)
        if same_side and holds.is_defeated(encounter, leader):
            return leader
    return None


def ticked_triggers(who: Character) -> tuple[str, ...]:
    return (*who.facts.get("triggers", ()), *(state for state in STATE_TRIGGERS if state in who.states))
