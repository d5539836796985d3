"""Over generated scenes with fellows, doors, sentries and events, the forecast must match real play."""

import math
from itertools import combinations, product
from random import Random

import pytest
from core.play.automatic import Intentions, bonds_of
from msgspec.structs import replace

from core.forecast.forecaster import Forecaster, captives_of
from core.model.action import Action
from core.model.errors import Refusal
from core.model.times import HOUR
from core.play.attempts import planned
from core.play.engine import apply
from core.rules.equipment.gear import gear_of, noun
from core.rules.game import game_of
from core.rules.guarding import CAUGHT
from core.rules.moves import Move
from core.rules.ruleset import SHIPPED, ruleset
from tests.scenes import scene

NIGHTS, HORIZON = 60, 2 * HOUR
GAMES = {  # each stat's range, a lock, and what picks it
    "legends": ({"dex": (3, 14)}, "shackles", "lockpick"),
    "srd35": ({"str": (8, 20), "escape-artist": (0, 12), "open-lock": (4, 12)}, "manacles", "thieves-tools"),
    "action": ({"reflexes": (1, 6)}, "handcuffs", "knife"),
    "srd51": ({"str": (8, 18), "dex": (6, 18)}, "manacles", "thieves-tools"),
    "srd52": ({"str": (8, 18), "dex": (6, 18)}, "manacles", "thieves-tools"),
}
COMMANDS = (
    "release Ann by=Bob",
    "give Cy key",
    "confine Ann cell=South",
    "search Bob",
    "mark Mara unconscious for=20 min",
    "leave captives",
    "shut North",
    "release Bob at=door by=Mara",
)
WITH_ODDS = [game for game in SHIPPED if ruleset(game).tables.odds]


def generated(game, seed, *, watched=True):
    random, (stats, lock, tool) = Random(f"{game}/{seed}"), GAMES[game]
    cells = random.choice([[""], ["North"], ["North", "North", "South"], ["North", ""]])

    def captive(name):
        places = random.choice([["hands"], ["hands"], ["feet"], ["hands", "feet"]])
        return {
            "name": name,
            "helps": random.random() < 0.8,
            "stats": {stat: random.randint(*bounds) for stat, bounds in stats.items()},
            "hides": random.choice([[], [], [tool], [tool], ["knife"], ["key"]]),
            "restraints": [
                {"gear": random.choice(["rope", lock]) if at == "hands" else "rope", "at": at}
                for at in places
            ],
        } | ({"cell": cell} if (cell := random.choice(cells)) else {})

    cast = [*map(captive, ("Ann", "Bob", "Cy")), *({"name": n, "role": "captor"} for n in ("Mara", "Tom"))]
    watches = [
        {"who": "Mara", "from": f"{random.randrange(5, 60)} min", "for": "5 min", "every": "1h"},
        {"who": "Tom", "from": random.choice(["0h", "20 min"]), "for": "1h", "reach": "sight"},
    ]
    events = [{"when": f"{random.randrange(100)} min", "do": do} for do in random.sample(COMMANDS, 2)]
    return scene(
        f"ruleset: {game}\noptions: {{pace: 25 min}}\ncharacters: {cast}\n"
        "cells: [{name: North, door: wooden-door, key: Mara}, {name: South, door: iron-door}]\n"
        + (f"watches: {watches}\nevents: {events}" if watched else "")
    )


def night(encounter, intentions):
    """Who got loose, who was caught at it, and how it ended. Waits are resumed with no prompt answered."""
    loose, caught = set(), set()
    while encounter.clock < HORIZON:
        wait = Action(verb="wait", args={"for": HORIZON - encounter.clock})
        encounter = apply(encounter, wait, intentions=intentions).encounter
        captives = [encounter.characters[key] for key in captives_of(encounter)]
        loose |= {who.id for who in captives if encounter.is_loose(who)}
        caught |= {who.id for who in captives if CAUGHT in who.states} - loose
    return loose, caught, encounter


def agrees(happened, chance, margin):
    if not margin and chance in (0, 1):
        return sum(happened) == NIGHTS * chance
    return abs(sum(happened) - NIGHTS * chance) <= 3.5 * math.sqrt(NIGHTS * chance * (1 - chance)) + 2


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", WITH_ODDS)
def test_real_nights_bear_the_forecast_out(game, seed):
    encounter, intentions = generated(game, seed), Intentions()
    forecast = Forecaster().forecast(encounter, HORIZON)
    nights = [night(replace(encounter, seed=n), intentions) for n in range(NIGHTS)]
    for outlook in forecast.outlooks:
        assert agrees([outlook.who in loose for loose, _, _ in nights], outlook.curve.free, forecast.margin)
        assert agrees([outlook.who in caught for _, caught, _ in nights], outlook.caught, forecast.margin)
    assert agrees([bool(loose) for loose, _, _ in nights], forecast.first.free, forecast.margin)
    assert agrees([len(loose) == 3 for loose, _, _ in nights], forecast.everyone, forecast.margin)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", WITH_ODDS)
def test_trials_agree_with_the_exact_chances(game, seed, monkeypatch):
    def figures():
        forecast = Forecaster().forecast(generated(game, seed), HORIZON)
        each = [chance for outlook in forecast.outlooks for chance in (outlook.curve.free, outlook.caught)]
        return [*each, forecast.first.free, forecast.everyone]

    usual = figures()
    monkeypatch.setattr("core.forecast.study.Study._exact", lambda *_: None)
    assert figures() == pytest.approx(usual, abs=0.04)


def ways_to_free(encounter, who, sentence):
    """Each move at what the sentence names that the rules allow to any captive, alone or with others' aid."""
    game, cell, captives = game_of(encounter), encounter.shut_cell(who), captives_of(encounter)
    for obstacle in (*bonds_of(who), *([cell.door] if cell else [])):
        if f"the {noun(gear_of(encounter, obstacle))}." not in sentence:
            continue
        for worker, verb, count in product(captives, (game.verbs["release"], *game.escapes), range(3)):
            near = [key for key in captives if key != worker and can_reach(encounter, key, who)]
            for helpers in combinations(near, count):
                args = {"at": obstacle.at, "gear": obstacle.gear, "by": worker, "help": helpers}
                move = Move(encounter, verb, who.id, args)
                try:
                    check = planned(move).check
                except Refusal:
                    continue
                if not move.objections and (check is None or check.odds):
                    yield worker, verb.id, obstacle.at, helpers


def can_reach(encounter, key, who):
    helper = encounter.characters[key]
    return helper.cell == who.cell or not encounter.shut_cell(helper)


@pytest.mark.parametrize("game", WITH_ODDS)
def test_nobody_has_a_way_to_free_one_who_is_said_to_stay(game):
    stayers = 0
    for seed in range(60):
        encounter = generated(game, seed, watched=False)
        forecast = Forecaster().forecast(encounter, HORIZON, trials=60)
        stays = [outlook for outlook in forecast.outlooks if "stays: nobody can" in outlook.sentence]
        ended = night(encounter, Intentions())[2] if stays else encounter
        for outlook in stays:
            who = ended.characters[outlook.who]
            assert not (ended.is_loose(who) or list(ways_to_free(ended, who, outlook.sentence))), seed
        stayers += len(stays)
    assert stayers
