"""What any GM would expect of a forecast, in every game with odds. Real play is in `test_against_play`."""

from copy import deepcopy

import pytest

from core.forecast.forecaster import Forecaster
from core.model.times import DAY, HOUR, MINUTE
from tests.core.forecast.generated import EARS, WITH_ODDS, camp, read

NIGHT = 8 * HOUR
SEEDS = range(4)
pytestmark = pytest.mark.parametrize("game", WITH_ODDS)


def chance(keys, horizon=NIGHT):
    """The least and the most that the chance of anyone's getting away may be."""
    forecast = Forecaster().forecast(read(keys), horizon)
    return forecast.first.free - forecast.margin - 1e-6, forecast.first.free + forecast.margin + 1e-6


def harder(keys):
    """The same scene with a harder bond, a harder door, a sharper sentry, and a sentry within reach."""
    bond, door, sharper, nearer = (deepcopy(keys) for _ in range(4))
    bonds = bond["characters"][0]["restraints"]
    if "dc" in bonds[0]:
        for each in bonds:
            each["dc"] += 4
    else:
        bonds.append({"gear": "rope", "at": "body"})
    door["cells"] = [cell | {"door": "iron-door"} for cell in door["cells"]]
    for who in sharper["characters"][-3::2] if keys["ruleset"] in EARS else ():
        who["stats"][EARS[keys["ruleset"]]] += 3
    nearer["watches"][0]["reach"] = "arm"
    return [each for each in (bond, door, sharper, nearer) if each != keys]


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_harder_helps_one_who_is_alone(game, seed):
    _, most = chance(keys := camp(game, seed))
    assert max(chance(each)[0] for each in harder(keys)) <= most


@pytest.mark.parametrize("seed", SEEDS)
def test_more_time_never_lowers_the_chance_and_a_second_night_adds_to_it(game, seed):
    keys = camp(game, seed)
    early, night, two = (chance(keys, horizon) for horizon in (3 * HOUR, NIGHT, DAY + NIGHT))
    assert early[0] <= night[1] and night[0] <= two[1]
    assert two[1] > night[1] or not 0.05 < night[0] < 0.9


@pytest.mark.parametrize("seed", SEEDS)
def test_one_whom_nothing_keeps_and_nobody_watches_gets_away(game, seed):
    keys = camp(game, seed, size=1 + seed % 2) | {"watches": [], "cells": []}
    for who in keys["characters"][:-4]:
        who.pop("cell", None)
        who["restraints"] = [who["restraints"][0], {"gear": "gag"}]
    assert Forecaster().forecast(read(keys), 30 * MINUTE).everyone == pytest.approx(1)


@pytest.mark.parametrize("seed", SEEDS)
def test_openly_is_never_safer_than_quietly(game, seed):
    keys = camp(game, seed) | {"watches": [{"who": "Captor 1", "reach": "sight"}]}
    openly, quietly = (
        Forecaster().forecast(read(keys | {"events": [{"when": "0h", "do": do}]}), 5 * MINUTE).outlooks[0]
        for do in ("slip Ann", "slip Ann quietly")
    )
    assert openly.free <= quietly.free + 1e-9
    assert openly.caught >= quietly.caught - 1e-9
    assert openly.caught > 0
