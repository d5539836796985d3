"""Who guards whom, and who holds whom."""

from msgspec.structs import replace

from core.model.encounter import Character, Encounter
from core.rules.ability import can
from core.rules.rota import covers
from core.rules.ruleset import rules_of

CONCEALED = "concealed"


def holds_on(encounter: Encounter, who: Character) -> list[str]:
    """The states that put them in a captor's grip."""
    states = ((word, rules_of(encounter).state(word)) for word in who.states)
    return [word for word, state in states if state.held or (state.may_be_held and who.held_by)]


def _attending(encounter: Encounter, who: Character, reach: str) -> list[Character]:
    posted = [
        w.who for w in encounter.on_watch if w.reach == reach and covers(w, who) and w.who not in who.excused
    ]
    present = (encounter.characters.get(identifier) for identifier in dict.fromkeys((who.guard, *posted)))
    return [guard for guard in present if guard and can(encounter, guard, "guard")]


def guards(encounter: Encounter, who: Character) -> list[Character]:
    """Those within arm's reach who are fit to guard."""
    return _attending(encounter, who, "arm") if who.guard or encounter.on_watch else []


def onlookers(encounter: Encounter, who: Character) -> list[Character]:
    """Guards, and sentries who have them in sight."""
    near, watching = guards(encounter, who), _attending(encounter, who, "sight")
    return near + [sentry for sentry in watching if sentry not in near and can(encounter, sentry, "see")]


def default_captor(encounter: Encounter, who: Character) -> Character | None:
    """The guard, else the first captor, else nobody. A captor fit to act comes before one who is not."""
    if near := guards(encounter, who):
        return near[0]
    unfit = None
    for other in encounter.characters.values():
        if other.role == "captor" and other is not who:
            if can(encounter, other, "handle"):
                return other
            unfit = unfit or other
    return unfit


def default_holder(encounter: Encounter, who: Character) -> str:
    """The id of whoever would pin or grapple them where nobody is named, or "" for nobody in the cast."""
    captor = None if who.role == "captor" else default_captor(encounter, who)
    return captor.id if captor and can(encounter, captor, "guard") else ""


def with_holders(encounter: Encounter) -> Encounter:
    """Give a holder to each hold that came without one, as a typed file's may."""

    def held(who: Character) -> Character:
        if not holds_on(encounter, who):
            return who if who.held_by is None else replace(who, held_by=None)
        if who.held_by is None:
            return replace(who, held_by=who.guard or default_holder(encounter, who))
        return who

    return replace(encounter, characters={key: held(who) for key, who in encounter.characters.items()})
