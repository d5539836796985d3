"""Which offers a character is shown, and in what order."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from core.model.action import Action
from core.model.cells import Cell
from core.model.encounter import Character, Encounter
from core.model.restraints import DOOR, HOLDING, PLACES
from core.play.getaway.ways import actions_at, could_help
from core.rules.checks import GIVEN
from core.rules.equipment.gear import gear_of, noun, obstacle_of
from core.rules.game import game_of
from core.rules.guarding import escapes_from_holds
from core.rules.keeping import bonds_of, obstacles_of
from core.rules.moves import QUIETLY, Verb
from core.rules.obstacles import Obstacle
from core.views.offers.offer import Offer, action_for, as_clicked, offer_of, title_for, variation
from core.views.offers.terms import remark

_MOST_FELLOWS = 12  # for whom, or at whose door, one captive is given cards


def _variants(encounter: Encounter, targets: Sequence[str], acting: str, verb: Verb) -> Iterator[Offer]:
    for args in verb.variants(encounter, encounter.characters[targets[0]]) if verb.variants else [{}]:
        yield offer_of(encounter, as_clicked(encounter, action_for(verb, targets, acting, args)))


def _grouped(encounter: Encounter, targets: Sequence[str], acting: str, group: str) -> Iterator[Offer]:
    for verb in game_of(encounter).verbs.values():
        if verb.group == group:
            yield from _variants(encounter, targets, acting, verb)


def running_offers(encounter: Encounter, targets: Sequence[str]) -> list[Offer]:
    """Return the efforts on one character's restraints, whoever makes them. A group has none in common."""
    actions = (effort.action for _, effort in encounter.efforts_by_target.get(targets[0], ()))
    # Dice that were given are left out, so that others or a ruling can take their place.
    return [
        offer_of(encounter, replace(action, args={k: v for k, v in action.args.items() if k not in GIVEN}))
        for action in actions
        if action.targets == tuple(targets) and action.verb != "release"  # which a click would do at once
    ]


def _own_obstacles(encounter: Encounter, who: Character, places: Sequence[str]) -> list[Obstacle]:
    """List what a character wears at these places, and their door. Like layers count once."""
    own = (each for each in obstacles_of(encounter, who) if each.wearer is who)
    distinct = {(each.restraint.at, each.restraint.gear): each for each in own}
    return [each for each in distinct.values() if each.restraint.at in places]


def _undoing(encounter: Encounter, release: Action) -> Offer:
    """Offer to take one thing off or to open it, as a way that needs no roll."""
    if not (offer := offer_of(encounter, as_clicked(encounter, release))).allowed:
        return offer
    other_way = variation(game_of(encounter).verbs[release.verb], offer.action, {QUIETLY.id: True})
    return replace(offer, terms=replace(offer.terms, roll="No roll"), certain=True, variations=(other_way,))


def _sure_at(encounter: Encounter, worker: Character, obstacle: Obstacle) -> Offer:
    return _undoing(encounter, next(actions_at(encounter, worker, obstacle)))


def _rolls_at(
    encounter: Encounter, worker: Character, obstacle: Obstacle, targets: Sequence[str]
) -> Iterator[Offer]:
    """Yield each escape at an obstacle. A running attempt comes first, and in place of its own repeat."""
    running = running_offers(encounter, targets)
    for action in islice(actions_at(encounter, worker, obstacle), 1, None):
        # Each of a group works on whatever they wear at that place.
        args = {key: value for key, value in action.args.items() if key != "gear" or len(targets) == 1}
        fresh = offer_of(encounter, as_clicked(encounter, replace(action, targets=tuple(targets), args=args)))
        alike = [offer for offer in running if offer.action.verb == action.verb]
        here = [o for o in alike if all(o.action.args.get(key) == action.args[key] for key in ("at", "gear"))]
        yield from here
        if all(offer.worker != fresh.worker for offer in here):
            whole = next((offer for offer in alike if _is_same_attempt(offer, fresh)), fresh)
            yield replace(fresh, terms=whole.terms, check=whole.check, foregone=whole.foregone)


