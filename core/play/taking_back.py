"""What the captors can put back on one whom they catch, and take from them."""

from core.model.encounter import Character, Encounter
from core.model.restraints import Restraint
from core.rules.gear import gear_of
from core.rules.guarding import has_something_to_hide
from core.rules.keys import KEY, keys_held
from core.rules.reach import jam_between


def to_put_back(encounter: Encounter, who: Character) -> list[Restraint]:
    """What they got off that could go on again now. A spell is spent, and a jammed door is in the way."""
    if jam_between(encounter, None, who.cell):
        return []
    lasting = (each for each in who.came_off if not gear_of(encounter, each).lasts)
    return [each for each in lasting if _is_at_hand(encounter.find(each.anchor), who)]


def _is_at_hand(anchor: Character | None, who: Character) -> bool:
    """Whether a tether's other end is there to be tied to. A captive must be back in their bonds first."""
    if anchor is None or anchor.role != "captive":
        return True
    is_back = not (anchor.absent or has_something_to_hide(anchor)) and all(
        each.anchor for each in anchor.came_off
    )
    return is_back and anchor.cell == who.cell


def keys_on(encounter: Encounter, who: Character) -> tuple[str, ...]:
    """The item to take from one who has the captors' keys, or else nothing."""
    return (KEY,) if who.role == "captive" and keys_held(encounter, who) else ()
