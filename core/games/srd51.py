"""Fifth edition, 2014 rules: plain ability checks."""

from core.games.fifth_edition import FifthEdition
from core.model.encounter import Gear, Restraint
from core.rules.gear import shipped_gear
from core.rules.moves import Move
from core.rules.tables import shipped_tables


class Srd51(FifthEdition):
    def escape_bonus(self, move: Move, restraint: Restraint) -> int:
        actor = move.actor or move.who
        if move.verb.id != "pick":
            return self.ability_modifier(move.encounter, actor, "dex" if move.verb.id == "slip" else "str")
        if "thieves-tools" not in actor.stats:
            move.add_objection("untrained", f"{actor.name} is not proficient with thieves' tools.")
        return move.stat(actor, "thieves-tools")

    def assumes_an_action(self, gear: Gear) -> bool:
        return gear.kind != "net"


RULESET = Srd51("srd51", shipped_tables("fifth-edition", "srd51"), shipped_gear("srd51"))
