"""The scores and skills of 3.5."""

from core.importers.facts import MISSING, Fact
from core.importers.skills import Skills, read_skills

SCORES = ("str", "dex", "int", "wis")
_SKILLS = (
    "escape-artist",
    "open-lock",
    "use-rope",
    "move-silently",
    "sleight-of-hand",
    "listen",
    "spot",
    "search",
)
_OTHER_SKILLS = frozenset(
    {
        *("appraise", "balance", "bluff", "climb", "concentration", "craft", "decipherscript", "diplomacy"),
        *("disabledevice", "disguise", "forgery", "gatherinformation", "handleanimal", "heal", "hide"),
        *("intimidate", "jump", "knowledge", "perform", "profession", "ride", "sensemotive", "spellcraft"),
        *("speaklanguage", "survival", "swim", "tumble", "usemagicdevice"),
        *("autohypnosis", "psicraft", "usepsionicdevice"),
    }
)


def listed_skills(skills: Skills) -> dict[str, Fact]:
    """Read the totals that a list of skills gives. The rest are missing."""
    return dict.fromkeys(_SKILLS, MISSING) | read_skills(skills, _SKILLS, _OTHER_SKILLS)
