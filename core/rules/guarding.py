"""Who guards whom, and who holds whom."""

from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from msgspec.structs import replace

from core.model.encounter import Character, Encounter
from core.rules.ability import can
from core.rules.rota import covers
from core.rules.ruleset import rules_of

# States that every game's rules turn on.
CAUGHT = "caught"
LYING_LOW = "lying-low"  # after an alarm


def holds_on(encounter: Encounter, who: Character) -> list[str]:
    """Return the states that put a character in a captor's grip."""
    states = ((word, rules_of(encounter).state(word)) for word in who.states)
    return [word for word, state in states if state.held or (state.may_be_held and who.held_by)]


def escapes_from_holds(encounter: Encounter, who: Character) -> list[str]:
    """Return the verbs by which a character could get out of their holds, where the game has such."""
    return [verb for word in who.states if (verb := rules_of(encounter).state(word).escape)]


def can_keep_watch(encounter: Encounter, who: Character) -> bool:
    """Whether a character is fit to guard, and is neither in someone's grip nor bound in a cell."""
    return can(encounter, who, "guard") and not (who.held_by or (who.cell and who.bound))


def can_be_sentry(encounter: Encounter, who: Character) -> bool:
    return can_keep_watch(encounter, who) and can(encounter, who, "see")


def guards(encounter: Encounter, who: Character) -> list[Character]:
    """Return those within arm's reach who are fit to guard: posted, on watch, or holding them."""
    if not (who.guard or who.held_by or encounter.on_watch) or who.absent:
        return []
    watches = (
        w for w in encounter.on_watch if w.reach == "arm" and covers(w, who) and w.who not in who.excused
    )
    near = map(encounter.find, dict.fromkeys((who.guard, *(watch.who for watch in watches), who.held_by)))
    return [
        guard
        for guard in filter(None, near)
        if (can(encounter, guard, "guard") if guard.id == who.held_by else can_keep_watch(encounter, guard))
    ]


def sentries(encounter: Encounter, who: Character) -> list[tuple[Character, int]]:
    """Return those who have a captive in sight and are fit to see, each with the bonus of their watch."""
    watches = (
        w for w in encounter.on_watch if w.reach == "sight" and covers(w, who) and w.who not in who.excused
    )
    posted = ((encounter.find(watch.who), watch.bonus) for watch in watches)
    return [(sentry, bonus) for sentry, bonus in posted if sentry and can_be_sentry(encounter, sentry)]


def onlookers(encounter: Encounter, who: Character) -> list[Character]:
    """Return a captive's guards, and then their sentries."""
    found = (*guards(encounter, who), *(sentry for sentry, _ in sentries(encounter, who)))
    return list({one.id: one for one in found}.values())


class _Work(NamedTuple):
    """For each captor, how many they have their hands full with, and how many are in their care."""

    busy: Counter[str]
    cares_for: Counter[str | None]


def _carers(who: Character) -> set[str | None]:
    return {who.guard, who.held_by, *(bond.key_holder or bond.by for bond in who.restraints)}


def _work(encounter: Encounter) -> _Work:
    if _work not in encounter.memo:
        cast = encounter.characters.values()
        busy = [who.held_by for who in cast if who.held_by] + [
            who.id for who in encounter.captors if who.effort
        ]
        kept = (who for who in cast if who.guard or who.restraints)
        carers = [who.guard or who.restraints[0].by for who in kept]
        encounter.memo[_work] = _Work(Counter(busy), Counter(carers))
    work: _Work = encounter.memo[_work]
    return work


def default_captor(encounter: Encounter, who: Character) -> Character | None:
    """Return who acts on a character where nobody is named. Their guards come before other captors.

    Of those who can, it is whoever has seen to them so far, or else whoever has least to do.
    Nobody is taken to act against a captor but whoever guards or holds them.
    """
    near = {guard.id: guard for guard in guards(encounter, who)}
    candidates = near | {each.id: each for each in (() if who.role == "captor" else encounter.captors)}
    if len(candidates) < 2:
        return next(iter(candidates.values()), None)
    work, own = _work(encounter), _carers(who)

    def unfitness(captor: Character) -> tuple[int, ...]:
        key = captor.id
        is_busy = work.busy[key] > (key == who.held_by)
        is_able = can(encounter, captor, "handle")
        standing = not is_able, key != who.guard, key not in near, captor.bound, captor.hidden
        return *standing, is_busy, key not in own, work.cares_for[key]

    return min(candidates.values(), key=unfitness)


def default_holder(encounter: Encounter, who: Character) -> Character | None:
    """Return whoever would pin or grapple this character where nobody is named."""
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
