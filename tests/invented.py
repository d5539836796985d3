"""A game that exists only here, to show that the spine and the window need to know none."""

from core import schema
from core.checks import Check, Dice
from core.gear import read_pack
from core.ruleset import Ruleset
from core.tables import Tables
from core.verbs.escapes import Terms, escape_verb, require_target

TABLES = """
name: Cobwebs
summary: Spiders and flies
round: 10
stats: [{id: wriggle, kind: integer, default: 1}]
states: {sticky: {derived: true}}
abilities: {buzz: Buzz off}
values: {dignity: {label: Dignity}}
options: [{id: retry-wait, label: Sulk for, kind: duration, default: 30 s}]
"""
GEAR = """
ruleset: cobwebs
gear:
  - id: silk
    name: Silk
    look: net
    places: [hands, feet]
    targets: {slip: 9}
    effects: [{grant: sticky}, {forbid: buzz}, {modifier: dignity, amount: -2}]
  - {id: tether, name: Thread, places: [tether]}
"""


def _slip(move, restraint):
    check = Check(
        dice=Dice(2, 6), modifier=move.stat(move.who, "wriggle"), target=require_target(move, restraint)
    )
    return Terms(check=check, takes=3 * move.round)


class Cobwebs(Ruleset):
    verbs = (escape_verb("slip", _slip),)


COBWEBS = Cobwebs("cobwebs", schema.read(TABLES, Tables), read_pack(GEAR).gear)
