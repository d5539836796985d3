"""A game that exists only here, to show that the spine and the window need to know none."""

import sys

from core import schema
from core.play.verbs.escapes import Terms, escape_verb, require_target
from core.rules.checks import Check, Dice
from core.rules.gear import read_pack
from core.rules.ruleset import SHIPPED, Ruleset
from core.rules.tables import Tables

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


RULESET = Cobwebs("cobwebs", schema.read(TABLES, Tables), read_pack(GEAR).gear)


def install(monkeypatch):
    """Let Gaoler find this module as it finds a shipped game."""
    monkeypatch.setitem(sys.modules, "core.games.cobwebs", sys.modules[__name__])
    monkeypatch.setattr("core.rules.ruleset.SHIPPED", (*SHIPPED, "cobwebs"))
