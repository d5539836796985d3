"""A way, as a step of someone's route."""

from core.forecast.explanation.records import Step
from core.model.encounter import Character
from core.model.restraints import DOOR
from core.model.values import Values
from core.play.getaway.ways import Way

_NAMED_PLACES = ("feet", "body", "tether")  # any other goes without saying


def step_of(way: Way, worker: str, captive: Character) -> Step:
    """The step in which a worker takes this way, on the route of a captive who may be another."""
    owner, place = way.subject
    by = "" if worker == captive.id else worker
    is_own = owner != captive.cell if place == DOOR else owner == worker
    return Step(
        does=way.does or way.title,
        thing=way.thing if way.does else "",
        whose="own" if by and is_own else "theirs" if by and place != DOOR else "",
        odds=way.odds,
        needs=way.course.needs_in_all,
        place=place if place in _NAMED_PLACES and place != way.thing else "",
        by=by,
        aides=Values(way.action.args).words("help"),
        takes=way.takes,
        loud=way.loud,
    )