def escape_offers(
    encounter: Encounter, targets: Sequence[str], acting: str = "", places: Sequence[str] = (*PLACES, DOOR)
) -> Iterator[Offer]:
    """Yield each escape at each bond in these places, hands first, barred ones included."""
    who = encounter.characters[targets[0]]
    for obstacle in _own_obstacles(encounter, who, places):
        yield from _rolls_at(encounter, encounter.find(acting) or who, obstacle, targets)


def sure_ways(encounter: Encounter, worker: Character, wearer: Character) -> Iterator[Offer]:
    """Yield what the worker may untie, cut, unlock or take off the wearer, and the worker's own door."""
    yield from _sure_on_the_body(encounter, worker, wearer)
    cell = encounter.shut_cell(wearer) if worker is wearer else None
    if cell and (offer := unlocking(encounter, cell, worker.id, wearer.id)).allowed:
        yield offer


def _sure_on_the_body(encounter: Encounter, worker: Character, wearer: Character) -> Iterator[Offer]:
    offers = (_sure_at(encounter, worker, each) for each in _own_obstacles(encounter, wearer, PLACES))
    return (offer for offer in offers if offer.allowed)


def _at_far_end(encounter: Encounter, who: Character) -> Iterator[Offer]:
    """Offer to undo each tether of another's that ends at this character, once their own bonds are off."""
    for tether in () if who.bound else obstacles_of(encounter, who):
        if tether.wearer is not who:
            yield replace(_sure_at(encounter, who, tether), place=f"tether to {tether.wearer.name}")


def unlocking(encounter: Encounter, cell: Cell, worker: str, occupant: str) -> Offer:
    """Offer to open the door with its key, even if that is barred. `worker` may be empty, for anyone."""
    args = {"at": DOOR, "gear": cell.door.gear, "by": worker}
    offer = _undoing(encounter, Action(verb="release", targets=(occupant,), args=args))
    return replace(offer, title=f"Unlock the {noun(gear_of(encounter, cell.door))}")


def door_ways(encounter: Encounter, targets: Sequence[str], acting: str = "") -> Iterator[Offer]:
    """Yield each way through the targets' shut door, barred ones included. A group can only roll."""
    if (cell := encounter.shut_cell(encounter.characters[targets[0]])) is None:
        return
    worker, alone = acting or targets[0], len(targets) == 1
    if alone:
        yield unlocking(encounter, cell, worker, targets[0])
    yield from escape_offers(encounter, targets, acting, (DOOR,))
    if alone:
        strike = Action(verb="strike", targets=(targets[0],), args={"at": DOOR, "by": worker})
        blow = offer_of(encounter, strike)
        title = f"Strike the {noun(gear_of(encounter, cell.door))}"
        terms = blow.terms if str(blow.terms) else remark("Give the damage, or say that it breaks")
        yield replace(blow, title=title, terms=terms)


def for_fellows(encounter: Encounter, who: Character) -> list[Offer]:
    """List all that a captive is allowed to do for the others within reach, the surest first."""
    if who.role != "captive" or not could_help(encounter, who):
        return []
    fellows = islice(_fellows(encounter, who), _MOST_FELLOWS)
    found = (offer for fellow in fellows for offer in _for_fellow(encounter, who, fellow))
    return sorted(found, key=lambda offer: (not offer.under_way, -(offer.odds or 0)))


def _fellows(encounter: Encounter, who: Character) -> Iterator[Character]:
    """Yield the bound whom a captive can get at, the nearest first, and one from behind each other door."""
    bound = encounter.bound_by_cell
    yield from (fellow for fellow in bound.get(who.cell, ()) if fellow is not who)
    for key in () if encounter.shut_cell(who) else (*encounter.cells, None):
        if key and not encounter.cells[key].open:
            yield from encounter.occupants(encounter.cells[key])[:1]
        elif key != who.cell:
            yield from bound.get(key, ())


def _for_fellow(encounter: Encounter, who: Character, fellow: Character) -> Iterator[Offer]:
    """Yield the ways at a fellow's bonds, or at the door that is between them."""
    if fellow.cell != who.cell and (cell := encounter.shut_cell(fellow)):
        for offer in _useful_at(encounter, who, obstacle_of(encounter, fellow, cell.door)):
            yield replace(offer, on=cell.name, title=f"{offer.title} of {cell.name}")
        return
    for obstacle in _own_obstacles(encounter, fellow, PLACES):
        for offer in _useful_at(encounter, who, obstacle):
            yield replace(offer, on=fellow.name, title=title_for(fellow, offer))


