"""A game that exists only here, to show that the spine and the window need to know none."""

import sys

from core.play.verbs import COMMON_VERBS
from core.play.verbs.escapes import Escaping
from core.rules.equipment.gear import read_pack
from core.rules.game import Game
from core.rules.reading import read_tables, shipped_tables
from core.rules.ruleset import SHIPPED
from core.rules.tables import laid_over

TABLES = """
name: Cobwebs
summary: Spiders and flies
round: 10
roll: {dice: 2d6+stat}
stats: [{id: wriggle, kind: integer, default: 1}, {id: bite, kind: integer, default: 0}]
states: {sticky: {derived: true}}
abilities: {buzz: Buzz off}
values: {dignity: {label: Dignity}}
options: [{id: retry-wait, label: Sulk for, kind: duration, default: 30 s}]
items: {fangs: False fangs}
escapes:
  slip: {does: slips, help: Wriggle out, stat: wriggle, takes: 3 rounds}
  gnaw: {does: gnaws through, help: Chew the strands, stat: bite, tools: fangs, needs: speak, takes: 2 min}
"""
GEAR = """
ruleset: cobwebs
gear:
  - id: silk
    name: Silk
    look: net
    places: [hands, feet]
    targets: {slip: 9, gnaw: 12}
    effects: [{grant: sticky}, {forbid: buzz}, {modifier: dignity, amount: -2}]
  - {id: steel-silk, name: Steel silk, places: [hands, feet, body], targets: {gnaw: 18}}
  - {id: muzzle, name: Muzzle, look: gag, places: [mouth], effects: {forbid: speak}}
  - {id: strong-door, name: Trapdoor, places: [door], targets: {gnaw: 15}}
  - {id: tether, name: Thread, places: [tether]}
"""


_TABLES = laid_over(shipped_tables(), read_tables(TABLES))
RULESET = Game("cobwebs", _TABLES, read_pack(GEAR).gear, (*COMMON_VERBS, *Escaping().verbs(_TABLES)))


def install(monkeypatch):
    """Let Gaoler find this module as it finds a shipped game."""
    monkeypatch.setitem(sys.modules, "core.games.cobwebs", sys.modules[__name__])
    for module in ("core.rules.ruleset", "core.storage.reading"):
        monkeypatch.setattr(f"{module}.SHIPPED", (*SHIPPED, "cobwebs"))
