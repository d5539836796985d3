"""A roll on any stat."""

from msgspec.structs import replace

from core.games.legends.degrees import roll_on, roll_under
from core.model.errors import Incomplete
from core.play.verbs.checking import DIE, Checking
from core.rules.checks import Check
from core.rules.moves import Move


class LegendsChecking(Checking):
    """One die must come under the stat, or a figure in its place. The larger the die, the harder."""

    fields = (replace(DIE, rare=False),)

    def check(self, move: Move, stat: str, target: int | None) -> Check:
        if target is not None:
            return roll_under(move, target, str(target), self.dice(move))
        if not stat:
            raise Incomplete("Say which stat with stat=, or a number with against=.")
        return roll_on(move, move.who, stat, self.dice(move))
