"""Which offers a character is shown, and in what order."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from core.model.action import Action
from core.model.cells import Cell
from core.model.encounter import Character, Encounter
from core.model.restraints import DOOR, HOLDING, PLACES
from core.model.values import Value
from core.play.getaway.ways import could_help
from core.rules.checks import GIVEN
from core.rules.game import Game, game_of
from core.rules.gear import gear_of, noun
from core.rules.guarding import escapes_from_holds
from core.rules.keeping import bonds_of
from core.rules.moves import QUIETLY, Verb
from core.rules.tethers import held_only_by
from core.views.offers.offer import Offer, action_for, keeping_the_secret, offer_of, title_for, variation
from core.views.offers.terms import remark

_MOST_FELLOWS = 12  # for whom one captive is given cards


def _variants(encounter: Encounter, targets: Sequence[str], acting: str, verb: Verb) -> Iterator[Offer]:
    for args in verb.variants(encounter, encounter.characters[targets[0]]) if verb.variants else [{}]:
        yield offer_of(encounter, action_for(verb, targets, acting, args))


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


def worker_of(offer: Offer) -> Value:
    """Return the id of whoever would make this attempt."""
    return offer.action.args.get("by") or offer.action.targets[0]


def escape_offers(
    encounter: Encounter, targets: Sequence[str], acting: str = "", places: Sequence[str] = (*PLACES, DOOR)
) -> Iterator[Offer]:
    """Yield each escape verb at each bound place, hands first, barred ones included.

    An attempt that is running comes before any that could be begun, and in place of its own repeat.
    """
    who = encounter.characters[targets[0]]
    game = game_of(encounter)
    verbs = game.escapes
    running = running_offers(encounter, targets) if verbs and (who.restraints or who.cell) else []
    for place in places:
        present = encounter.shut_cell(who) if place == DOOR else who.worn(place)
        for verb in _escapes_at(game, place) if present else ():
            helper = "" if game.tables.escapes[verb.id].wearer_only else acting
            action = action_for(verb, targets, helper, {"at": place})
            fresh = offer_of(encounter, keeping_the_secret(encounter, action))
            alike = [offer for offer in running if offer.action.verb == verb.id]
            here = [offer for offer in alike if offer.action.args.get("at") == place]
            yield from here
            if any(worker_of(offer) == worker_of(fresh) for offer in here):
                continue
            whole = next((offer for offer in alike if _is_same_attempt(offer, fresh)), None)
            if whole:
                fresh = replace(fresh, terms=whole.terms, check=whole.check, foregone=whole.foregone)
            yield fresh


def _escapes_at(game: Game, place: str) -> Iterator[Verb]:
    return (verb for verb in game.escapes if game.tables.escapes[verb.id].is_for(door=place == DOOR))


def _release(encounter: Encounter, worker: str, wearer: str, **what: Value) -> Offer:
    """Offer to take one thing off or to open it, as a way that needs no roll."""
    release = Action(verb="release", targets=(wearer,), args={**what, "by": worker})
    release = keeping_the_secret(encounter, release) if worker else release
    if not (offer := offer_of(encounter, release)).allowed:
        return offer
    other_way = variation(game_of(encounter).verbs[release.verb], release, {QUIETLY.id: True})
    terms = replace(offer.terms, roll="No roll")
    return replace(offer, terms=terms, certain=True, variations=(other_way,))


def _sure_on_the_body(encounter: Encounter, worker: Character, wearer: Character) -> Iterator[Offer]:
    headgear = (worn for worn in wearer.restraints if worn.at not in HOLDING)
    for at, gear in dict.fromkeys((worn.at, worn.gear) for worn in (*bonds_of(wearer), *headgear)):
        if (offer := _release(encounter, worker.id, wearer.id, at=at, gear=gear)).allowed:
            yield offer


def _at_far_end(encounter: Encounter, who: Character) -> Iterator[Offer]:
    """Offer to undo another's tether, where that is all that holds this character."""
    for wearer, tether in held_only_by(encounter, who):
        offer = _release(encounter, who.id, wearer.id, at=tether.at, gear=tether.gear)
        yield replace(offer, place=f"tether to {wearer.name}")


