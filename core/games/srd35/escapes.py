"""What is odd about the three escapes: aid, taking 10 or 20, and reaching a lock.

Open Game Content: see resources/licences/ogl-1.0a.txt.
"""

from msgspec.structs import replace

from core.games.d20 import D20Escaping
from core.games.srd35.knots import is_tied
from core.model.action import Action
from core.model.encounter import SIZES
from core.play.verbs.escapes import Attempt, Terms
from core.play.verbs.releasing import Releasing
from core.rules.checks import D20, Dice, signed
from core.rules.fields import Field
from core.rules.gear import details_of
from core.rules.guarding import guards
from core.rules.moves import HELP, Choice, Move
from core.rules.obstacles import Obstacle


class Srd35Escaping(D20Escaping):
    """Adds the modifiers for loose bonds, tools, posture and aid, and takes 10 or 20."""

    fields = (
        Field(id="take", kind="choice", choices={"10": "Take 10", "20": "Take 20"}, rare=True),
        HELP,
        Field(id="aided", label="Helpers who make their 10", kind="integer", least=0, most=99, rare=True),
    )
    ways = ({"take": "10"}, {"take": "20"})
    automatic_ways = ({"take": "10"},)

    def refine(self, attempt: Attempt, terms: Terms) -> Terms:
        move, modifier, takes = attempt.move, 0, terms.takes
        if move.verb.id == "slip":
            modifier = _slip_modifier(attempt)
        elif move.verb.id == "pick":
            modifier = _pick_modifier(attempt)
            takes *= max(move.effects(attempt.worker).modifier("task-time"), 1)
        elif attempt.obstacle.is_door and (sizes := SIZES.index(attempt.worker.size) - SIZES.index("medium")):
            modifier = 4 * sizes
            move.notes.append(f"{signed(modifier)} for size")
        modifier += _aid(move)
        take = _take(attempt)
        dice = Dice(1, take, "taken") if take else D20
        check = terms.check and replace(terms.check, dice=dice, modifier=terms.check.modifier + modifier)
        return replace(terms, check=check, takes=20 * takes if take == 20 else takes)


class Srd35Releasing(Releasing):
    """A key opens only a lock that its holder could reach to pick."""

    def object_to(self, move: Move, obstacle: Obstacle) -> None:
        if move.actor is obstacle.wearer and obstacle.gear.keyed and not obstacle.is_door:
            _require_own_reach(move, obstacle)


def _slip_modifier(attempt: Attempt) -> int:
    move, obstacle = attempt.move, attempt.obstacle
    if is_tied(obstacle.gear) and "dc" not in obstacle.restraint.details:
        move.notes.append("the knot's DC is assumed")
    if obstacle.details.text("style") != "loose":
        return 0
    move.notes.append("+5 for loose bonds")
    return 5


def _pick_modifier(attempt: Attempt) -> int:
    picker = attempt.worker
    modifier = attempt.move.effects(picker).modifier("arm-skills")
    if "thieves-tools" not in picker.hides:
        modifier -= 2
    if attempt.is_own:
        _require_own_reach(attempt.move, attempt.obstacle)
        if attempt.obstacle.gear.kind == "stocks":
            modifier -= 5
    return modifier


def _require_own_reach(move: Move, obstacle: Obstacle) -> None:
    who = obstacle.wearer
    if any(details_of(move.encounter, worn).text("style") == "bar" for worn in who.worn("hands")):
        reason = f"With a bar between the wrists, {who.name} can work no lock that they wear."
        move.add_objection("own-wrists", reason)
    elif obstacle.restraint.at == "hands" and obstacle.details.text("style") == "tight":
        move.add_objection(
            "own-wrists",
            f"{who.name} cannot reach the lock of their own tight wrist {obstacle.noun}. "
            "Overrule this for a clever idea, at a penalty.",
        )
    if obstacle.details.get("reach") is False:
        move.add_objection("out-of-reach", f"The lock is out of {who.name}'s reach.")


def _aid(move: Move) -> int:
    """+2 for each helper who makes their 10."""
    helpers = len(move.helpers())
    made = min(move.given.number("aided", helpers if move.options.text("aid") == "made" else 0), helpers)
    if made:
        assumed = "" if move.given.has("aided") else " (assumed made)"
        move.notes.append(f"+{2 * made} from aid{assumed}")
    return 2 * made


def _take(attempt: Attempt) -> int:
    """10 or 20 if that is taken in place of a roll, and otherwise 0."""
    move, take = attempt.move, int(attempt.move.given.text("take", "0"))
    if take and (near := guards(move.encounter, move.who) or guards(move.encounter, attempt.worker)):
        leave = Choice("Leave them", Action(verb="leave", targets=(move.who.id,)))
        move.add_objection("guarded", f"No taking {take} with {near[0].name} within arm's reach.", leave)
    return take
