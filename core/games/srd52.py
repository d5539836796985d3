"""Fifth edition, 2024 rules: skill checks to bind and to escape."""

from msgspec.structs import replace

from core.games.fifth_edition import FifthEdition
from core.games.fifth_edition.gear import FifthBinding, is_thrown, throwing_bonus, with_dc
from core.games.fifth_edition.rolls import D20_TESTS, TOOLS, ability_check, is_proficient, saving_throw
from core.games.fifth_edition.verbs import FifthChecking, FifthEscaping, GrappleDc, knock_out_verb
from core.model.encounter import Character, Encounter
from core.model.restraints import TETHER, Restraint
from core.model.times import HOUR
from core.play.escaping.terms import Attempt
from core.play.verbs import COMMON_VERBS
from core.rules.ability import can
from core.rules.checks import Check, Outcome
from core.rules.effects import Effects
from core.rules.equipment.gear import gear_of, noun, shipped_gear
from core.rules.moves import Move
from core.rules.reading import shipped_tables

_HELD = ("willing", "grappled", "restrained", "pinned")


class Srd52(FifthEdition):
    """Manacles that are anchored to an object restrain, and exhaustion wears down every roll."""

    foci = (*FifthEdition.foci, "spellbook")

    def add_exhaustion(self, effects: Effects, level: int, source: str) -> None:
        effects.modify(D20_TESTS, -2 * level, source, source)
        effects.modify("speed", -min(5 * level, int(effects.value("speed"))), source, source)

    def derive(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        super().derive(encounter, who, effects)
        if any(not tether.anchor for tether in who.worn(TETHER)):
            for restraint in who.restraints:
                if (gear := gear_of(encounter, restraint)).kind == "manacles":
                    effects.grant(["restrained"], f"anchored {noun(gear)}")


class _Binding(FifthBinding):
    def fit(self, move: Move, restraint: Restraint) -> Restraint:
        who, gear = move.who, gear_of(move.encounter, restraint)
        applied = "apply" in gear.targets and not is_thrown(gear)
        held = not can(move.encounter, who, "anything") or not set(_HELD).isdisjoint(move.effects(who).states)
        if applied and restraint.at != TETHER and not held:
            reason = f"{who.name} must be willing, grappled, restrained or unable to act."
            move.object_to_resistance(reason, "grappled")
        return super().fit(move, restraint)

    def check(self, move: Move, restraint: Restraint) -> Check | None:
        gear = gear_of(move.encounter, restraint)
        if "willing" in move.who.states:
            return None
        if gear.kind == "net" and "save" not in gear.targets:
            return saving_throw(move, "dex", gear.targets.get("apply", 8 + throwing_bonus(move)))
        if is_thrown(gear) or "apply" not in gear.targets:
            return super().check(move, restraint)
        skill = "athletics" if gear.kind == "chain" else "sleight-of-hand"
        return ability_check(move, skill, move.check(move.actor, skill, gear.targets["apply"]))

    def tied(self, move: Move, restraint: Restraint, outcome: Outcome) -> Restraint | None:
        """The helpless cannot keep out of a bond, so it goes on with the poor total as its DC."""
        gear = gear_of(move.encounter, restraint)
        is_avoided = can(move.encounter, move.who, "anything") or is_thrown(gear) or "dc" not in gear.details
        if outcome.success or is_avoided:
            return super().tied(move, restraint, outcome)
        return with_dc(restraint, gear.targets["apply"] - 1 if outcome.total is None else outcome.total)


class _Escaping(FifthEscaping):
    def rolled(self, attempt: Attempt, check: Check) -> Check:
        """A lock takes the better of the tools and the skill, with advantage for one who knows both."""
        move, worker = attempt.move, attempt.worker
        if not (attempt.escape.lock and TOOLS in worker.stats):
            return super().rolled(attempt, check)
        both = "tools and skill" if is_proficient(move, worker, attempt.stat) else ""
        if worker.stats[TOOLS] > check.modifier:
            check = replace(check, skill=move.rules.stats[TOOLS].title, modifier=worker.stats[TOOLS])
        return ability_check(move, attempt.stat, check, advantage=both)


_TABLES = shipped_tables("fifth-edition", "srd52")
_VERBS = (
    *_Binding().verbs(),
    *_Escaping().verbs(_TABLES),
    FifthChecking().verb(),
    GrappleDc().verb(),
    knock_out_verb(HOUR),
)
RULESET = Srd52("srd52", _TABLES, shipped_gear("srd52"), (*COMMON_VERBS, *_VERBS))
