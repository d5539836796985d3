"""Seeded scenes for the forecast's property tests."""

import json
from contextlib import suppress
from itertools import pairwise
from random import Random

from core.model.errors import GaolerError
from core.model.times import HOUR
from core.rules.ruleset import SHIPPED, ruleset
from tests.own_games import TEMPLATES
from tests.scenes import play, scene

WITH_ODDS = [game for game in SHIPPED if ruleset(game).tables.odds] + [*TEMPLATES]
HORIZON = 3 * HOUR

_FIFTH = {"str": (8, 18), "dex": (8, 18), "stealth": (0, 8)}
_OWN = {
    "dice-and-a-stat": (0, 3),
    "roll-under": (8, 13),
    "highest-of-a-pool": (0, 3),
    "count-successes": (3, 6),
    "exploding-dice": (4, 10),
    "sink": (8, 13),
}
STATS = {
    "legends": {"dex": (8, 16)},
    "srd35": {"str": (10, 22), "escape-artist": (2, 14), "open-lock": (4, 14), "move-silently": (0, 8)},
    "action": {"reflexes": (2, 7), "body": (2, 7)},
    "srd51": _FIFTH,
    "srd52": _FIFTH,
    "pf2": {"athletics": (0, 8), "acrobatics": (0, 8), "thievery": (3, 9), "stealth": (0, 8)},
    **{
        game: dict.fromkeys(("agility", "strength", "lockpicking", "stealth"), bounds)
        for game, bounds in _OWN.items()
    },
}
IRONS = dict.fromkeys(STATS, "manacles") | {"legends": "shackles"}
TOOLS = dict.fromkeys(STATS, "thieves-tools") | {"legends": "lockpick", "action": "knife"}
TOOLS |= dict.fromkeys(_OWN, "lockpicks")
EARS = {"srd35": "listen"} | dict.fromkeys(("srd51", "srd52", "pf2", *_OWN), "perception")
_CAPTIVES = ("Ann", "Bob", "Cy", "Dee")
# {a} and {b} are two captives.
_EVENTS = (
    ["release {a} by={b}"],
    ["release {a} at=feet"],
    ["give {a} key"],
    ["search {a}", "give {b} {tool} by=Mara"],
    ["confine {a} cell=South"],
    ["confine {a} cell="],
    ["mark Mara unconscious for=20 min"],
    ["mark {a} unconscious for=7 min"],
    ["mark {a} gone for=30 min"],
    ["dose Tom by=Spy force"],
    ["leave captives"],
    ["guard {a} by=Tom"],
    ["shut North"],
    ["remove {a}"],
    ["remove Mara"],
    ["add Eve", "confine Eve cell=North"],
    ["add Rider role=captor", "guard {a} by=Rider"],
    ["bind {a} rope feet force"],
    ["tether {a} to={b}"],
    ["release {a} by=Spy quietly"],
    ["slip {a} by=Spy quietly"],
    ["steal Mara item=key by={a}"],
    ["set {a} tries=always"],
    ["set {a} role=other"],
    ["clear {a} gone"],
    ["option pace=5min"],
)
# What the GM has done before asking. Some leave a question open, or the clock on an odd second.
_BEFORE = (
    "wait 37s",
    "wait 26 min",
    "wait 1h",
    "slip {a}",
    "slip {a} quietly",
    "slip {a} result=success now",
    "slip {a} help={b}",
    "slip {a} by=Spy",
    "mark Tom unconscious for=50 min",
    "mark {a} pinned by=Tom for=10 min",
    "mark {a} grappled by={b}",
    "give {a} key by=Mara",
    "tether {a} to={b}",
    "tether {b} to=Tom",
    "tether {a} to=post",
    "guard {a} by={b}",
)


