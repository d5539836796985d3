"""Games that are one file: the templates, and one that uses every key, in words that look like markup."""

import json

from core.rules.ruleset import ruleset
from core.storage.games import game_keys, read_game, templates

ODD = "{0} {} {x <b>&amp;"
KITCHEN_SINK = f"""
id: sink
name: "Sink {ODD}"
credit: "Credit {ODD}"
target-word: "TN {ODD}"
round: 10 s
roll:
  dice: 3d6
  under: true
  always: [3, 4]
  never: [17]
  naturals: {{18: down}}
  results:
    - {{name: "Triumph {ODD}", margin: 4, progress: 2}}
    - {{name: Success, margin: 0}}
    - {{name: Failure, margin: -4}}
    - {{name: Botch}}
stats:
  agility: {{default: 10, label: "Agility {ODD}"}}
  lockpicking: 8
  strength: 10
  stealth: 10
  perception: 10
items: {{lockpicks: "Picks {ODD}"}}
states:
  sore:
    label: "Sore {ODD}"
    begins: "aches {ODD}"
    ends: "mends {ODD}"
    rounds: 3
    effects: {{modifier: agility, amount: -2}}
escapes:
  slip:
    does: "slips {ODD}"
    stat: [agility, strength]
    unsuited: "Not the {{}} {ODD}."
    in-a-turn: [0, -2]
    then: {{botch: [sore, ends-turn, {{note: "Ouch {ODD}"}}]}}
  pick:
    stat: lockpicking
    lock: true
    tools: lockpicks
    toolless: "no picks {ODD}"
    takes: [1 min, 5 min]
    then: {{botch: [loses-tool, jams]}}
  burst: {{stat: strength, loud: true, tries: 3, then: {{failure: noticed}}}}
aid: {{target: 0, gives: {{success: 1, botch: -1}}}}
noticing: {{stat: stealth, against: perception}}
gear:
  - id: rope
    name: "Rope {ODD}"
    places: [hands, feet, body, tether]
    targets: {{slip: -3, burst: /2}}
    needs: {{slip: 3}}
  - id: manacles
    name: "Irons {ODD}"
    places: [hands, feet]
    keyed: true
    targets: {{slip: -6, pick: 0}}
    needs: {{pick: 2}}
  - &door {{id: wooden-door, name: "Door {ODD}", places: door, keyed: true, targets: {{pick: 1, burst: -2}}}}
  - {{<<: *door, id: strong-door, name: Strong door, targets: {{pick: -1, burst: -4}}, needs: {{pick: 2}}}}
  - {{<<: *door, id: iron-door, name: Iron door, targets: {{pick: -3}}, needs: {{pick: 3}}}}
"""
TEMPLATES = {game.id: game.text for game in templates()}
OWN_GAMES = {**TEMPLATES, "sink": KITCHEN_SINK}


def rules_named(game):
    """A shipped game, or one of these."""
    return read_game(OWN_GAMES[game]) if game in OWN_GAMES else ruleset(game)


def carrying(game):
    """The line with which an encounter carries one of these."""
    return f"game: {json.dumps(game_keys(OWN_GAMES[game]))}\n"
