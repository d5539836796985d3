"""What the d20 games share: ability modifiers, skill totals and checks against a DC."""

from collections.abc import Mapping
from typing import ClassVar

from core.model.encounter import Character, Encounter
from core.rules.checks import D20, Check, Dice
from core.rules.effects import Effects
from core.rules.fields import Field
from core.rules.ruleset import Ruleset


def against_dc(modifier: int, dc: int, dice: Dice = D20) -> Check:
    return Check(dice=dice, modifier=modifier, target=dc, against=f"DC {dc}")


class D20Ruleset(Ruleset):
    skills: ClassVar[Mapping[str, str]] = {}  # those usable untrained, and the ability of each

    def ability_modifier(self, encounter: Encounter, who: Character | None, ability: str) -> int:
        return (self.stat(encounter, who, ability) - 10) // 2

    def default_stat(self, encounter: Encounter, who: Character | None, stat: Field) -> int | None:
        if stat.id in self.skills:
            return self.ability_modifier(encounter, who, self.skills[stat.id])
        return super().default_stat(encounter, who, stat)

    def derive(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        effects.measure("speed", self.stat(encounter, who, "speed"))
