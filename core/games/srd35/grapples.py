"""Escaping a grapple. Open Game Content: see resources/licences/ogl-1.0a.txt."""

from msgspec.structs import replace

from core.games.grappling import GRAPPLERS_TOTAL, Grappling
from core.model.encounter import Character
from core.rules.checks import Check, signed
from core.rules.dice import D20
from core.rules.moves import Move


class Srd35Grappling(Grappling):
    """Escape Artist or a grapple check opposes the grappler's. A tie goes to the higher modifier."""

    stats = ("escape-artist", "grapple")
    fields = (GRAPPLERS_TOTAL,)

    def with_conditions(self, move: Move, stat: str, check: Check) -> Check:
        return move.rules.hampered(move.encounter, move.who, stat, check)

    def against(self, move: Move, grappler: Character, check: Check) -> Check:
        modifier = move.stat(grappler, "grapple")
        must_beat_by = 0 if check.modifier > modifier else 1
        if move.given.has(GRAPPLERS_TOTAL.id):
            total = move.given.number(GRAPPLERS_TOTAL.id)
            return replace(check, target=total + must_beat_by, against=f"{grappler.name}'s {total}")
        words = f"{grappler.name}'s Grapple {signed(modifier)}"
        return replace(check, rival=D20, target=modifier + must_beat_by, against=words)
