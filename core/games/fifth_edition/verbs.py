"""The fifth edition's own verbs: escapes, checks, grapples and knocking out."""

from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from core.games.d20 import DC, ability_modifier
from core.games.fifth_edition.gear import as_assumed, is_assumed
from core.games.fifth_edition.rolls import ADVANTAGE_FIELDS, ability_check, as_save
from core.games.grappling import GRAPPLERS_TOTAL, Grappling, opposed
from core.model.action import Action
from core.model.encounter import Character
from core.model.errors import Refusal
from core.model.times import duration_text
from core.model.values import EMPTY
from core.play.escaping.terms import Attempt, Terms
from core.play.verbs.checking import Checking
from core.play.verbs.escapes import Escaping
from core.rules.changes.draft import Draft
from core.rules.checks import Check, Outcome
from core.rules.fields import Field
from core.rules.moves import Choice, Move, Plan, Verb

_UNCONSCIOUS = "unconscious"
_SAVE = Field(id="save", label="A saving throw", kind="flag", rare=True)


def attempts_at(place: str) -> str:
    """Name the tally that the house rule `attempts` keeps for one place."""
    return f"attempts-at-{place}"


class FifthEscaping(Escaping):
    """An escape can have advantage or a DC from the GM, and a house rule can cap the attempts."""

    fields = (*ADVANTAGE_FIELDS, DC)
    variations = ({"advantage": True}, {"disadvantage": True})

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
            reason = f"The rules give no DC to slip the {obstacle.noun}, so give your own."
            move.add_objection("no-dc", reason, give, keys=("dc",))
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


class FifthChecking(Checking):
    """A check can be a saving throw, and can have advantage or disadvantage."""

    fields = (*Checking.fields, *ADVANTAGE_FIELDS, _SAVE)

    def is_save(self, move: Move) -> bool:
        return move.given.flag(_SAVE.id)

    def rolled(self, move: Move, stat: str, check: Check) -> Check:
        check = super().rolled(move, stat, check)
        if self.is_save(move):
            return as_save(move, stat, check)
        if stat == "perception":
            lost = move.effects(move.who).cannot
            move.notes += (f"fails if they must {sense}" for sense in ("see", "hear") if sense in lost)
        return ability_check(move, stat, check)


class _FifthGrappling(Grappling):
    stats = ("athletics", "acrobatics")
    fields: ClassVar[tuple[Field, ...]] = ADVANTAGE_FIELDS
    variations = ({"advantage": True}, {"disadvantage": True})

    def rolled(self, move: Move, stat: str, check: Check) -> Check:
        return ability_check(move, stat, check)


class GrappleContest(_FifthGrappling):
    """By the 2014 rules both roll, and a tie leaves the grapple as it is."""

    fields = (*ADVANTAGE_FIELDS, GRAPPLERS_TOTAL)

    def against(self, move: Move, grappler: Character, check: Check) -> Check:
        rival = move.rules.hampered(move.encounter, grappler, "athletics", move.check(grappler, "athletics"))
        return opposed(move, check, grappler, rival, wins_ties=False)


class GrappleDc(_FifthGrappling):
    """By the 2024 rules the grappler sets a DC."""

    def against(self, move: Move, grappler: Character, check: Check) -> Check:
        dc = 8 + ability_modifier(move.encounter, grappler, "str") + move.stat(grappler, "proficiency")
        return replace(check, target=dc, against=f"DC {dc}")


def _knock_out(lasts: int | str, move: Move) -> Plan:
    who = move.who
    if who.absent or _UNCONSCIOUS in who.states:
        raise Refusal(f"{who.name} is in no state to be knocked out.")
    rolled = isinstance(lasts, str)  # so the players do not know how long
    move.notes.append(f"wakes after {lasts if isinstance(lasts, str) else duration_text(lasts)}")

    def resolve(draft: Draft, _: Outcome) -> None:
        seconds = draft.seconds(who.id, move.verb.id, lasts)
        draft.mark(who.id, _UNCONSCIOUS, seconds, secret=rolled)
        detail = f"for {duration_text(seconds)}" + (f", by {lasts}" if rolled else "")
        draft.say("{} is knocked out.", who, detail=detail)

    return Plan(title="Knock out", resolve=resolve)


def knock_out_verb(lasts: int | str) -> Verb:
    """Make the verb `knock-out`, whose target wakes after these seconds or these dice."""
    return Verb(
        id="knock-out",
        label="Knock out",
        help="Leave them unconscious until they wake by the rules",
        plan=partial(_knock_out, lasts),
        group="captor",
        logs_as="state",
    )
