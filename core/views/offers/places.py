"""What is offered at one place of the body."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from core.model.action import Action, Args
from core.model.encounter import Character, Encounter
from core.model.names import named
from core.model.record import Record
from core.model.restraints import TETHER, Gear, Restraint
from core.model.times import duration_text
from core.rules.checks import percent
from core.rules.equipment.gear import catalog, gear_of, noun, pose_name
from core.rules.equipment.tethers import cuffs_of
from core.rules.game import verb_named
from core.rules.guarding import default_captor
from core.rules.ruleset import rules_of
from core.views.offers.lists import escape_offers, own_offers, running_offers, with_running
from core.views.offers.offer import Offer, action_for, as_clicked, offer_of

_Poses = list[tuple[str, tuple[Offer, ...]]]  # each with its name, and the usual one first

_USUAL_OBJECTS = ("a post", "a tree")
_MOST_OBJECTS = 4
_MOST_CHARACTERS = 8


class PlaceOffers(Record, frozen=True, kw_only=True):
    """All that applies at one place of the body."""

    worn: tuple[Offer, ...]  # escapes, release and damage
    bindings: tuple[Offer, ...]  # one for each gear or, of a tether, for each anchor
    poses: tuple[tuple[str, tuple[Offer, ...]], ...]  # the bindings again, in each other way
    binder: str = ""  # the name of whoever would bind, if anyone


def binding_offer(encounter: Encounter, targets: Sequence[str], acting: str, args: Args) -> Offer:
    """Return the offer to put one piece of gear on one place, under the gear's name."""
    verb = verb_named(encounter, "tether" if args["at"] == TETHER else "bind")
    given = {key: value for key, value in args.items() if key != "at" or verb.id == "bind"}
    offer = offer_of(encounter, action_for(verb, targets, acting, given))
    return replace(offer, title=catalog(encounter)[str(args["gear"])].name)


def _as_worn(args: Args) -> Restraint:
    details = {key: value for key, value in args.items() if key not in ("gear", "at")}
    return Restraint(gear=str(args["gear"]), at=str(args["at"]), details=details)


def _usual_binding(encounter: Encounter, targets: Sequence[str], acting: str, gear: Gear, at: str) -> Offer:
    """Offer the gear as it usually goes on, in the game's word for that, if any: "Hobble with rope"."""
    args = {"gear": gear.id, "at": at}
    offer, pose = binding_offer(encounter, targets, acting, args), pose_name(encounter, _as_worn(args))
    return offer if gear.name.startswith(pose) else replace(offer, title=f"{pose} with {noun(gear)}")


def place_offers(
    encounter: Encounter, targets: Sequence[str], place: str, acting: str = "", done: Iterable[Action] = ()
) -> PlaceOffers:
    """Return what the menu of one place on the body holds. `done` is what the GM has done, latest first."""
    who = encounter.characters[targets[0]]
    if place == TETHER:
        (_, bindings), *poses = _tethers(encounter, targets, acting, _objects(encounter, done))
    else:
        (_, bindings), *poses = _bindings(encounter, targets, acting, place)
    binder = encounter.find(acting) or default_captor(encounter, who)
    return PlaceOffers(
        binder=binder.name if binder else "",
        worn=tuple(_worn_offers(encounter, who, targets, place, acting)),
        bindings=bindings,
        poses=tuple(poses),
    )


def _objects(encounter: Encounter, done: Iterable[Action]) -> list[str]:
    """Name a few objects to tether to: the last that were used, and then usual ones."""
    tied = (str(action.args.get("to", "")) for action in done if action.verb in ("tether", "bind", "wear"))
    in_use = (each.to for who in encounter.characters.values() for each in (*who.restraints, *who.feigned))
    names = dict.fromkeys(filter(None, chain(tied, in_use, _USUAL_OBJECTS)))
    return [name for name in names if not named(encounter, name)][:_MOST_OBJECTS]


def _neighbours(encounter: Encounter, targets: Sequence[str]) -> list[str]:
    """Name a few of the cast who are at hand, with those in the same cell first and then the captors."""
    cell = encounter.characters[targets[0]].cell
    others = (who for who in encounter.characters.values() if who.id not in targets and not who.absent)
    nearest = sorted(others, key=lambda who: (who.cell != cell, who.role != "captor"))
    return [who.name for who in nearest[:_MOST_CHARACTERS]]


