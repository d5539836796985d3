"""The reasons that someone has to surrender."""

from core.games.nonlethal import holds
from core.model.encounter import Character, Encounter

STATE_TRIGGERS = ("overwhelmed", "disarmed")  # kept as the states of the same names


def _are_allies(one: Character, other: Character) -> bool:
    return one.id != other.id and (one.role, one.player) == (other.role, other.player)


def fallen_leader(encounter: Encounter, who: Character) -> Character | None:
    """Find a leader of this character's side who is captured, has surrendered or lies helpless."""
    for leader in encounter.cast_by_trait.get("leader", ()):
        if _are_allies(leader, who) and holds.is_defeated(encounter, leader):
            return leader
    return None


def fighting_on(encounter: Encounter, who: Character) -> list[Character]:
    """List those of this character's side who are still in the fight."""
    side = (other for other in encounter.characters.values() if _are_allies(other, who) and not other.absent)
    return [other for other in side if not holds.is_out_of_the_fight(encounter, other)]


def has_a_side_to_shake(encounter: Encounter, who: Character) -> bool:
    """Whether any of this character's side fights on. A leader has followers, in the cast or not."""
    return "leader" in who.traits or bool(fighting_on(encounter, who))


def ticked_triggers(who: Character) -> tuple[str, ...]:
    return (*who.facts.get("triggers", ()), *(state for state in STATE_TRIGGERS if state in who.states))
