"""The one statement of what the rules of a captive's escape may read, the watch aside.

Whatever is remembered about a captive is worked out from their surroundings alone, and is found again by
those. So a rule that needs more fails at once, and never goes stale.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from core.model.cells import Cell
from core.model.encounter import Character, Encounter
from core.model.record import Record
from core.model.restraints import Gear
from core.model.timers import GearWait, RetryWait
from core.model.values import Value
from core.rules.equipment.tethers import tethered_to
from core.rules.guarding import CAUGHT, LYING_LOW
from core.rules.references import references


class Surroundings(Record, frozen=True):
    """A captive, the people who bear on their escape, their cell, and the rules in force."""

    cast: tuple[Character, ...]  # the captive first
    cell: Cell | None
    ruleset: str
    options: Mapping[str, Value]
    gear: Mapping[str, Gear]
    game: str


def surroundings(encounter: Encounter, who: Character) -> Surroundings:
    """Return what a captive's escape rests on, as things stand."""
    own = _bare(who)
    # A wait at a fellow's gear does not make that fellow bear on anything else.
    ids = (*references(encounter, replace(own, timers=())), *(w.id for w, _ in tethered_to(encounter, who)))
    others = (other for other in map(encounter.find, dict.fromkeys(ids)) if other and other is not who)
    cell = encounter.cell_of(who)
    return Surroundings(
        (own, *(replace(_bare(other), timers=()) for other in others)),
        cell and replace(cell, breach=None),
        encounter.ruleset,
        encounter.options,
        encounter.gear,
        encounter.game,
    )


def _bare(who: Character) -> Character:
    """Return the character without their past, their watchers and how long each timer has left."""
    waits = (replace(t, began=0, due=0) for t in who.timers if isinstance(t, RetryWait | GearWait))
    return replace(
        who,
        states=tuple(state for state in who.states if state not in (CAUGHT, LYING_LOW)),
        timers=tuple(waits),
        guard=None,
        excused=(),
        breaches=(),
        used=(),
        got_past=(),
        stealth_total=0,
        draws={},
        streak=None,
    )


def as_encounter(*each: Surroundings) -> Encounter:
    """Return an encounter of some captives' surroundings, in which nobody watches."""
    others = (who for one in each for who in one.cast[1:])
    return Encounter(
        ruleset=each[0].ruleset,
        game=each[0].game,
        options=each[0].options,
        gear=each[0].gear,
        cells={one.cell.id: one.cell for one in each if one.cell},
        characters={who.id: who for who in (*others, *(one.cast[0] for one in each))},
        seed=0,
    )