def _useful_at(encounter: Encounter, who: Character, obstacle: Obstacle) -> Iterator[Offer]:
    """Yield the sure way at another's obstacle or else each roll that could work, and any that is running."""
    if (sure := _sure_at(encounter, who, obstacle)).allowed:
        yield sure
    can_be_rolled_at = obstacle.restraint.at in (*HOLDING, DOOR) and (who.effort or not sure.allowed)
    for offer in _rolls_at(encounter, who, obstacle, [obstacle.wearer.id]) if can_be_rolled_at else ():
        useful = offer.allowed and offer.odds and not sure.allowed
        if offer.worker == who.id and (useful or offer.under_way):
            yield offer


def _is_same_attempt(running: Offer, other: Offer) -> bool:
    """Some attempts work on every place at once, so it makes no difference where they were begun."""
    return (running.title, running.place, running.worker) == (other.title, other.place, other.worker)


def with_running(running: Sequence[Offer], others: Iterable[Offer]) -> list[Offer]:
    """Return the offers, with the attempt that is running in place of each that is the same attempt."""
    return [next((each for each in running if _is_same_attempt(each, offer)), offer) for offer in others]


def own_offers(encounter: Encounter, targets: Sequence[str]) -> Iterator[Offer]:
    """Yield what a captive can do that is not an escape from one restraint."""
    for verb in escapes_from_holds(encounter, encounter.characters[targets[0]]):
        yield offer_of(encounter, Action(verb=verb, targets=tuple(targets)))
    yield from _grouped(encounter, targets, "", "captive")


def ways_out(encounter: Encounter, targets: Sequence[str], acting: str = "") -> list[Offer]:
    """List each thing that the targets could try, once, be it barred or not. What is running comes first."""
    running = running_offers(encounter, targets)
    who, alone = encounter.characters[targets[0]], len(targets) == 1
    sure = (*_sure_on_the_body(encounter, who, who), *_at_far_end(encounter, who)) if alone else ()
    begun = {offer.action.verb for offer in running}
    own = [offer for offer in own_offers(encounter, targets) if offer.action.verb not in begun]
    if encounter.is_loose(who):
        return [*running, *sure, *(offer for offer in own if offer.allowed)]
    worn, door = escape_offers(encounter, targets, acting, HOLDING), door_ways(encounter, targets, acting)
    ways = [offer for offer in with_running(running, (*worn, *door)) if offer.possible]
    if bonds_of(encounter.characters[acting or who.id]):  # so battering the door is no use yet
        ways = [offer for offer in ways if offer.action.verb != "strike"]
    found: dict[str, Offer] = {}
    for offer in [offer for offer in ways if not offer.unsuited] or ways:
        # One attempt may be begun from several places, and be barred from only some.
        if offer not in running and (offer.heading not in found or offer.open > found[offer.heading].open):
            found[offer.heading] = offer
    return [*running, *sure, *found.values(), *own]


def attempts(encounter: Encounter, targets: Sequence[str], acting: str = "") -> list[Offer]:
    """List the ways out for reading: a bar is given once, and the hopeless and the barred come last."""
    found: dict[tuple[str, str], Offer] = {}
    for offer in ways_out(encounter, targets, acting):
        if offer.open or offer.action.verb not in ("release", "strike"):
            found.setdefault((offer.title, offer.place if offer.open else offer.reason), offer)
    return sorted(found.values(), key=lambda o: (not o.under_way, not o.open, o.odds == 0, not o.certain))


def contests(encounter: Encounter, targets: Sequence[str], acting: str = "") -> list[Offer]:
    """List the game's ways to overpower the targets, such as a grapple."""
    return list(_grouped(encounter, targets, acting, "contest"))


def captor_offers(encounter: Encounter, targets: Sequence[str], acting: str, verb: Verb) -> list[Offer]:
    """Return the offers of one captors' verb. There are none while it does not apply."""
    return [offer for offer in _variants(encounter, targets, acting, verb) if offer.possible]
