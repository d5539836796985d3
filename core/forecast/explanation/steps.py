"""A way, as a step of someone's route."""

from core.forecast.explanation.records import Step
from core.model.encounter import Character
from core.model.restraints import DOOR, TETHER
from core.model.times import DAY
from core.model.values import Values
from core.play.getaway.ways import Way

_NAMED_PLACES = ("feet", "body")  # any other goes without saying


def step_of(way: Way, worker: str, captive: Character) -> Step:
    """The step in which a worker takes this way, on the route of a captive who may be another."""
    owner, place = way.subject
    by = "" if worker == captive.id else worker
    return Step(
        does=way.does or way.title,
        thing=(TETHER if place == TETHER else way.thing) if way.does else "",
        whose="" if place == DOOR or not by else "own" if owner == worker else "theirs",
        odds=way.odds,
        needs=way.course.needs_in_all,
        place=place if place in _NAMED_PLACES and place != way.thing else "",
        cell=owner if place == DOOR and owner != captive.cell else "",
        retry=way.wait if way.odds < 1 and way.wait < DAY and way.course.tries != 1 else None,
        by=by,
        aides=Values(way.action.args).words("help"),
        takes=way.takes,
        loud=way.loud,
    )
