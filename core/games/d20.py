"""What the d20 games share: ability modifiers, untrained skills, speed and helpers."""

from collections.abc import Mapping
from typing import ClassVar

from core.model.encounter import Character, Encounter
from core.play.escaping.terms import Attempt
from core.rules.effects import Effects
from core.rules.fields import Field
from core.rules.game import Game
from core.rules.ruleset import rules_of

DC = Field(id="dc", label="DC", kind="integer", least=0, most=99, rare=True, secret=True)
_SCORES = ("str", "dex", "int", "wis")


def ability_modifier(encounter: Encounter, who: Character | None, ability: str) -> int:
    return (rules_of(encounter).stat(encounter, who, ability) - 10) // 2


def halve_speed(effects: Effects, source: str) -> None:
    """Halve the speed that is left after the modifiers so far."""
    speed = int(effects.quantities["speed"][0]) + effects.modifier("speed")
    effects.modify("speed", speed // 2 - speed, source, source)


def require_able_helpers(attempt: Attempt, *, trained: bool) -> None:
    """Object to a helper who could not try it alone. With `trained`, that takes the stat too."""
    move = attempt.move
    for helper in map(move.character, move.given.words("help")):
        move.require_reach(helper, attempt.obstacle)
        if trained and attempt.stat not in helper.stats:
            skill = move.rules.stats[attempt.stat].title
            move.add_objection("helper", f"{helper.name} is untrained in {skill}, and so cannot help.")


class D20Game(Game):
    """In a d20 game, an ability score adds its modifier to a roll, and so does an untrained skill."""

    skills: ClassVar[Mapping[str, str]] = {}  # those usable untrained, and the ability of each

    def default_stat(self, encounter: Encounter, who: Character | None, stat: Field) -> int | None:
        if stat.id in self.skills:
            return ability_modifier(encounter, who, self.skills[stat.id])
        return super().default_stat(encounter, who, stat)

    def bonus(self, encounter: Encounter, who: Character | None, stat: str) -> int:
        return ability_modifier(encounter, who, stat) if stat in _SCORES else self.stat(encounter, who, stat)

    def derive(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        effects.measure("speed", self.stat(encounter, who, "speed"))
        if "see" in effects.cannot:
            effects.grant(["blinded"], effects.cannot["see"])
