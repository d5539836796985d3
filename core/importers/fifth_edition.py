"""What the fifth-edition formats share: a stat block lists only the skills that it is good at."""

import math
import re
from collections.abc import Iterable, Mapping

from core.importers.facts import MISSING, Fact, worked_out
from core.importers.skills import Skills, read_skills
from core.importers.values import as_number, as_records, as_text, read_integer

SCORES = ("str", "dex", "wis")
SKILLS = {
    "athletics": "str",
    "acrobatics": "dex",
    "sleight-of-hand": "dex",
    "stealth": "dex",
    "perception": "wis",
}
TOOLS = "thieves-tools"
OTHER_SKILLS = frozenset(
    {
        *("animalhandling", "arcana", "deception", "history", "insight", "intimidation", "investigation"),
        *("medicine", "nature", "performance", "persuasion", "religion", "survival"),
    }
)
UNTRAINED = worked_out(None, "not proficient")
# The title of a feature, alone or before its text. A "Spellcasting Focus" makes nobody a caster.
CASTING = re.compile(r"\b(?:Spellcasting|SPELLCASTING|Pact Magic)(?: ?\([^()]{0,60}\))?(?:[.:]|$)")
_FROM_SCORE = {ability: f"the {ability.title()} modifier" for ability in SCORES}


def modifier(score: int) -> int:
    return (score - 10) // 2


def has_casting(listings: Iterable[object]) -> bool:
    """Whether any of these lists of named features, such as traits and actions, has one that casts spells."""
    features = (feature for listing in listings for feature in as_records(listing))
    return any(CASTING.search(as_text(each.get("name") or each.get("Name"))) for each in features)


def proficiency(rank: object, what: str = "challenge rating") -> Fact:
    """Levels and challenge ratings share one table."""
    found = as_number(rank)
    if found is None:
        return MISSING
    return worked_out(2 + (max(math.floor(found), 1) - 1) // 4, f"from {what} {found:g}")


def stat_block(
    *,
    scores: Mapping[str, Fact],
    skills: Skills,
    speed: Fact,
    armour: object,
    challenge: object,
    bonus: object = None,
) -> dict[str, Fact]:
    """A fifth edition creature from its figures. `scores` has at least `SCORES`."""
    stats = {ability: scores[ability] for ability in SCORES}
    stats |= {
        "speed": speed,
        "ac": read_integer(armour),
        "proficiency": read_integer(bonus) if bonus else proficiency(challenge),
        TOOLS: UNTRAINED,
    }
    for skill, ability in SKILLS.items():
        score = stats[ability].value
        stats[skill] = (
            worked_out(modifier(score), _FROM_SCORE[ability]) if isinstance(score, int) else MISSING
        )
    given = ((name, total) for name, total in skills if total is not None)
    return stats | read_skills(given, (*SKILLS, TOOLS), OTHER_SKILLS)
