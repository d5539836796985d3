"""What is odd about escapes: aid, taking 10 or 20, reaching a lock, and grapples.

Open Game Content: see resources/licences/ogl-1.0a.txt.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from core.games.d20 import require_able_helpers
from core.games.grappling import GRAPPLERS_TOTAL, Grappling, opposed
from core.games.srd35.knots import TAKE, is_tied, taking
from core.model.action import Action
from core.model.encounter import SIZES, Character
from core.play.escaping.terms import Attempt, Terms
from core.play.verbs.escapes import Escaping
from core.play.verbs.releasing import Releasing
from core.rules.checks import Check
from core.rules.equipment.gear import details_of
from core.rules.fields import Field
from core.rules.guarding import guards
from core.rules.moves import HELP, Choice, Move
from core.rules.obstacles import Obstacle


class Srd35Escaping(Escaping):
    """Adds the modifiers for posture, size and aid, and takes 10 or 20."""

    fields = (
        TAKE,
        HELP,
        Field(
            id="aided",
            label="Helpers who make their 10",
            kind="integer",
            least=0,
            most=99,
            rare=True,
            only_with=("help",),
        ),
    )
    variations = ({"take": "10"}, {"take": "20"})
    automatic_variations = ({"take": "10"},)

    def refine(self, attempt: Attempt, terms: Terms) -> Terms:
        move, check, takes = attempt.move, terms.check, terms.takes
        if move.verb.id == "pick":
            takes *= max(move.effects(attempt.worker).modifier("task-time"), 1)
            if attempt.is_own:
                _require_own_reach(move, attempt.obstacle)
        elif move.verb.id == "slip" and _has_assumed_knot(attempt.obstacle):
            move.assume("the knot's DC is assumed")
        require_able_helpers(attempt, trained=attempt.escape.trained)
        modifiers, take = (*_modifiers(attempt), _aid(move)), _take(attempt)
        for amount, why in modifiers:
            check = check and check.plus(amount, why)
        if check and take:
            check = taking(take, check)
        return replace(terms, check=check, takes=20 * takes if take == 20 else takes)


class Srd35Releasing(Releasing):
    """A key opens only a lock that its holder could reach to pick."""

    def object_to(self, move: Move, obstacle: Obstacle) -> None:
        if move.actor is obstacle.wearer and obstacle.gear.keyed and not obstacle.is_door:
            _require_own_reach(move, obstacle)


def _has_assumed_knot(obstacle: Obstacle) -> bool:
    return is_tied(obstacle.gear) and "dc" not in obstacle.restraint.details


def _modifiers(attempt: Attempt) -> Iterator[tuple[int, str]]:
    """Yield what posture and size add to the roll, each with its reason."""
    if attempt.escape.lock and attempt.is_own and attempt.obstacle.gear.kind == "stocks":
        yield -5, "awkward reach"
    if attempt.escape.loud and attempt.obstacle.is_door:
        yield size_modifier(attempt.worker), "size"


def size_modifier(who: Character) -> int:
    """Return what a character's size adds to a grapple, or to breaking a door."""
    return 4 * (SIZES.index(who.size) - SIZES.index("medium"))


def _require_own_reach(move: Move, obstacle: Obstacle) -> None:
    who = obstacle.wearer
    if any(details_of(move.encounter, worn).text("style") == "bar" for worn in who.worn("hands")):
        reason = f"With a bar between the wrists, {who.name} can work no lock that they wear."
        move.add_objection("own-wrists", reason)
    elif obstacle.restraint.at == "hands" and obstacle.details.text("style") == "tight":
        move.add_objection(
            "own-wrists",
            f"{who.name} cannot reach the lock of the tight {obstacle.noun} on their own wrists.",
            advice="Overrule this for a clever idea, at a penalty.",
        )
    if obstacle.details.get("reach") is False:
        move.add_objection("out-of-reach", f"The lock is out of {who.name}'s reach.")


def _aid(move: Move) -> tuple[int, str]:
    """Return what the helpers add, and its reason. Each who makes their 10 adds 2."""
    helpers = len(move.helpers())
    made = min(move.given.number("aided", helpers if move.options.text("aid") == "made" else 0), helpers)
    return 2 * made, "aid" if move.given.has("aided") else "aid (assumed)"


def _take(attempt: Attempt) -> int:
    """Return the 10 or 20 that is taken in place of a roll, or else 0. A guard within reach bars both."""
    move, take = attempt.move, int(attempt.move.given.text("take", "0"))
    if take and (near := guards(move.encounter, move.who) or guards(move.encounter, attempt.worker)):
        leave = Choice("Leave them", Action(verb="leave", targets=(move.who.id,)))
        move.add_objection("guarded", f"No taking {take} with {near[0].name} within arm's reach.", leave)
    return take


class Srd35Grappling(Grappling):
    """Escape Artist or a grapple check opposes the grappler's. A tie goes to the higher modifier."""

    stats = ("escape-artist", "grapple")
    fields = (GRAPPLERS_TOTAL,)

    def against(self, move: Move, grappler: Character, check: Check) -> Check:
        rival = move.check(grappler, "grapple")
        return opposed(move, check, grappler, rival, wins_ties=check.modifier > rival.modifier)
