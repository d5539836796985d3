"""What SRD 5.1 and SRD 5.2.1 share."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from core.games.d20 import D20Game
from core.games.fifth_edition.casting import FOCI, add_casting, is_caster, spells_of_escape
from core.games.fifth_edition.rolls import EXHAUSTION, FATAL, passive_change, with_conditions
from core.games.fifth_edition.verbs import attempts_at
from core.model.encounter import DEAD, Character, Encounter
from core.model.restraints import HOLDING
from core.play.verbs.routines import places_on_leave
from core.rules.changes.draft import Draft
from core.rules.checks import Check
from core.rules.creatures import FIFTH_EDITION_SKILLS
from core.rules.effects import Effects
from core.rules.game import Spell
from core.rules.obstacles import Obstacle, Profile


class FifthEdition(D20Game):
    """This holds the rules that the 2014 and 2024 editions share. Each adds its own exhaustion."""

    skills: ClassVar[Mapping[str, str]] = FIFTH_EDITION_SKILLS
    foci: ClassVar[tuple[str, ...]] = FOCI

    def add_exhaustion(self, effects: Effects, level: int, source: str) -> None:
        """Add what the edition's levels of exhaustion do, short of death."""

    def admitted(self, who: Character) -> Character:
        return replace(who, states=(*who.states, DEAD)) if _should_be_dead(who) else who

    def derive(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        super().derive(encounter, who, effects)
        if level := who.stats.get(EXHAUSTION, 0):
            self.add_exhaustion(effects, level, f"{EXHAUSTION} {level}")

    def sum_up(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        _cancel_advantage_at_range(effects)
        if is_caster(who) and not who.absent:
            add_casting(encounter, who, effects, self.foci)

    def spells_of_escape(self, encounter: Encounter, who: Character) -> tuple[Spell, ...]:
        return spells_of_escape(encounter, who, self.foci) if is_caster(who) else ()

    def profile(self, encounter: Encounter, obstacle: Obstacle) -> Profile:
        """A web's `dc` is its caster's, for the save and the escape alike."""
        profile = super().profile(encounter, obstacle)
        if obstacle.gear.kind != "web" or not obstacle.details.has("dc"):
            return profile
        dc = obstacle.details.number("dc")
        return replace(profile, figures={**profile.figures, "save": dc, "burst": dc}, remark=f"DC {dc}")

    def hampered(self, encounter: Encounter, who: Character, stat: str, check: Check) -> Check:
        return with_conditions(encounter, who, stat, check)

    def standing_stat(self, encounter: Encounter, who: Character, stat: str) -> int:
        change = passive_change(encounter, who) if stat == "perception" else 0
        return super().standing_stat(encounter, who, stat) + change

    def settle(self, draft: Draft, before: Character, after: Character) -> None:
        for place in HOLDING:
            if len(before.worn(place)) != len(after.worn(place)) and attempts_at(place) in after.tallies:
                draft.tally(after.id, attempts_at(place), 0)
        wakes = "unconscious" in before.states and "unconscious" not in after.states and not after.absent
        # Waking does not stand them up, but a march does.
        if wakes and "prone" not in after.states and "feet" not in places_on_leave(after):
            draft.mark(after.id, "prone", public="unconscious" not in before.secret_states)
        if (level := after.stats.get(EXHAUSTION, 0)) != before.stats.get(EXHAUSTION, 0):
            _announce_exhaustion(draft, after, level)
        elif DEAD in before.states and _should_be_dead(after):
            # Both editions raise the dead with a level less.
            draft.change(after.id, stats={**after.stats, EXHAUSTION: level - 1})


def _cancel_advantage_at_range(effects: Effects) -> None:
    """Beyond 5 ft, lying prone cancels the advantage that something else gives an attacker."""
    opposed = ("attacked-with-advantage", "far-attacked-with-disadvantage")
    if (
        all(state in effects.states for state in opposed)
        and "attacked-with-disadvantage" not in effects.states
    ):
        sources = dict.fromkeys(effects.states[state] for state in opposed)
        effects.grant(["only-near-attacked-with-advantage"], ", ".join(sources))


def _should_be_dead(who: Character) -> bool:
    return who.stats.get(EXHAUSTION, 0) >= FATAL and DEAD not in who.states


def _announce_exhaustion(draft: Draft, who: Character, level: int) -> None:
    secret = EXHAUSTION in who.secret_states
    if _should_be_dead(who):
        draft.mark(who.id, DEAD)
        draft.say(
            "{} dies of exhaustion.", who, kind="state", weight="notable", public="{} dies." if secret else ""
        )
    elif level:
        levels = f"{level} levels" if level > 1 else "1 level"
        draft.say("{} has {} of exhaustion.", who, levels, secret=secret, kind="state")
    else:
        draft.say("{} is no longer exhausted.", who, secret=secret, kind="state")
        draft.set_public(who.id, EXHAUSTION, True)
