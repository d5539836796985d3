"""Escaping a grapple, and knocking someone out."""

from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from core.games.d20 import ability_modifier
from core.games.fifth_edition.rolls import EDGE_FIELDS, ability_check
from core.games.grappling import GRAPPLERS_TOTAL, Grappling
from core.model.encounter import Character
from core.model.errors import Refusal
from core.model.times import duration_text
from core.rules.checks import D20, Check, Outcome, signed
from core.rules.draft import Draft
from core.rules.fields import Field
from core.rules.moves import Move, Plan, Verb

_UNCONSCIOUS = "unconscious"


class _FifthGrappling(Grappling):
    stats = ("athletics", "acrobatics")
    fields: ClassVar[tuple[Field, ...]] = EDGE_FIELDS
    ways = ({"advantage": True}, {"disadvantage": True})

    def with_conditions(self, move: Move, stat: str, check: Check) -> Check:
        return ability_check(move, stat, check)


class GrappleContest(_FifthGrappling):
    """By the 2014 rules both roll, and a tie leaves the grapple as it is."""

    fields = (*EDGE_FIELDS, GRAPPLERS_TOTAL)

    def against(self, move: Move, grappler: Character, check: Check) -> Check:
        if move.given.has(GRAPPLERS_TOTAL.id):
            total = move.given.number(GRAPPLERS_TOTAL.id)
            return replace(check, target=total + 1, against=f"{grappler.name}'s {total}")
        own = Check(dice=D20, modifier=move.stat(grappler, "athletics"))
        own = move.rules.hampered(move.encounter, grappler, "athletics", own)
        words = f"{grappler.name}'s Athletics {signed(own.modifier)} {own.manner}".strip()
        return replace(check, rival=own.dice, target=own.modifier + 1, against=words)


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
    """The verb `knock-out`, which lasts for these seconds or these dice."""
    return Verb(
        id="knock-out",
        label="Knock out",
        help="Leave them unconscious until they wake by the rules",
        plan=partial(_knock_out, lasts),
        group="captor",
        logs_as="state",
    )
