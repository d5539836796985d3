"""A way, as a step of someone's route."""

from core.forecast.explanation.records import Step
from core.model.encounter import Character, Encounter
from core.model.restraints import DOOR, TETHER
from core.model.times import DAY
from core.model.values import Values
from core.play.getaway.ways import Way

_NAMED_PLACES = ("feet", "body")  # any other goes without saying


def _progress_made(encounter: Encounter, way: Way) -> int:
    """The progress that this way has behind it, as things stand."""
    (owner, place), gear = way.subject, way.action.args.get("gear")
    cell, wearer = encounter.cells.get(owner) if place == DOOR else None, encounter.find(owner)
    bonds = [cell.door] if cell else wearer.worn(place) if wearer else ()
    works = (bond.work.get(way.action.verb) for bond in bonds if bond.gear == gear)
    return next((work.progress for work in works if work), 0)


def step_of(encounter: Encounter, way: Way, worker: str, captive: Character) -> Step:
    """The step in which a worker takes this way, on the route of a captive who may be another."""
    owner, place = way.subject
    by = "" if worker == captive.id else worker
    return Step(
        does=way.does or way.title,
        thing=(TETHER if place == TETHER else way.thing) if way.does else "",
        whose="" if place == DOOR or not by else "own" if owner == worker else "theirs",
        odds=way.odds,
        needs=max(way.course.needs_in_all - _progress_made(encounter, way), 1),
        place=place if place in _NAMED_PLACES and place != way.thing else "",
        cell=owner if place == DOOR and owner != captive.cell else "",
        retry=way.wait if way.odds < 1 and way.wait < DAY and way.course.tries != 1 else None,
        by=by,
        aides=Values(way.action.args).words("help"),
        takes=way.takes,
        loud=way.loud,
    )
