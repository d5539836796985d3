"""A way, as a step of someone's route."""

from core.forecast.explanation.records import Step
from core.model.values import Values
from core.play.getaway.ways import Way

_PLAIN_WITHOUT = ("feet", "body", "neck")  # a bond is taken to be on the hands unless its step says otherwise


def step_of(way: Way, worker: str, captive: str) -> Step:
    """The step in which a worker takes this way, on the route of a captive who may be another."""
    place = way.subject[1]
    return Step(
        title=way.title,
        odds=way.odds,
        place=place if place in _PLAIN_WITHOUT or place == "tether" else "",
        by="" if worker == captive else worker,
        aides=Values(way.action.args).words("help"),
        takes=way.takes,
        loud=way.loud,
    )
