"""Who can act, who guards whom, and who is tied to whom."""

from collections.abc import Iterator

from core.encounter import TETHER, Character, Encounter, Restraint
from core.rota import covers
from core.ruleset import rules_of

CONCEALED = "concealed"


def disability(encounter: Encounter, who: Character) -> str:
    """The state that keeps them from acting, if any."""
    disabling = rules_of(encounter).disabling
    return next((state for state in who.states if state in disabling), "")


def holds_on(encounter: Encounter, who: Character) -> list[str]:
    """The states that put them in a captor's grip."""
    rules = rules_of(encounter)
    return [state for state in who.states if rules.state(state).held]


def _attending(encounter: Encounter, who: Character, *reaches: str) -> list[Character]:
    posted = [
        w.who
        for w in encounter.on_watch
        if w.reach in reaches and covers(w, who) and w.who not in who.excused
    ]
    present = (encounter.characters.get(identifier) for identifier in dict.fromkeys((who.guard, *posted)))
    return [guard for guard in present if guard and not disability(encounter, guard)]


def guards(encounter: Encounter, who: Character) -> list[Character]:
    """Those within arm's reach who are fit to guard."""
    return _attending(encounter, who, "arm") if who.guard or encounter.on_watch else []


def onlookers(encounter: Encounter, who: Character) -> list[Character]:
    """Guards, and sentries who have them in sight."""
    return _attending(encounter, who, "arm", "sight")


def default_captor(encounter: Encounter, who: Character) -> Character | None:
    """The guard, else the first captor, else nobody. A captor fit to act comes before one who is not."""
    if near := guards(encounter, who):
        return near[0]
    unfit = None
    for other in encounter.characters.values():
        if other.role == "captor" and other is not who:
            if not disability(encounter, other):
                return other
            unfit = unfit or other
    return unfit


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
