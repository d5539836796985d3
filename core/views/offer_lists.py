"""Which offers a character is shown, and in what order."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from core.model.action import Action
from core.model.encounter import Character, Encounter
from core.model.names import listed
from core.model.restraints import DOOR, HOLDING, PLACES
from core.model.values import Value
from core.play.automatic import bonds_of, could_help
from core.rules.checks import GIVEN
from core.rules.game import Game, game_of
from core.rules.gear import catalog, noun
from core.rules.guarding import CAUGHT
from core.rules.moves import QUIETLY, Choice, Verb
from core.views.offers import Offer, action_for, amended, offer_of, title_for

_MOST_FELLOWS = 12  # for whom one captive is given cards


def _grouped(encounter: Encounter, targets: Sequence[str], acting: str, group: str) -> Iterator[Offer]:
    who = encounter.characters[targets[0]]
    for verb in game_of(encounter).verbs.values():
        if verb.group == group:
            for args in verb.variants(encounter, who) if verb.variants else [{}]:
                yield offer_of(encounter, action_for(verb, targets, acting, args))


def running_offers(encounter: Encounter, targets: Sequence[str]) -> list[Offer]:
    """The efforts on one character's restraints, whoever makes them. A group has none in common."""
    actions = (effort.action for _, effort in encounter.efforts_by_target.get(targets[0], ()))
    # Dice that were given are left out, so that others or a ruling can take their place.
    return [
        offer_of(encounter, replace(action, args={k: v for k, v in action.args.items() if k not in GIVEN}))
        for action in actions
        if action.targets == tuple(targets) and action.verb != "release"  # which a click would do at once
    ]


def worker_of(offer: Offer) -> Value:
    """The id of whoever would make this attempt."""
    return offer.action.args.get("by") or offer.action.targets[0]


