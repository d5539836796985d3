"""A way, as a step of someone's route."""

from core.forecast.explanation.records import Step
from core.model.restraints import DOOR
from core.model.values import Values
from core.play.getaway.ways import Way

_NAMED_PLACES = ("feet", "body", "tether")  # any other goes without saying


def step_of(way: Way, worker: str, captive: str) -> Step:
    """The step in which a worker takes this way, on the route of a captive who may be another."""
    wearer, place = way.subject
    return Step(
        does=way.does or way.title,
        thing=way.thing if way.does else "",
        whose="" if worker == captive or place == DOOR else "own" if wearer == worker else "theirs",
        odds=way.odds,
        place=place if place in _NAMED_PLACES and place != way.thing else "",
        by="" if worker == captive else worker,
        aides=Values(way.action.args).words("help"),
        takes=way.takes,
        loud=way.loud,
    )
