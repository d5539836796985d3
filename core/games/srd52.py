"""Fifth edition, 2024 rules: skill checks to bind and to escape."""

from msgspec.structs import replace

from core.games.d20 import against_dc
from core.games.fifth_edition import EDGE_FIELDS, FifthEdition, dice
from core.model.encounter import TETHER, Character, Encounter, Restraint
from core.play.verbs.binding import BIND
from core.rules.ability import can
from core.rules.checks import Check
from core.rules.effects import Effects
from core.rules.gear import gear_of, noun, shipped_gear
from core.rules.moves import Move
from core.rules.tables import shipped_tables

_HELD = ("willing", "grappled", "restrained", "pinned")
_FAIL_DEX_SAVES = ("paralyzed", "stunned", "unconscious")


class Srd52(FifthEdition):
    verbs = (*FifthEdition.verbs, replace(BIND, fields=(*BIND.fields, *EDGE_FIELDS)))

    def escape_bonus(self, move: Move, restraint: Restraint) -> int:
        by_hand = move.verb.id == "pick" or gear_of(move.encounter, restraint).kind == "manacles"
        skill = "athletics" if move.verb.id == "burst" else "sleight-of-hand" if by_hand else "acrobatics"
        return move.stat(move.actor, skill)

    def derive(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        super().derive(encounter, who, effects)
        if any(not tether.anchor for tether in who.worn(TETHER)):
            for restraint in who.restraints:
                if (gear := gear_of(encounter, restraint)).kind == "manacles":
                    effects.grant(["restrained"], f"anchored {noun(gear)}")

    def fit(self, move: Move, restraint: Restraint) -> Restraint:
        who, applied = move.who, "apply" in gear_of(move.encounter, restraint).targets
        held = not can(move.encounter, who, "anything") or not set(_HELD).isdisjoint(move.effects(who).states)
        if applied and restraint.at != TETHER and not held:
            reason = f"{who.name} must be willing, grappled, restrained or unable to act."
            move.add_objection("resisting", reason, *move.marks("grappled", "willing"))
        return super().fit(move, restraint)

    def binding_check(self, move: Move, restraint: Restraint) -> Check | None:
        gear = gear_of(move.encounter, restraint)
        if "willing" in move.who.states:
            return None
        if gear.kind == "net":
            return self._net_save(move)
        if "apply" not in gear.targets:
            return None
        skill = "athletics" if gear.kind == "chain" else "sleight-of-hand"
        return against_dc(move.stat(move.actor, skill), gear.targets["apply"], dice(move))

    def _net_save(self, move: Move) -> Check | None:
        """The dice are the target's, so the throw succeeds when they come in under the DC."""
        who, encounter = move.who, move.encounter
        if not set(_FAIL_DEX_SAVES).isdisjoint(who.states):
            return None
        dc = 8 + self.ability_modifier(encounter, move.actor, "dex") + move.stat(move.actor, "proficiency")
        hampered = "dex-save-disadvantage" in move.effects(who).states
        thrown = dice(move, disadvantage=hampered, aided=False)  # the thrower's helpers are not the target's
        modifier = self.ability_modifier(encounter, who, "dex")
        move.notes.append(f"{who.name} throws the save")
        return Check(dice=thrown, modifier=modifier, target=dc - 1, under=True, against=f"Dex save DC {dc}")


RULESET = Srd52("srd52", shipped_tables("fifth-edition", "srd52"), shipped_gear("srd52"))
