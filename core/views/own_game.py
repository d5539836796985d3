"""A game's dice in words, with their odds, for a GM who is typing them."""

from collections.abc import Iterator

from core.model.record import Record
from core.rules.checks import falls
from core.rules.dice import distribution
from core.rules.roll import Roll

_MOST_TARGETS = 9
_WORTH_SHOWING = 0.01


class RollOdds(Record, frozen=True, kw_only=True):
    """What a roll comes to, for one stat."""

    words: str
    stat: int
    targets: tuple[tuple[int, float], ...]  # a spread of targets from the easiest, and the chance of each


def chance(roll: Roll, stat: int, target: int) -> float:
    """Return the chance that one roll of this stat makes progress. Raises `Refusal` for one with no dice."""
    return roll.check("", stat, target).odds


def chances_by_result(roll: Roll, stat: int, target: int) -> Iterator[tuple[str, float]]:
    """Yield the name of each result, best first, with its chance."""
    check = roll.check("", stat, target)
    for grade, result in roll.scale.grades.items():
        yield result.name, sum(each for _, margin, each in falls(check) if check.grade(margin) == grade)


def roll_odds(roll: Roll, stat: int) -> RollOdds:
    """Return the roll in words, and its odds against targets that are neither sure nor hopeless."""
    check, targets, left = roll.check("", stat, None), [], 1.0
    for shown, each in sorted(distribution(check.dice).items(), reverse=roll.under):
        if _WORTH_SHOWING <= left <= 1 - _WORTH_SHOWING:
            targets.append(roll.target_for(check.score(check.total(shown))))
        left -= each
    spread = targets[:: -(-len(targets) // _MOST_TARGETS) or 1]
    return RollOdds(
        words=roll.in_words, stat=stat, targets=tuple((each, chance(roll, stat, each)) for each in spread)
    )
