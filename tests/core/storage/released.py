"""The files that released versions saved."""

from pathlib import Path

from core.storage.file import EncounterFile

FIXTURES = Path(__file__).parents[2] / "fixtures"
RULESETS = ("legends", "srd35", "action", "nonlethal", "srd51", "srd52")


def opened(version, ruleset):
    return EncounterFile(FIXTURES / f"format-{version}" / f"{ruleset}.yaml").load()
