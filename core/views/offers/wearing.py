"""What is offered for setting up one place of the body, with no play."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from core.model.action import Action
from core.model.encounter import Encounter
from core.model.restraints import TETHER
from core.rules.equipment.gear import catalog
from core.views.offers.offer import Offer, offer_of
from core.views.offers.places import PlaceOffers, place_offers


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
