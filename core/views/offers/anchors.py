"""What a tether could be tied to, so that the GM can pick it and need not type it."""

from collections.abc import Iterable, Sequence
from itertools import chain

from core.model.action import Action
from core.model.encounter import Encounter
from core.model.names import named

_USUAL_OBJECTS = ("a post", "a tree")
_MOST_OBJECTS = 4
_MOST_CHARACTERS = 8


def objects(encounter: Encounter, done: Iterable[Action]) -> list[str]:
    """Name the last few objects that were used, and fill up with usual ones. `done` has the latest first."""
    tied = (str(action.args.get("to", "")) for action in done if action.verb in ("tether", "bind", "wear"))
    in_use = (each.to for who in encounter.characters.values() for each in (*who.restraints, *who.feigned))
    names = dict.fromkeys(filter(None, chain(tied, in_use, _USUAL_OBJECTS)))
    return [name for name in names if not named(encounter, name)][:_MOST_OBJECTS]


def neighbours(encounter: Encounter, targets: Sequence[str]) -> list[str]:
    """Name a few of the cast who are at hand, with those in the same cell first and then the captors."""
    cell = encounter.characters[targets[0]].cell
    others = (who for who in encounter.characters.values() if who.id not in targets and not who.absent)
    nearest = sorted(others, key=lambda who: (who.cell != cell, who.role != "captor"))
    return [who.name for who in nearest[:_MOST_CHARACTERS]]
