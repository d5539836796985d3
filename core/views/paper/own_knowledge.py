"""What one player's character knows, beyond what the whole table does."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.model.action import Action
from core.model.breaches import Breach
from core.model.encounter import Character, Encounter
from core.model.restraints import PLACES, TETHER, Restraint, Work
from core.model.timers import Effort, RetryWait, Timer, gear_waits
from core.rules.checks import GIVEN
from core.rules.equipment.keys import keys_held
from core.rules.equipment.tethers import has_binding
from core.rules.game import verb_named
from core.rules.references import parties


def as_known_to(encounter: Encounter, seen: Encounter, truth: Character) -> Encounter:
    """Put one character's own secrets, keys and spent tries back into what `as_seen` made."""
    theirs = {(owner.id, lock.gear, lock.at) for owner, lock in keys_held(encounter, truth)}
    spent = _failures_of(encounter, truth)

    def keyed(owner: str, lock: Restraint) -> Restraint:
        lock = replace(lock, work=spent.get((owner, lock.gear, lock.at), {}))
        return replace(lock, key=truth.id) if (owner, lock.gear, lock.at) in theirs else lock

    cast = {**seen.characters, truth.id: _as_they_know_themselves(seen, truth)}
    return replace(
        seen,
        characters={
            key: replace(who, restraints=tuple(keyed(key, worn) for worn in who.restraints))
            for key, who in cast.items()
        },
        cells={key: replace(cell, door=keyed(key, cell.door)) for key, cell in seen.cells.items()},
    )


def _failures_of(encounter: Encounter, truth: Character) -> dict[tuple[str, str, str], dict[str, Work]]:
    """Return what is left of the work on each bond and door, if only this character's failures are kept."""
    bonds = [(who.id, worn) for who in encounter.characters.values() for worn in who.restraints]
    bonds += ((cell.id, cell.door) for cell in encounter.cells.values())

    def own(owner: str, work: Work) -> Work:
        others = tuple(other for other in work.others if other == truth.id)
        return Work(tries=work.tries if owner == truth.id else 0, others=others)

    return {
        (owner, bond.gear, bond.at): {escape: own(owner, work) for escape, work in bond.work.items()}
        for owner, bond in bonds
    }


def _as_they_know_themselves(seen: Encounter, truth: Character) -> Character:
    """Give a character their true bonds. The binder, the key's holder and a jam stay with the GM."""

    def felt(worn: Restraint) -> Restraint:
        anchor = worn.anchor if worn.anchor in seen.characters else None
        return replace(worn, by=None, key=None, key_lost=False, jammed=False, work={}, anchor=anchor)

    def in_order(restraints: Iterable[Restraint]) -> tuple[Restraint, ...]:
        return tuple(
            sorted(map(felt, restraints), key=lambda each: (PLACES.index(each.at), each.gear, each.id))
        )

    who = seen.characters[truth.id]
    # A player knows only of what they slipped themselves. While they are bound, that is no tether.
    believed = [
        breach.bond
        for breach in truth.breaches
        if breach.bond and breach.secret
        if not breach.concealed or (breach.bond.at == TETHER and has_binding(truth))
    ]
    own: list[Timer] = [
        t for t in truth.timers if isinstance(t, Effort | RetryWait) and t.began <= seen.clock
    ]
    own += (wait for wait in gear_waits(truth.timers) if wait.wearer is None and wait.began <= seen.clock)
    timers: list[Timer] = [timer for timer in who.timers if not isinstance(timer, Effort)]
    timers += (_as_they_began_it(seen, timer) for timer in own)
    return replace(
        who,
        species=truth.species,
        size=truth.size,
        hides=truth.hides,
        carries=truth.carries,
        tallies=truth.tallies,
        restraints=in_order((*truth.restraints, *believed)),
        breaches=tuple(Breach(bond=bond) for bond in in_order(b for b in truth.feigned if b not in believed)),
        timers=tuple(timers),
    )


def _as_they_began_it(seen: Encounter, timer: Timer) -> Timer:
    """Strip a player's own timer of the GM's dice and figures, and of anyone whom the players cannot see."""
    if not isinstance(timer, Effort):
        return timer
    action = timer.action
    if not seen.characters.keys() >= {*action.targets, *parties(seen, action)}:
        return Effort(
            began=timer.began, due=timer.due, label="at work on an escape", action=Action(verb=action.verb)
        )
    fields = verb_named(seen, action.verb).fields
    theirs = {key: value for key, value in action.args.items() if key not in GIVEN}
    args = {key: value for key, value in theirs.items() if not any(f.id == key and f.secret for f in fields)}
    return Effort(began=timer.began, due=timer.due, action=replace(action, args=args))
