"""Who guards whom, and who holds whom."""

from collections.abc import Container, Iterable, Iterator

from msgspec.structs import replace

from core.model.encounter import Character, Encounter, Reach
from core.rules.ability import can
from core.rules.rota import covers
from core.rules.ruleset import rules_of

CONCEALED = "concealed"


def holds_on(encounter: Encounter, who: Character) -> list[str]:
    """The states that put them in a captor's grip."""
    states = ((word, rules_of(encounter).state(word)) for word in who.states)
    return [word for word, state in states if state.held or (state.may_be_held and who.held_by)]


def _on_watch_over(encounter: Encounter, who: Character, reach: Reach) -> Iterator[str]:
    for watch in encounter.on_watch:
        if watch.reach == reach and covers(watch, who) and watch.who not in who.excused:
            yield watch.who


def _fit_to_guard(encounter: Encounter, identifiers: Iterable[str | None]) -> list[Character]:
    present = map(encounter.find, dict.fromkeys(identifiers))
    return [guard for guard in present if guard and can(encounter, guard, "guard")]


def guards(encounter: Encounter, who: Character) -> list[Character]:
    """Those within arm's reach who are fit to guard: posted, on watch, or holding them."""
    if not (who.guard or who.held_by or encounter.on_watch):
        return []
    return _fit_to_guard(encounter, (who.guard, *_on_watch_over(encounter, who, "arm"), who.held_by))


def onlookers(encounter: Encounter, who: Character) -> list[Character]:
    """Guards, and sentries who have them in sight."""
    near, watching = guards(encounter, who), _fit_to_guard(encounter, _on_watch_over(encounter, who, "sight"))
    return near + [sentry for sentry in watching if sentry not in near and can(encounter, sentry, "see")]


def default_captor(encounter: Encounter, who: Character) -> Character | None:
    """A guard, else the first captor, else nobody. One who can use their hands comes before one who cannot.

    Nobody is taken to act against a captor but whoever guards or holds them.
    """
    others = () if who.role == "captor" else encounter.captors
    candidates = (*guards(encounter, who), *others)
    able = (captor for captor in candidates if can(encounter, captor, "handle"))
    return next(able, candidates[0] if candidates else None)


def default_holder(encounter: Encounter, who: Character) -> Character | None:
    """Whoever would pin or grapple them where nobody is named."""
    captor = default_captor(encounter, who)
    return captor if captor and can(encounter, captor, "guard") else None


def with_holders(encounter: Encounter, unsaid: Container[str]) -> Encounter:
    """Give a holder to those of these characters who are held, since a file need not name one."""

    def held(who: Character) -> Character:
        if not holds_on(encounter, who):
            return replace(who, held_by=None) if who.held_by else who
        holder = encounter.find(who.guard) or default_holder(encounter, who)
        return replace(who, held_by=holder.id) if holder and who.id in unsaid else who

    return replace(encounter, characters={key: held(who) for key, who in encounter.characters.items()})
