"""A cell as it is shown: its door, who is in it, and what can be done about it."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from core.model.cells import Cell
from core.model.encounter import Character, Encounter
from core.model.record import Record
from core.model.words import label_of
from core.rules.checks import signed
from core.rules.equipment.gear import has_lock, obstacle_of, profile_of
from core.rules.equipment.keys import holds_key
from core.rules.game import verb_named
from core.rules.obstacles import Obstacle, Profile
from core.rules.ruleset import rules_of
from core.views.diagram.body import wear_of
from core.views.diagram.door import DoorFigure, surround_of
from core.views.offers.lists import door_ways, unlocking
from core.views.offers.offer import Offer

_NOBODY = Character(id="", name="")
_MOST_WORKERS = 20  # inside a cell, and again outside it, whose chances at its door are weighed


class CellView(Record, frozen=True, kw_only=True):
    """One cell, for the GM or for the players."""

    id: str
    name: str
    door: str  # the id of its gear
    door_name: str
    open: bool
    status: str
    facts: tuple[str, ...]  # its figures and who has the key, which the players are not given
    lock: str  # of those facts, the kind of lock
    key: str  # and who has the key
    figure: DoorFigure
    holds: tuple[str, ...]  # names


def _lock(encounter: Encounter, obstacle: Obstacle) -> Iterator[str]:
    rules = rules_of(encounter)
    for key in obstacle.gear.details:
        if (choice := obstacle.details.text(key)) in rules.details[key].choices:
            yield f"{label_of(choice)} {rules.details[key].title}".lower()


def figure_words(encounter: Encounter, obstacle: Obstacle, profile: Profile) -> Iterator[str]:
    """Yield each figure of a door or a bond, like "burst 25"."""
    rules, damage = rules_of(encounter), obstacle.restraint.damage
    for key, figure in profile.figures.items():
        if key == "hp":
            yield f"{figure - damage} of {figure} hp" if damage else f"{figure} hp"
        else:
            words = (word if word.isupper() else word.lower() for word in rules.figures[key].split())
            needs = obstacle.needs(key)
            progress = f" ({obstacle.work(key).progress} of {needs} successes)" if needs > 1 else ""
            yield f"{' '.join(words)} {_target(encounter, obstacle, key, figure)}{progress}"


def _target(encounter: Encounter, obstacle: Obstacle, key: str, figure: int) -> str:
    """Word a figure. In a roll under a stat it only changes that stat, like "at Str ÷ 5"."""
    rules = rules_of(encounter)
    if not (rules.tables.roll.under and (escape := rules.tables.escapes.get(key)) and escape.stat):
        return str(figure)
    stat, divisor = "/".join(rules.stats[each].title for each in escape.stat), obstacle.gear.divides.get(key)
    return f"at {stat}" + (f" ÷ {divisor}" if divisor else f" {signed(figure)}" if figure else "")


def _key(encounter: Encounter, obstacle: Obstacle) -> str:
    door = obstacle.restraint
    if door.jammed:
        return "jammed"
    if not obstacle.gear.keyed:
        return ""
    if holder := encounter.find(door.key_holder):
        return f"{holder.name} has the key"
    return "the key is lost" if door.key_lost else "the captors have the key"


def _status(cell: Cell) -> str:
    if not cell.open:
        return "Shut"
    return ("Broken open" if cell.broken else "Open") + (", in secret" if cell.feigned else "")


def cell_view(encounter: Encounter, cell: Cell, *, public: bool = False) -> CellView:
    """Describe a cell. With `public`, the encounter must be one that `as_seen` gave."""
    obstacle = obstacle_of(encounter, _NOBODY, cell.door)
    profile, door = profile_of(encounter, obstacle), cell.door
    lock, key = " · ".join(_lock(encounter, obstacle)), _key(encounter, obstacle)
    facts = filter(None, (lock, *figure_words(encounter, obstacle, profile), key))
    return CellView(
        id=cell.id,
        name=cell.name,
        door=door.gear,
        door_name=obstacle.gear.name,
        open=cell.open,
        status=_status(cell),
        facts=() if public else tuple(facts),
        lock="" if public else lock,
        key="" if public else key,
        figure=DoorFigure(
            look=obstacle.gear.look,
            surround=surround_of(cell.name),
            material=obstacle.gear.material,
            keyed=obstacle.gear.keyed,
            open=cell.open,
            broken=cell.broken,
            feigned=cell.feigned,
            jammed=door.jammed,
            wear=wear_of(door, profile),
        ),
        holds=tuple(who.name for who in encounter.occupants(cell)),
    )


def door_workers(encounter: Encounter, cell: Cell) -> list[Character]:
    """List who might work on the door: those inside, its key's holder, then others who are not shut in."""
    outside = (who for who in encounter.characters.values() if not encounter.shut_cell(who))
    holder = encounter.find(cell.door.key_holder)
    found = (*encounter.occupants(cell)[:_MOST_WORKERS], holder, *islice(outside, _MOST_WORKERS))
    return list({who.id: who for who in found if who}.values())


