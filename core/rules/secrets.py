"""What the players and the captors have yet to find out."""

from core.model.breaches import Breach
from core.model.encounter import DEAD, GONE, Character, Encounter
from core.rules.ruleset import rules_of

# The states that tell the GM of a secret breach.
UNSEEN, CONCEALED = "unseen", "concealed"


def own_secrets(who: Character) -> list[Breach]:
    """List the breaches of this character's own making that the players know nothing of."""
    return [breach for breach in who.breaches if breach.secret and not breach.by_another]


def is_hiding(who: Character) -> bool:
    """Whether the players take this character to wear a bond that they have got off."""
    return any(breach.bond for breach in own_secrets(who))


def has_a_secret(encounter: Encounter, who: Character) -> bool:
    """Whether the players take this character to be held by a bond that is off, or a door that is open."""
    cell = encounter.cell_of(who)
    return is_hiding(who) or bool(cell and cell.feigned and not who.player)


def has_something_to_hide(encounter: Encounter, who: Character) -> bool:
    """Whether a guard who looked would find a bond off, the door open or the character gone."""
    cell = encounter.cell_of(who)
    return who.unnoticed or bool(cell and cell.unnoticed)


def is_gone_unseen(who: Character) -> bool:
    """Whether this character has run, and the players must not miss them yet."""
    return bool(who.flight and who.flight.secret)


def is_secret_state(encounter: Encounter, who: Character, state: str) -> bool:
    """Whether the players must not know that the character has the state, for how long, or that it ends."""
    is_secret = state in who.secret_states or rules_of(encounter).state(state).secret
    return is_secret or (state == GONE and is_gone_unseen(who))


def is_absent_unseen(encounter: Encounter, who: Character) -> bool:
    """Whether this character is dead or gone, and the players still take them to be there."""
    absences = (state for state in (DEAD, GONE) if state in who.states)
    return who.absent and all(is_secret_state(encounter, who, state) for state in absences)