def escape_offers(
    encounter: Encounter, targets: Sequence[str], acting: str = "", places: Sequence[str] = (*PLACES, DOOR)
) -> Iterator[Offer]:
    """Each escape verb at each bound place, hands first, barred ones included.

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
            fresh = offer_of(encounter, action_for(verb, targets, helper, {"at": place}))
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


def sure_ways(encounter: Encounter, worker: Character, wearer: Character) -> Iterator[Offer]:
    """What the worker may untie, cut, unlock or take off the wearer, and their door if the two are one."""
    cell = encounter.shut_cell(wearer) if worker.id == wearer.id else None
    headgear = (worn for worn in wearer.restraints if worn.at not in HOLDING)
    obstacles = [*bonds_of(wearer), *([cell.door] if cell else []), *headgear]
    for at, gear in dict.fromkeys((obstacle.at, obstacle.gear) for obstacle in obstacles):
        action = Action(verb="release", targets=(wearer.id,), args={"at": at, "gear": gear, "by": worker.id})
        yield from _sure(encounter, action)


def _sure(encounter: Encounter, release: Action) -> list[Offer]:
    """The release as a way that needs no roll, if it is allowed."""
    if not (offer := offer_of(encounter, release)).allowed:
        return []
    quietly = Choice(QUIETLY.title, amended(release, quietly=True))
    terms = " · ".join(filter(None, ("No roll", offer.terms)))
    return [replace(offer, terms=terms, certain=True, variations=(quietly,))]


def _blow_at_door(encounter: Encounter, who: Character) -> Iterator[Offer]:
    if (cell := encounter.shut_cell(who)) and not bonds_of(who):
        action = Action(verb="strike", targets=(who.id,), args={"at": DOOR, "by": who.id})
        if (offer := offer_of(encounter, action)).allowed:
            title = f"Strike the {noun(catalog(encounter)[cell.door.gear])}"
            yield replace(offer, title=title, terms=offer.terms or "Give the damage, or say that it breaks")


def for_fellows(encounter: Encounter, who: Character) -> list[Offer]:
    """All that a captive is allowed to do for the others within their reach, the surest first."""
    if who.role != "captive" or not could_help(encounter, replace(who, helps=True)):
        return []
    cells = [who.cell]
    if not encounter.shut_cell(who):  # so they can go wherever no door is shut
        cells += [None, *(key for key, cell in encounter.cells.items() if cell.open)]
    bound = (other for cell in dict.fromkeys(cells) for other in encounter.bound_by_cell.get(cell, ()))
    fellows = islice((other for other in bound if other is not who), _MOST_FELLOWS)
    found = (
        replace(
            offer,
            on=fellow.name,
            title=title_for(fellow, offer.title).removesuffix(f" ({who.name})"),
        )
        for fellow in fellows
        for offer in _for_fellow(encounter, who, fellow)
    )
    return sorted(
        (*_for_other_cells(encounter, who), *found), key=lambda o: (not o.under_way, -(o.odds or 0))
    )


def _for_other_cells(encounter: Encounter, who: Character) -> Iterator[Offer]:
    """What one who is not shut in can do at the doors of those who are."""
    shut = () if encounter.shut_cell(who) else (cell for cell in encounter.cells.values() if not cell.open)
    for cell in islice(shut, _MOST_FELLOWS):
        for inside in encounter.occupants(cell)[:1]:
            unlock = Action(verb="release", targets=(inside.id,), args={"at": DOOR, "by": who.id})
            rolls = escape_offers(encounter, [inside.id], who.id, (DOOR,))
            ways = _sure(encounter, unlock) or [
                o for o in rolls if worker_of(o) == who.id and o.allowed and o.odds
            ]
            for offer in ways:
                yield replace(offer, on=cell.name, title=f"{offer.title} of {cell.name}")


def _for_fellow(encounter: Encounter, who: Character, fellow: Character) -> Iterator[Offer]:
    """The sure ways, and a roll only at a place where those leave something on."""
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
    """The offers, with the attempt that is running in place of each that is the same attempt."""
    return [next((each for each in running if _is_same_attempt(each, offer)), offer) for offer in others]


def own_offers(encounter: Encounter, targets: Sequence[str]) -> Iterator[Offer]:
    """What a captive can do that is not an escape from one restraint."""
    return _grouped(encounter, targets, "", "captive")


def attempts(encounter: Encounter, targets: Sequence[str], acting: str = "") -> list[Offer]:
    """What they can try, with nothing said twice: what is running first, the hopeless and barred last."""
    running = running_offers(encounter, targets)
    who = encounter.characters[targets[0]]
    sure = sure_ways(encounter, who, who) if len(targets) == 1 else ()
    if encounter.is_loose(who):
        return [*running, *sure, *(offer for offer in own_offers(encounter, targets) if offer.allowed)]
    found: dict[tuple[str, str], Offer] = {}
    escapes = with_running(running, escape_offers(encounter, targets, acting, (*HOLDING, DOOR)))
    blows = _blow_at_door(encounter, who) if len(targets) == 1 else ()
    suited = [offer for offer in escapes if not offer.unsuited]
    open_now = {(offer.title, offer.place) for offer in escapes if offer.under_way or offer.allowed}
    for offer in suited or escapes:
        barred = offer.reason and not offer.under_way
        if offer in running or (barred and (offer.title, offer.place) in open_now):
            continue  # the same attempt, as it would be begun from another place
        found.setdefault((offer.title, offer.reason if barred else offer.place), offer)
    return running + sorted(
        (*sure, *found.values(), *blows, *own_offers(encounter, targets)),
        key=lambda o: (not (o.allowed or o.under_way), o.odds == 0),
    )


def cards(encounter: Encounter, targets: Sequence[str], acting: str = "") -> list[Offer]:
    """Their attempts, less those at the door that are barred or hopeless while their own bonds come first."""
    bound = bool(bonds_of(encounter.characters[targets[0]]))

    def can_wait(offer: Offer) -> bool:
        useless = not offer.under_way and (not offer.allowed or offer.odds == 0)
        return bound and useless and offer.action.args.get("at") == DOOR

    return [offer for offer in attempts(encounter, targets, acting) if not can_wait(offer)]


def loose_ends(encounter: Encounter, targets: Sequence[str]) -> Iterator[Offer]:
    """What waits on the GM's word: a captive who was caught, and an escape that the players have not seen."""
    who = encounter.characters[targets[0]]
    if CAUGHT in who.states:
        clear = offer_of(encounter, Action(verb="clear", targets=tuple(targets), args={"state": CAUGHT}))
        yield replace(clear, title="Caught: let them try again", terms="Until then they start nothing")
    if (reveal := offer_of(encounter, Action(verb="reveal", targets=(who.id,)))).allowed:
        cell = encounter.cell_of(who)
        bonds = listed(dict.fromkeys(noun(catalog(encounter)[bond.gear]) for bond in who.feigned))
        seen = (bonds and f"the {bonds} on", "the door shut" if cell and cell.feigned else "")
        yield replace(
            reveal,
            action=replace(reveal.action, targets=tuple(targets)),
            title="Unseen: show the players",
            terms=f"They still see {listed(filter(None, seen))}",
        )


def contests(encounter: Encounter, targets: Sequence[str], acting: str = "") -> list[Offer]:
    return list(_grouped(encounter, targets, acting, "contest"))


def captor_offers(encounter: Encounter, targets: Sequence[str], acting: str = "") -> list[Offer]:
    return [offer for offer in _grouped(encounter, targets, acting, "captor") if offer.possible]
