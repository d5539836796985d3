"""What could be done about a captive's bonds and belongings, with the gear that is at hand."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from core.forecast.advice.measures import Aim, Measure, aim_of_exchange, do, variants
from core.model.encounter import Character, Encounter
from core.model.restraints import HOLDING, TETHER, Gear, Restraint
from core.model.words import lowered
from core.rules.equipment.gear import catalog, gear_of, make_restraint, noun
from core.rules.equipment.items import tools_of
from core.rules.keeping import binds_hands, keeps
from core.rules.obstacles import keeps_in_place
from core.rules.ruleset import rules_of

_DEAREST = 100  # in the game's coin
_ANCHOR = "something solid"  # since a scene does not say whether it has a tree or a post
_BLANK = "custom"  # the gear that stands for whatever the GM makes up, so nobody could go and get it


def bond_measures(encounter: Encounter, who: Character) -> Iterator[Measure]:
    """More bonds, other bonds or fewer, and a search."""
    for gear in catalog(encounter).values():
        for place in gear.places:
            if place in HOLDING and _is_at_hand(gear, who):
                yield from _putting_on(encounter, who, gear, place)
    for bond in who.worn(*HOLDING):
        yield from _altering(encounter, who, bond)
    if tools_of(rules_of(encounter), who):
        yield Measure(title="Search them", family="search", aim=Aim.LOWER, changes=(do("search", who),))


def gifts(encounter: Encounter, captives: Sequence[Character]) -> Iterator[Measure]:
    """Each thing that could be smuggled in, to the first of these captives who lacks it.

    It is added to what they hide, since to `give` a key would take the jailer's own.
    """
    for item, name in rules_of(encounter).items.items():
        if who := next((who for who in captives if item not in tools_of(rules_of(encounter), who)), None):
            title, gift = f"Smuggle {lowered(name)} to {who.name}", do("set", who, hides=(*who.hides, item))
            yield Measure(title=title, family="gift", aim=Aim.RAISE, changes=(gift,))


def _is_at_hand(gear: Gear, who: Character) -> bool:
    """Magic and rarities are not to be had, a net is for catching, and no pillory goes on the road."""
    is_plain = not gear.magic and (gear.price or 0) <= _DEAREST and gear.look != "net" and gear.id != _BLANK
    return is_plain and bool(who.cell or not keeps_in_place(gear))


def _putting_on(encounter: Encounter, who: Character, gear: Gear, place: str) -> Iterator[Measure]:
    """The new goes on before any old comes off, as a careful captor would have it."""
    new, worn = make_restraint(gear, place), who.worn(place)
    # A bond around the body may hold nothing by itself, and yet make the others harder to slip.
    hinders = place == "body" or keeps(encounter, new) or binds_hands(encounter, new)
    if any(old.gear == gear.id for old in worn) or not hinders:
        return
    if place == TETHER:
        if not worn:
            title = f"Tether them to {_ANCHOR}" + ("" if gear.id == TETHER else f" with {noun(gear)}")
            tether = do("tether", who, gear=gear.id, to=_ANCHOR)
            yield Measure(title=title, family=_family(place), aim=Aim.LOWER, changes=(tether,))
        return
    title, bind = f"{gear.name} {_where(place)}", do("bind", who, gear=gear.id, at=place)
    if not worn:
        yield Measure(title=title, family=_family(place), aim=Aim.LOWER, changes=(bind,))
        return
    old, fields = worn[-1], rules_of(encounter).details
    kept = {k: value for k, value in old.details.items() if k in gear.details and fields[k].kind == "choice"}
    aim = aim_of_exchange(encounter, who, old, replace(new, details=kept))
    changes = (replace(bind, args={**bind.args, **kept}), do("release", who, at=place, gear=old.gear))
    title = title if aim is Aim.LOWER else f"Only {lowered(title)}"
    yield Measure(title=title, family=_family(place), aim=aim, changes=changes)


def _altering(encounter: Encounter, who: Character, bond: Restraint) -> Iterator[Measure]:
    gear = gear_of(encounter, bond)
    name = "Their tether" if bond.at == TETHER else f"{gear.name} {_where(bond.at)}"
    for key, words, new in variants(encounter, bond):
        change = do("adjust", who, at=bond.at, gear=gear.id, **{key: new.details[key]})
        aim = aim_of_exchange(encounter, who, bond, new)
        yield Measure(title=f"{name}: {words}", family=_family(bond.at), aim=aim, changes=(change,))
    if len(who.worn(*HOLDING)) > 1 or encounter.shut_cell(who):  # to set them free is no advice
        title = "No tether" if bond.at == TETHER else f"No {noun(gear)} {_where(bond.at)}"
        release = do("release", who, at=bond.at, gear=gear.id)
        yield Measure(title=title, family=_family(bond.at), aim=Aim.RAISE, changes=(release,))


def _where(place: str) -> str:
    return {"body": "around them", "neck": "at their neck"}.get(place, f"on their {place}")


def _family(place: str) -> str:
    return place if place in ("feet", TETHER) else "other bonds"
