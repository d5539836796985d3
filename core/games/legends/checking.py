"""How a roll under a stat is read."""

from msgspec.structs import replace

from core.model.encounter import Character
from core.model.errors import Incomplete
from core.play.verbs.checking import DIE, Checking
from core.rules.checks import Check
from core.rules.dice import Dice
from core.rules.moves import Move


def roll_on(move: Move, who: Character | None, stat: str, dice: Dice, bands: tuple[int, ...] = (0,)) -> Check:
    """Return a roll on one of a character's stats, less any sedative's penalty."""
    score, working = move.stat(who, stat), ""
    if who and stat in ("dex", "int") and "groggy" in who.states:
        if not move.options.has("groggy-penalty"):
            move.notes.append("leaves out the sedative's penalty")
        elif penalty := move.options.number("groggy-penalty"):
            score, working = score - penalty, f" ({score}, −{penalty} groggy)"
    return _roll_under(move, score, f"{stat.upper()} {score}{working}", dice, bands)


def _roll_under(move: Move, score: int, words: str, dice: Dice, bands: tuple[int, ...] = (0,)) -> Check:
    """Return a roll under a score. The text does not say how one is read, so it is marked as assumed."""
    reading = move.options.text("reading")
    return Check(
        dice=Dice(dice.count, dice.sides, "highest" if reading == "highest" else "sum"),
        target=score - 1 if reading == "under" else score,
        under=True,
        relation="under" if reading == "under" else "at or under",
        against=words,
        bands=bands,
        assumed=True,
    )


class LegendsChecking(Checking):
    """One die must come under the stat, or a figure in its place. The larger the die, the harder."""

    fields = (replace(DIE, rare=False),)

    def check(self, move: Move, stat: str, target: int | None) -> Check:
        if target is not None:
            return _roll_under(move, target, str(target), self.dice(move))
        if not stat:
            raise Incomplete("Say which stat, or a number.", "stat", "against")
        return roll_on(move, move.who, stat, self.dice(move))
