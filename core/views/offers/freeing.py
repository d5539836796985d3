"""Freeing several fellows in one step."""

from collections.abc import Iterable, Sequence

from core.model.action import Action
from core.model.encounter import Encounter
from core.model.progress import Progress
from core.model.restraints import DOOR
from core.play.engine import apply
from core.views.offers.lists import sure_ways
from core.views.offers.offer import Offer


def _is_plain(offer: Offer) -> bool:
    """Under a sentry each bond is a contest of its own, and a door is a decision of its own."""
    return offer.certain and not offer.openly and offer.action.args["at"] != DOOR


def easily_freed(offers: Iterable[Offer]) -> list[str]:
    """Return the ids of those from whom these offers take something off with no roll."""
    return list(dict.fromkeys(offer.action.targets[0] for offer in offers if _is_plain(offer)))


def freeing(encounter: Encounter, worker: str, fellows: Sequence[str], progress: Progress) -> list[Action]:
    """List the steps that free the fellows with no roll. One may settle another, so each is played."""
    steps: list[Action] = []
    for done, fellow in enumerate(fellows):
        progress(done / len(fellows))
        for _ in encounter.characters[fellow].restraints:
            ways = sure_ways(encounter, encounter.characters[worker], encounter.characters[fellow])
            if way := next(filter(_is_plain, ways), None):
                steps.append(way.action)
                encounter = apply(encounter, way.action).encounter
    return steps