def tangled(game, seed):
    """A few captives, with as many things between them as the rules allow."""
    random = Random(f"{game}/{seed}")
    names = _CAPTIVES[: random.randint(2, 4)]
    cells = random.choice([[""], [""], ["North"], ["North", "North", "South"], ["North", ""]])

    def filled(commands):
        a, b = random.sample(names, 2)
        return [command.format(a=a, b=b, tool=TOOLS[game]) for command in commands]

    cast = [_captive(random, game, name, random.choice(cells)) for name in names]
    cast += [_captor(random, game, "Mara"), _captor(random, game, "Tom"), {"name": "Spy", "role": "other"}]
    watches = [_watch(random, names) for _ in range(random.choice([0, 1, 2, 2, 3]))]
    events = [
        {"when": f"{random.randrange(120)} min", "do": filled(commands)}
        for commands in random.sample(_EVENTS, random.choice([0, 0, 1, 2, 3]))
        if game == "legends" or not commands[0].startswith("dose")
    ]
    key = random.choice(["Mara", "Mara", "Mara", "Spy", names[0]])
    starts, soon = random.choice([("22:00", "22:50"), ("04:30", "05:20"), ("05:00", "05:50")])
    cast = [who | {"tries": soon} if who.get("tries") == "soon" else who for who in cast]
    encounter = scene(f"""
        ruleset: {game}
        starts: {starts}
        options: {random.choice(["{pace: 25 min}", "{pace: 4 min}", "{retry-wait: 610 s}", "{pace: dawn}"])}
        cells: [{{name: North, door: wooden-door, key: {key}}}, {{name: South, door: strong-door}}]
        characters: {cast}
        watches: {watches}
        events: {events}
    """)
    for command in filled(random.sample(_BEFORE, random.choice([0, 1, 2, 3]))):
        with suppress(GaolerError):  # not every game has every verb
            encounter = play(encounter, command)
    return encounter


def stats_for(random, game):
    return {stat: random.randint(*bounds) for stat, bounds in STATS[game].items()}


def _captive(random, game, name, cell):
    places = random.choice([[], ["hands"], ["feet"], ["hands", "feet"], ["hands", "feet"], ["hands", "feet"]])
    return {
        "name": name,
        "helps": random.random() < 0.85,
        "runs": random.random() < 0.8,
        "tries": random.choice([True, True, True, True, "always", "always", False, "soon"]),
        "stats": stats_for(random, game),
        "hides": random.choice([[], [], [], [TOOLS[game]], [TOOLS[game]], ["knife"], ["key"]]),
        "restraints": [{"gear": random.choice(["rope", "rope", IRONS[game]]), "at": at} for at in places],
    } | ({"cell": cell} if cell else {})


def _captor(random, game, name):
    return {
        "name": name,
        "role": "captor",
        "stats": {EARS[game]: random.randint(*_OWN.get(game, (-2, 4)))} if game in EARS else {},
    }


def _watch(random, names):
    length, every = random.choice(
        [("5 min", "40 min"), ("1h", ""), ("45 min", "1h"), ("3h", ""), ("70s", "")]
    )
    return {
        "who": random.choice(["Mara", "Mara", "Mara", "Tom", "Tom", "Tom", names[-1]]),
        "from": random.choice(["0h", "0h", "66s", "3 min", "20 min", "1h"]),
        "for": length,
        "every": every,
        "reach": random.choice(["sight", "sight", "arm"]),
    } | random.choice([{}, {}, {}, {"over": names[0]}, {"over": "North"}])


def camp(game, seed, size=1):
    """A night's camp, as the keys of a file: captives roped hand and foot, and a daily rota of sentries."""
    random = Random(f"{game}/{seed}")
    cell = {"cell": "Pen"} if random.random() < 0.3 else {}
    knot = {} if game in ("legends", *_OWN) else {"dc": random.randint(12, 19)}
    captives = [
        {
            "name": name,
            "stats": stats_for(random, game),
            "hides": [TOOLS[game]] if cell else [],
            "restraints": [{"gear": "rope", "at": at, **knot} for at in ("hands", "feet")],
            **cell,
        }
        for name in _CAPTIVES[:size]
    ]
    captors = [_captor(random, game, f"Captor {number}") for number in range(4)]
    hours = ("22:00", "00:00", "02:00", "04:00", "06:00")
    sentries = [
        {"who": who["name"], "from": start, "to": end, "every": "day", "reach": "sight"}
        for who, (start, end) in zip(captors, pairwise(hours), strict=True)
        if random.random() < 0.7
    ]
    return {
        "ruleset": game,
        "starts": "22:00",
        "cells": [{"name": "Pen", "door": "wooden-door"}] if cell else [],
        "characters": captives + captors,
        "watches": [*sentries, {"who": "Captor 0", "from": "06:00", "to": "22:00", "every": "day"}],
    }


def read(keys):
    return scene("\n".join(f"{key}: {json.dumps(value)}" for key, value in keys.items()))
