"""What the fifth-edition formats share: a stat block lists only the skills that it is good at."""

import math
import re
from collections.abc import Mapping

from core.importers.facts import MISSING, Fact, worked_out
from core.importers.skills import Skills, read_skills
from core.importers.values import as_number, modifier, read_armour, read_integer, read_speed
from core.rules.creatures import FIFTH_EDITION_SKILLS

SCORES = ("str", "dex", "wis")
TOOLS = "thieves-tools"
_OTHER_SKILLS = frozenset(
    {
        *("animalhandling", "arcana", "deception", "history", "insight", "intimidation", "investigation"),
        *("medicine", "nature", "performance", "persuasion", "religion", "survival"),
    }
)
UNTRAINED = worked_out(None, "not proficient")
_PASSIVE_BASE = 10
_LEAST_PROFICIENCY = 2
# The senses are a line, a list or a mapping, so any marks may stand between the words and the figure.
_PASSIVE = re.compile(r"passive[\W_]*(?:wisdom|perception)[\W_]*(?:perception\W*)?(\d\d?)\b", re.IGNORECASE)
_PERCEPTION = re.compile(r"perception:? ([+-]\d\d?)\b", re.IGNORECASE)
_THIEVES_TOOLS = re.compile(r"thie(?:ves|fs?)\W*(?:s )?tools(?:[ :(]*([+-]\d+)|(\W*expert))?", re.IGNORECASE)


def proficiency(rank: object, what: str = "challenge rating") -> Fact:
    """Work out the proficiency bonus. Levels and challenge ratings share one table."""
    found = as_number(rank)
    if found is None:
        return MISSING
    return worked_out(_LEAST_PROFICIENCY + (max(math.floor(found), 1) - 1) // 4, f"from {what} {found:g}")


def from_passive(passive: Fact) -> Fact:
    """Work out Perception from passive Perception."""
    if not isinstance(passive.value, int):
        return passive
    return worked_out(passive.value - _PASSIVE_BASE, f"from passive Perception {passive.value}")


def perception_in(senses: object) -> Fact:
    """Read Perception from a creature's senses, which give its bonus or its passive score."""
    if bonus := _PERCEPTION.search(str(senses)):
        return read_integer(bonus[1])
    passive = _PASSIVE.search(str(senses))
    return from_passive(read_integer(passive[1])) if passive else MISSING


def listed_skills(skills: Skills) -> dict[str, Fact]:
    """Read the totals that a list of skills gives. The rest follow from the ability scores."""
    return read_skills(skills, (*FIFTH_EDITION_SKILLS, TOOLS), _OTHER_SKILLS)


def stats(
    *,
    scores: Mapping[str, Fact],
    skills: Skills,
    senses: object,
    speed: object,
    armour: object,
    challenge: object,
    bonus: object = None,
    tools: str = "",
) -> dict[str, Fact]:
    """Work out a creature's stats from its stat block's parts, as written. `scores` has at least `SCORES`."""
    found = {ability: scores[ability] for ability in SCORES}
    found["speed"], found["ac"] = read_speed(speed), read_armour(armour)
    found["proficiency"] = read_integer(bonus) if bonus else proficiency(challenge)
    found[TOOLS] = _thieves_tools(tools, found["dex"], found["proficiency"])
    for skill, ability in FIFTH_EDITION_SKILLS.items():
        score, how = found[ability].value, f"the {ability.title()} modifier"
        found[skill] = worked_out(modifier(score), how) if isinstance(score, int) else MISSING
    given = listed_skills((name, total) for name, total in skills if total is not None)
    sensed = perception_in(senses)
    # A passive score that only repeats the Wis modifier leaves Perception to follow the score.
    if given.get("perception", MISSING).value is None and sensed.value is not None:
        given["perception"] = found["perception"] if sensed.value == found["perception"].value else sensed
    return found | given


def _thieves_tools(tools: str, dexterity: Fact, bonus: Fact) -> Fact:
    """Read the total from a list of tools, where a name with no figure means proficiency."""
    if not (listed := _THIEVES_TOOLS.search(tools)):
        return UNTRAINED
    if listed[1] or not isinstance(dexterity.value, int):
        return read_integer(listed[1])
    added = (bonus.value if isinstance(bonus.value, int) else _LEAST_PROFICIENCY) * (2 if listed[2] else 1)
    return worked_out(modifier(dexterity.value) + added, f"the Dex modifier + {added} for proficiency")
