"""Many nights played through `wait`, each with its own seed, must bear the forecast out."""

import math

import pytest
from msgspec.structs import replace

from core.forecast.forecaster import Forecaster
from core.model.action import Action
from core.model.times import HOUR
from core.play.engine import apply
from core.rules.ruleset import SHIPPED, ruleset
from tests.scenes import scene

NIGHTS = 300
SCENES = {
    "legends": """
        options: {escape-frees: one, retry-wait: 50 min}
        characters:
          - {name: Vex, stats: {dex: 9}, restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]}
          - {name: Odo, stats: {dex: 5}, hides: lockpick, restraints: {gear: shackles, at: hands}}
          - {name: Mara, role: captor}
          - {name: Spy, role: other, stats: {dex: 6}}
        watches: {who: Mara, from: 0h, to: 3h}
        events:
          - {when: 30 min, every: 1h, do: dose Mara by=Spy force}
          - {when: 2h, do: search Odo}
    """,
    "srd35": """
        options: {retry-wait: 11 min}
        characters:
          - name: Kell
            stats: {str: 20, escape-artist: 11}
            restraints: [{gear: rope, at: hands, dc: 40}, {gear: manacles, at: feet}]
          - {name: Mara, role: captor, stats: {use-rope: 9}}
        watches: {who: Mara, from: 0h, for: 20 min, every: 1h}
        events: {when: 2h, do: bind Kell rope hands force}
    """,
    "action": """
        characters:
          - {name: Rook, restraints: [{gear: rope, at: hands, dc: 18}, {gear: rope, at: feet, dc: 19}]}
          - {name: Mara, role: captor}
        watches: {who: Mara, from: 0h, to: 4h}
        events:
          - {when: 1h, every: 1h, do: mark Mara unconscious for=3 min}
          - {when: 150 min, do: release Rook at=feet by=nobody}
    """,
    "srd51": """
        options: {attempts: 4, retry-wait: 25 min}
        characters:
          - {name: Spy, stats: {dex: 18}, restraints: [{gear: manacles, at: hands}, {gear: rope, at: feet}]}
          - {name: Mara, role: captor}
        watches: {who: Mara, from: 1h, to: 2h}
        events: {when: 3h, do: [release Spy at=feet, bind Spy rope feet]}
    """,
    "srd52": """
        options: {retry-wait: 20 min}
        characters:
          - {name: Spy, stats: {dex: 14}, restraints: {gear: manacles, at: hands}}
          - {name: Mara, role: captor}
        watches: {who: Mara, from: 0h, for: 15 min, every: 1h}
        events: {when: 1h, every: 2h, do: bind Spy rope feet force}
    """,
}


def first_loose(encounter, until):
    """When each captive was first loose. A wait stops at each shed bond and each event."""
    loose = {}
    while encounter.clock < until:
        encounter = apply(encounter, Action(verb="wait", args={"for": until - encounter.clock})).encounter
        for who in encounter.characters.values():
            if who.role == "captive" and not who.bound:
                loose.setdefault(who.id, encounter.clock)
    return loose


def agrees(count, chance):
    return abs(count - NIGHTS * chance) <= 3.5 * math.sqrt(NIGHTS * chance * (1 - chance))


@pytest.mark.parametrize("game", [game for game in SHIPPED if ruleset(game).tables.odds])
def test_escapes_in_play_are_as_frequent_as_forecast(game):
    encounter = scene(f"        ruleset: {game}{SCENES[game]}")
    nights = [first_loose(replace(encounter, seed=seed), 4 * HOUR) for seed in range(NIGHTS)]
    for horizon in (2 * HOUR, 4 * HOUR):
        forecast = Forecaster().forecast(encounter, horizon)
        for outlook in forecast.outlooks:
            escapes = sum(night.get(outlook.who, math.inf) <= horizon for night in nights)
            assert agrees(escapes, outlook.curve.free)
        assert agrees(sum(any(t <= horizon for t in night.values()) for night in nights), forecast.first.free)
        assert 0.02 < forecast.first.free < 0.95, "a scene whose end is all but sure would prove little"
