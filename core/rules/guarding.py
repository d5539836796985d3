"""Who guards whom, and who holds whom."""

from collections.abc import Container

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
    present = (encounter.find(identifier) for identifier in dict.fromkeys((who.guard, *posted)))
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
    others = [captor for captor in encounter.captors if captor is not who]
    return next(
        (captor for captor in others if can(encounter, captor, "handle")), others[0] if others else None
    )


def default_holder(encounter: Encounter, who: Character) -> Character | None:
    """Whoever would pin or grapple them where nobody is named."""
    captor = None if who.role == "captor" else default_captor(encounter, who)
    return captor if captor and can(encounter, captor, "guard") else None


def with_holders(encounter: Encounter, unsaid: Container[str]) -> Encounter:
    """Give a holder to those of these characters who are held, since a file need not name one."""

    def held(who: Character) -> Character:
        if not holds_on(encounter, who):
            return replace(who, held_by=None) if who.held_by else who
        holder = encounter.find(who.guard) or default_holder(encounter, who)
        return replace(who, held_by=holder.id) if holder and who.id in unsaid else who

    return replace(encounter, characters={key: held(who) for key, who in encounter.characters.items()})
