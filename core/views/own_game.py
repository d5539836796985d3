"""The odds of a game's dice, for a GM who is typing them."""

from core.model.restraints import Gear
from core.model.words import parse_integer
from core.rules.dice import distribution
from core.rules.roll import Roll
from core.rules.ruleset import Ruleset

_MOST_TARGETS = 9
_WORTH_SHOWING = 0.01


def chance(roll: Roll, stat: int, target: int) -> float:
    """Return the chance that one roll of this stat makes progress. Raises `Refusal` for one with no dice."""
    return roll.check("", stat, target).odds


def usual_stat(rules: Ruleset, escape: str) -> int:
    """Return what someone who has been given no stats rolls for an escape."""
    return max(parse_integer(rules.stats[key].default or "0") for key in rules.tables.escapes[escape].stat)


def chance_against(rules: Ruleset, gear: Gear, escape: str) -> float:
    """Return the chance that one try at this gear makes progress, with the usual stat."""
    stat = usual_stat(rules, escape)
    return chance(rules.tables.roll, stat, gear.targets[escape] + stat // gear.divides.get(escape, 1) - stat)


def roll_odds(roll: Roll, stat: int) -> dict[int, float]:
    """Return a roll's chance against some targets that are neither sure nor hopeless, the easiest first."""
    check, targets, left = roll.check("", stat, None), [], 1.0
    for shown, each in sorted(distribution(check.dice).items(), reverse=roll.under):
        if _WORTH_SHOWING <= left <= 1 - _WORTH_SHOWING:
            targets.append(roll.target_for(check.score(check.total(shown))))
        left -= each
    sample = targets[:: -(-len(targets) // _MOST_TARGETS) or 1]
    return {target: chance(roll, stat, target) for target in sample}
