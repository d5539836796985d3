"""How the fifth edition rolls an escape or a check."""

from msgspec.structs import replace

from core.games.d20 import DC, D20Checking, D20Escaping
from core.games.fifth_edition.gear import as_assumed, is_assumed
from core.games.fifth_edition.rolls import ADVANTAGE_FIELDS, ability_check, as_save
from core.model.action import Action
from core.model.values import EMPTY
from core.play.escaping.terms import Attempt, Terms
from core.rules.checks import Check
from core.rules.fields import Field
from core.rules.moves import Choice, Move

_SAVE = Field(id="save", label="A saving throw", kind="flag", rare=True)


def attempts_at(place: str) -> str:
    """Name the tally that the house rule `attempts` keeps for one place."""
    return f"attempts-at-{place}"


class FifthEscaping(D20Escaping):
    """An escape can have advantage or a DC from the GM, and a house rule can cap the attempts."""

    fields = (*ADVANTAGE_FIELDS, DC)
    ways = ({"advantage": True}, {"disadvantage": True})

    def target(self, attempt: Attempt) -> int | None:
        """The GM may give a DC, and must for slipping gear that the rules give none."""
        move, obstacle = attempt.move, attempt.obstacle
        if move.given.has("dc"):
            return move.given.number("dc")
        if move.verb.id != "slip" or obstacle.gear.kind == "web":  # whose `dc` is for bursting it
            return super().target(attempt)
        if obstacle.details.has("dc"):
            return obstacle.details.number("dc")
        if "slip" not in obstacle.gear.targets and "dc" in obstacle.gear.details:
            args = {"at": obstacle.restraint.at, "gear": obstacle.gear.id, "dc": EMPTY}
            give = Choice(
                "Give it a DC…", Action(verb="adjust", targets=(move.who.id,), args=args), asks=True
            )
            reason = f"The rules give no DC to slip the {obstacle.noun}, so give your own with dc=."
            move.add_objection("no-dc", reason, give)
            return None
        return super().target(attempt)

    def rolled(self, attempt: Attempt, check: Check) -> Check:
        """Apply any advantage, disadvantage and penalty to the attempt's check."""
        return ability_check(attempt.move, attempt.stat, check)

    def refine(self, attempt: Attempt, terms: Terms) -> Terms:
        move, wearer, place = attempt.move, attempt.obstacle.wearer, attempt.obstacle.restraint.at
        most, made = move.options.number("attempts"), wearer.tallies.get(attempts_at(place), 0)
        if attempt.obstacle.is_door and move.verb.id == "burst" and not move.given.has("dc"):
            move.assume("a door's DCs are assumed")
        if most and made >= most:
            move.add_objection("spent", f"All {most} attempts at the {place} are spent.")
        check = terms.check
        if check and is_assumed(move, attempt.obstacle) and not move.given.has("dc"):
            check = as_assumed(check)
        return replace(
            terms,
            check=check,
            tries_left=most - made if most else None,
            fail=(lambda draft: draft.tally(wearer.id, attempts_at(place), made + 1)) if most else None,
        )


class FifthChecking(D20Checking):
    """A check can be a saving throw, and can have advantage or disadvantage."""

    fields = (*D20Checking.fields, *ADVANTAGE_FIELDS, _SAVE)

    def is_save(self, move: Move) -> bool:
        return move.given.flag(_SAVE.id)

    def check(self, move: Move, stat: str, target: int | None) -> Check:
        check = super().check(move, stat, target)
        if self.is_save(move):
            return as_save(move, stat, check)
        if stat == "perception":
            lost = move.effects(move.who).cannot
            move.notes += (f"fails if they must {sense}" for sense in ("see", "hear") if sense in lost)
        return ability_check(move, stat, check)