def _rank(offer: Offer, worker: Character) -> tuple[bool, bool, bool, float, bool]:
    """Of those who are barred, one who is unbound is the nearest to trying, whatever their odds."""
    is_free = not worker.bound
    return offer.under_way, offer.allowed, is_free and not offer.allowed, offer.odds or 0, is_free


def _ways_of(encounter: Encounter, cell: Cell, worker: Character, *, chosen: bool) -> Iterator[Offer]:
    """Yield a worker's ways through a door. Unless `chosen`, an outsider can only unlock it, with a key."""
    inside = worker.cell == cell.id
    occupant = worker if inside else encounter.occupants(cell)[0]
    has_key = holds_key(worker, cell.door) or not has_lock(encounter, cell.door)
    if chosen or inside:
        for offer in door_ways(encounter, [occupant.id], "" if inside else worker.id):
            theirs = offer.possible and not offer.unsuited and offer.worker == worker.id
            if theirs and (chosen or has_key or offer.action.verb != "release"):
                yield offer
    elif has_key:
        yield unlocking(encounter, cell, worker.id, occupant.id)


def _unlocking_off_stage(encounter: Encounter, cell: Cell) -> Offer:
    offer = unlocking(encounter, cell, "", encounter.occupants(cell)[0].id)
    return replace(offer, bar=offer.bar or "Nobody here has the key.") if cell.door.key_lost else offer


def _verb_label(encounter: Encounter, offer: Offer) -> str:
    return "Unlock" if offer.action.verb == "release" else verb_named(encounter, offer.action.verb).label


def door_offers(encounter: Encounter, cell: Cell, chosen: str = "") -> list[Offer]:
    """Offer each way through a shut door, titled with its verb and its worker, in a fixed order.

    Each is by the `chosen` worker or, with none, by whoever inside has the best chance. The key may be
    turned from outside too.
    """
    if cell.open or not encounter.occupants(cell):
        return []
    ways: dict[str, list[tuple[Offer, Character]]] = {"release": []}
    for worker in [encounter.characters[chosen]] if chosen else door_workers(encounter, cell):
        for offer in _ways_of(encounter, cell, worker, chosen=bool(chosen)):
            ways.setdefault(offer.action.verb, []).append((offer, worker))
    if not ways["release"]:
        ways["release"].append((_unlocking_off_stage(encounter, cell), _NOBODY))
    best = (max(rivals, key=lambda rival: _rank(*rival)) for rivals in ways.values())
    return [_as_door_card(encounter, offer, worker) for offer, worker in best]


def _as_door_card(encounter: Encounter, offer: Offer, worker: Character) -> Offer:
    """Fit an offer to a narrow card. "No roll" says as much as 100%, and a barred roll shows its DC."""
    name = worker.name if offer.open or not offer.check else ""
    return replace(offer, title=_verb_label(encounter, offer), place=name, certain=False)
