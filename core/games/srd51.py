"""Fifth edition, 2014 rules: plain ability checks."""

from msgspec.structs import replace

from core.games.d20 import halve_speed, require_able_helpers
from core.games.fifth_edition import FifthEdition
from core.games.fifth_edition.gear import FifthBinding, as_assumed, with_dc
from core.games.fifth_edition.rolls import ability_check
from core.games.fifth_edition.verbs import FifthChecking, FifthEscaping, GrappleContest, knock_out_verb
from core.model.restraints import Restraint
from core.play.escaping.terms import Attempt, Terms
from core.play.verbs import COMMON_VERBS
from core.rules.checks import Check, Outcome
from core.rules.effects import Effects
from core.rules.equipment.gear import shipped_gear
from core.rules.moves import Move
from core.rules.reading import shipped_tables


class Srd51(FifthEdition):
    """Each level of exhaustion adds to those below it."""

    def add_exhaustion(self, effects: Effects, level: int, source: str) -> None:
        effects.grant(["check-disadvantage"], source)
        if level >= 2:
            halve_speed(effects, source)
        if level >= 3:
            effects.grant(["attack-disadvantage", "save-disadvantage"], source)
        if level >= 4:
            effects.note("Their hit point maximum is halved", source)
        if level >= 5:
            effects.cap("speed", 0, source)


class _Binding(FifthBinding):
    """A knot takes no roll, but where one is given, its total is the DC to slip it."""

    def check(self, move: Move, restraint: Restraint) -> Check | None:
        if restraint.gear != "rope" or not any(map(move.given.has, ("roll", "total"))):
            return super().check(move, restraint)
        return ability_check(move, "sleight-of-hand", move.check(move.actor, "sleight-of-hand"))

    def tied(self, move: Move, restraint: Restraint, outcome: Outcome) -> Restraint | None:
        if restraint.gear == "rope" and outcome.total is not None:
            restraint = with_dc(restraint, outcome.total)
        return super().tied(move, restraint, outcome)


class _Escaping(FifthEscaping):
    def refine(self, attempt: Attempt, terms: Terms) -> Terms:
        terms, worker = super().refine(attempt, terms), attempt.worker
        if attempt.escape.lock and "thieves-tools" not in worker.stats:
            attempt.move.add_objection("untrained", f"{worker.name} is not proficient with thieves' tools.")
        require_able_helpers(attempt, trained=attempt.escape.lock)
        gear = attempt.obstacle.gear  # the text gives a time only for a net and for magic
        given = attempt.obstacle.details.has("dc") or attempt.move.given.has("dc")
        if terms.check and (gear.id, attempt.move.verb.id) == ("rope", "slip") and not given:
            terms = replace(terms, check=as_assumed(terms.check))
        return replace(terms, time_assumed=not (gear.kind == "net" or gear.magic))


_TABLES = shipped_tables("fifth-edition", "srd51")
_VERBS = (
    *_Binding().verbs(),
    *_Escaping().verbs(_TABLES),
    FifthChecking().verb(),
    GrappleContest().verb(),
    knock_out_verb("1d4 h"),
)
RULESET = Srd51("srd51", _TABLES, shipped_gear("srd51"), (*COMMON_VERBS, *_VERBS))
