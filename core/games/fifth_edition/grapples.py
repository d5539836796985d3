"""What each edition sets against someone who would escape a grapple."""

from typing import ClassVar

from msgspec.structs import replace

from core.games.d20 import ability_modifier
from core.games.fifth_edition.rolls import ADVANTAGE_FIELDS, ability_check
from core.games.grappling import GRAPPLERS_TOTAL, Grappling
from core.model.encounter import Character
from core.rules.checks import Check, signed
from core.rules.dice import D20
from core.rules.fields import Field
from core.rules.moves import Move


class _FifthGrappling(Grappling):
    stats = ("athletics", "acrobatics")
    fields: ClassVar[tuple[Field, ...]] = ADVANTAGE_FIELDS
    ways = ({"advantage": True}, {"disadvantage": True})

    def with_conditions(self, move: Move, stat: str, check: Check) -> Check:
        return ability_check(move, stat, check)


class GrappleContest(_FifthGrappling):
    """By the 2014 rules both roll, and a tie leaves the grapple as it is."""

    fields = (*ADVANTAGE_FIELDS, GRAPPLERS_TOTAL)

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
