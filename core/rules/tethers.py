"""Who is tied to whom."""

from collections.abc import Iterator

from core.model.encounter import TETHER, Character, Encounter, Restraint

_anchored: tuple[object, dict[str, list[tuple[Character, Restraint]]]] = (None, {})


def tethered_to(encounter: Encounter, who: Character) -> list[tuple[Character, Restraint]]:
    """Those whose tether ends at this character. The index is kept for the last cast asked about."""
    global _anchored
    cast, index = _anchored
    if cast is not encounter.characters:
        index = {}
        for wearer, tether in _tethers(encounter):
            index.setdefault(tether.anchor, []).append((wearer, tether))
        _anchored = (encounter.characters, index)
    return index.get(who.id, [])


def _tethers(encounter: Encounter) -> Iterator[tuple[Character, Restraint]]:
    for wearer in encounter.characters.values():
        for restraint in wearer.restraints:
            if restraint.anchor and restraint.at == TETHER:
                yield wearer, restraint


def has_binding(who: Character) -> bool:
    """Anything that holds them, a tether aside."""
    return bool(who.worn("hands", "feet", "body", "neck"))


def anchor_name(encounter: Encounter, tether: Restraint) -> str:
    anchor = encounter.characters.get(tether.anchor)
    return anchor.name if anchor else tether.to or "a fixed point"