def sure_ways(encounter: Encounter, worker: Character, wearer: Character) -> Iterator[Offer]:
    """Yield what the worker may untie, cut, unlock or take off the wearer, and the worker's own door."""
    yield from _sure_on_the_body(encounter, worker, wearer)
    cell = encounter.shut_cell(wearer) if worker is wearer else None
    if cell and (offer := unlocking(encounter, cell, worker.id, wearer.id)).allowed:
        yield offer


def unlocking(encounter: Encounter, cell: Cell, worker: str, occupant: str) -> Offer:
    """Offer to open the door with its key, even if that is barred. `worker` may be empty, for anyone."""
    offer = _release(encounter, worker, occupant, at=DOOR, gear=cell.door.gear)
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
        blow = offer_of(
            encounter, Action(verb="strike", targets=(targets[0],), args={"at": DOOR, "by": worker})
        )
        title = f"Strike the {noun(gear_of(encounter, cell.door))}"
        terms = blow.terms if str(blow.terms) else remark("Give the damage, or say that it breaks")
        yield replace(blow, title=title, terms=terms)


def for_fellows(encounter: Encounter, who: Character) -> list[Offer]:
    """List all that a captive is allowed to do for the others within reach, the surest first."""
    if who.role != "captive" or not could_help(encounter, replace(who, helps=True)):
        return []
    cells = [who.cell]
    if not encounter.shut_cell(who):  # so they can go wherever no door is shut
        cells += [None, *(key for key, cell in encounter.cells.items() if cell.open)]
    bound = (other for cell in dict.fromkeys(cells) for other in encounter.bound_by_cell.get(cell, ()))
    fellows = islice((other for other in bound if other is not who), _MOST_FELLOWS)
    found = (
        replace(offer, on=fellow.name, title=title_for(fellow, offer))
        for fellow in fellows
        for offer in _for_fellow(encounter, who, fellow)
    )
    return sorted(
        (*_for_other_cells(encounter, who), *found), key=lambda o: (not o.under_way, -(o.odds or 0))
    )


def _for_other_cells(encounter: Encounter, who: Character) -> Iterator[Offer]:
    """Yield what a captive who is not shut in can do at the doors of those who are."""
    shut = () if encounter.shut_cell(who) else (cell for cell in encounter.cells.values() if not cell.open)
    for cell in islice(shut, _MOST_FELLOWS):
        for inside in encounter.occupants(cell)[:1]:
            theirs = (o for o in door_ways(encounter, [inside.id], who.id) if worker_of(o) == who.id)
            ways = [offer for offer in theirs if offer.allowed and offer.odds]
            for offer in [offer for offer in ways if offer.certain] or ways:
                yield replace(offer, on=cell.name, title=f"{offer.title} of {cell.name}")


def _for_fellow(encounter: Encounter, who: Character, fellow: Character) -> Iterator[Offer]:
    """Yield the sure ways to free a fellow, and a roll only at a place where those leave something on."""
    sure = list(sure_ways(encounter, who, fellow))
    yield from sure
    undone = {(offer.action.args["at"], offer.action.args["gear"]) for offer in sure}
    left = {bond.at for bond in bonds_of(fellow) if (bond.at, bond.gear) not in undone}
    at_work = who.effort and who.effort.action.targets == (fellow.id,)
    places = [place for place in HOLDING if place in left or at_work]
    for offer in escape_offers(encounter, [fellow.id], who.id, places) if places else ():
        useful = offer.allowed and offer.odds and offer.action.args.get("at") in left
        if worker_of(offer) == who.id and (useful or offer.under_way):
            yield offer


def _is_same_attempt(running: Offer, other: Offer) -> bool:
    """Some attempts work on every place at once, so it makes no difference where they were begun."""
    return (running.title, running.place, worker_of(running)) == (other.title, other.place, worker_of(other))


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
    who = encounter.characters[targets[0]]
    sure = (
        (*_sure_on_the_body(encounter, who, who), *_at_far_end(encounter, who)) if len(targets) == 1 else ()
    )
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
    return list(_grouped(encounter, targets, acting, "contest"))


def captor_offers(encounter: Encounter, targets: Sequence[str], acting: str, verb: Verb) -> list[Offer]:
    """Return the offers of one captors' verb. There are none while it does not apply."""
    return [offer for offer in _variants(encounter, targets, acting, verb) if offer.possible]
