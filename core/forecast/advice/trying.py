"""Taking a measure on a copy of the encounter, with no dice, and pricing it."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.forecast.advice.measures import Measure
from core.model.action import Action
from core.model.encounter import Character, Encounter
from core.model.errors import Refusal
from core.model.record import Record
from core.play.attempts import planned
from core.play.edits import SetRota
from core.play.engine import apply
from core.rules.dice import distribution
from core.rules.equipment.gear import price
from core.rules.game import verb_named
from core.rules.moves import RESISTING, Move

_NOBODY = Character(id="", name="")


class Option(Record, frozen=True):
    """A measure that the rules allow, and the encounter that it leaves."""

    measure: Measure
    after: Encounter
    price: float | None


def tried(encounter: Encounter, like: Sequence[Measure]) -> Option | None:
    """One measure for several captives, taken for each whom the rules allow it. None if that is nobody."""
    now, changes = encounter, list[Action | SetRota]()
    for measure in like:
        after, settled = now, []
        try:
            for change in measure.changes:
                settled.append(_settled(after, change) if isinstance(change, Action) else change)
                after = apply(after, settled[-1]).encounter
        except Refusal:
            continue
        if _landed(now, after, measure):
            now = after
            changes += settled
    return Option(replace(like[0], changes=tuple(changes)), now, _price(encounter, now)) if changes else None


def _settled(encounter: Encounter, action: Action) -> Action:
    """The action with no dice left to roll. With time and the upper hand, a binding succeeds."""
    move = Move(encounter, verb_named(encounter, action.verb), next(iter(action.targets), None), action.args)
    check, args = planned(move).check, dict(action.args)
    if move.objections and all(objection.code == RESISTING for objection in move.objections):
        args["force"] = True
    if check and check.target is None:
        faces = sorted(distribution(check.dice))
        args["roll"] = faces[(len(faces) - 1) // 2]
    elif check:
        args["result"] = "success"
    return replace(action, args=args)


def _landed(before: Encounter, after: Encounter, measure: Measure) -> bool:
    """A game may put a binding elsewhere than was asked, and then the measure's title would mislead."""
    first = measure.changes[0]
    if not isinstance(first, Action) or first.verb != "bind":
        return True
    old, new = (e.characters[first.targets[0]].worn(str(first.args["at"])) for e in (before, after))
    return old != new


def _price(before: Encounter, after: Encounter) -> float | None:
    """New gear costs its price, and a change to what is worn costs the difference."""
    total = 0.0
    for old, new in zip(before.characters.values(), after.characters.values(), strict=True):
        worth = {(r.gear, r.at): price(before, old, r) or 0 for r in old.restraints}
        for restraint in new.restraints:
            if restraint in old.restraints:
                continue
            key, cost = (restraint.gear, restraint.at), price(after, new, restraint)
            if cost is None and key not in worth:
                return None
            total += max((cost or 0) - worth.get(key, 0), 0)
    for cell in after.cells.values():
        if (old_cell := before.cells.get(cell.id)) != cell:
            if old_cell is None or old_cell.door.gear != cell.door.gear:
                return None  # no game prices a door, though one may price its lock
            was, now = price(before, _NOBODY, old_cell.door), price(after, _NOBODY, cell.door)
            if was is None or now is None:
                return None
            total += max(now - was, 0)
    return total
