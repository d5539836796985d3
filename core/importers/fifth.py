"""What the fifth-edition formats share: a stat block lists only the skills that it is good at."""

import math
import re
from collections.abc import Iterable

from core.importers.facts import MISSING, Fact, worked_out
from core.importers.values import number, whole

SKILLS = {"athletics": "str", "acrobatics": "dex", "sleight-of-hand": "dex"}
TOOLS = "thieves-tools"
UNTRAINED = worked_out(None, "not proficient")

Skills = Iterable[tuple[object, object]]  # name and total


def modifier(score: int) -> int:
    return (score - 10) // 2


def proficiency(rank: object, what: str = "challenge rating") -> Fact:
    """Levels and challenge ratings share one table."""
    found = number(rank)
    if found is None:
        return MISSING
    return worked_out(2 + (max(math.floor(found), 1) - 1) // 4, f"from {what} {found:g}")


def stat_block(
    *,
    strength: object,
    dexterity: object,
    skills: Skills,
    speed: Fact,
    armour: object,
    challenge: object,
    bonus: object = None,
) -> dict[str, Fact]:
    """A fifth edition creature from its figures."""
    stats = {
        "str": whole(strength),
        "dex": whole(dexterity),
        "speed": speed,
        "ac": whole(armour),
        "proficiency": whole(bonus) if bonus else proficiency(challenge),
    }
    listed = [(_letters(name), total) for name, total in skills if total not in (None, "")]
    for skill in (*SKILLS, TOOLS):
        wanted = _letters(skill)
        totals = [total for name, total in listed if wanted in name]
        stats[skill] = whole(totals[0]) if totals else _unlisted(skill, stats)
    return stats


def _letters(name: object) -> str:
    """The same for `Sleight of Hand`, `sleight_of_hand` and `sleightOfHand`."""
    return re.sub("[^a-z]", "", str(name).lower())


def _unlisted(skill: str, stats: dict[str, Fact]) -> Fact:
    if skill == TOOLS:
        return UNTRAINED
    score = stats[SKILLS[skill]].value
    if not isinstance(score, int):
        return MISSING
    return worked_out(modifier(score), f"the {SKILLS[skill].title()} modifier")