def _tethers(encounter: Encounter, targets: Sequence[str], acting: str, things: Sequence[str]) -> _Poses:
    """Offer each anchor with the game's usual line, with any cuffs that are worn, and with other lines."""
    all_gear, people = catalog(encounter), _neighbours(encounter, targets)
    cuffs = cuffs_of(encounter, encounter.characters[targets[0]])
    poses = {rules_of(encounter).tables.tether_gear: ""}
    poses |= {key: f"Lock the {noun(all_gear[key])}" for key in cuffs}
    lines = (gear for gear in all_gear.values() if TETHER in gear.places and gear.id not in poses)
    poses |= {gear.id: f"With {noun(gear)}" for gear in lines}

    def to_each(gear: str) -> Iterator[Offer]:
        def to(anchor: str) -> Offer:
            offer = binding_offer(encounter, targets, acting, {"gear": gear, "at": TETHER, "to": anchor})
            return replace(offer, title=f"To {anchor or 'something else'}", incomplete=not anchor)

        fixed = [to(thing) for thing in things]
        yield from fixed
        # One whom the rules refuse as an anchor is left out, unless they refuse any tether.
        yield from (offer for offer in map(to, people) if offer.allowed or not any(f.allowed for f in fixed))
        yield to("")

    return [(name, tuple(to_each(gear))) for gear, name in poses.items()]


def _bindings(encounter: Encounter, targets: Sequence[str], acting: str, place: str) -> _Poses:
    """Offer each gear that fits the place as it usually goes on, and then in each other pose."""
    fitting = [gear for gear in catalog(encounter).values() if place in gear.places]
    poses = [("", tuple(_usual_binding(encounter, targets, acting, gear, place) for gear in fitting))]
    for field in (field for field in rules_of(encounter).tables.details if place in field.poses):
        posable = [gear for gear in fitting if field.id in gear.details]
        for word, label in field.choices.items():
            others = (gear for gear in posable if gear.defaults.get(field.id, field.default) != word)
            if args := [{"gear": gear.id, "at": place, field.id: word} for gear in others]:
                offers = tuple(binding_offer(encounter, targets, acting, each) for each in args)
                poses.append((pose_name(encounter, _as_worn(args[0])) or label, offers))
    return poses


def _with_progress(offer: Offer) -> Offer:
    """An attempt under way heads a submenu, which has only its title to tell the odds and time in."""
    odds = "" if offer.odds is None else percent(offer.odds)
    parts = (offer.title, odds, f"{duration_text(offer.left, 2)} left")
    return replace(offer, title=" · ".join(filter(None, parts)))


def _worn_offers(
    encounter: Encounter, who: Character, targets: Sequence[str], place: str, acting: str
) -> Iterator[Offer]:
    escapes = escape_offers(encounter, targets, acting, [place])
    for offer in with_running(running_offers(encounter, targets), escapes):
        if offer.under_way:
            yield _with_progress(offer)
        elif not offer.unsuited:
            yield offer
    yield from (offer for offer in own_offers(encounter, targets) if offer.action.args.get("at") == place)
    feigned = [restraint for restraint in who.feigned if restraint.at == place]
    for restraint in {r.gear: r for r in (*reversed(who.worn(place)), *feigned)}.values():
        args = {"at": place, "gear": restraint.gear}
        adjustable = gear_of(encounter, restraint).details
        for verb in ("release", "strike", "adjust") if adjustable else ("release", "strike"):
            action = action_for(verb_named(encounter, verb), targets, acting, args)
            by_another = verb == "release" and acting and restraint not in feigned
            offer = offer_of(encounter, as_clicked(encounter, action) if by_another else action)
            if offer.possible:
                yield replace(offer, incomplete=True) if verb == "adjust" else offer


def wearing_offers(
    encounter: Encounter, targets: Sequence[str], place: str, acting: str, done: Iterable[Action] = ()
) -> PlaceOffers:
    """Offer each way to bind as done already, under its gear's name, and to take back what is worn."""

    def worn_already(binding: Offer) -> Offer:
        args = {**binding.action.args, "at": place}
        offer = offer_of(encounter, Action(verb="wear", targets=tuple(targets), args=args))
        if place == TETHER:
            return replace(offer, title=binding.title, incomplete=binding.incomplete)
        return replace(offer, title=catalog(encounter)[str(args["gear"])].name)

    ways = place_offers(encounter, targets, place, acting, done)
    cast = (encounter.characters[key] for key in targets)
    worn = dict.fromkeys(r.gear for who in cast for r in (*who.restraints, *who.feigned) if r.at == place)
    removals = (Action(verb="unwear", targets=tuple(targets), args={"at": place, "gear": g}) for g in worn)
    return PlaceOffers(
        worn=tuple(offer_of(encounter, removal) for removal in removals),
        bindings=tuple(map(worn_already, ways.bindings)),
        poses=tuple((pose, tuple(map(worn_already, posed))) for pose, posed in ways.poses),
    )
