"""The forecast plays each party by itself and remembers its steps. That must change nothing."""

import math
from contextlib import suppress

import pytest
from msgspec.structs import replace

from core.forecast.engine.sharing import TooManyOutcomes
from core.forecast.engine.situations import Party, Shape
from core.forecast.engine.sweep import Memory
from core.forecast.forecaster import Forecaster
from core.model.times import HOUR, MINUTE
from core.play.getaway.routes import ProspectsMemo
from tests.core.forecast.generated import HORIZON, WITH_ODDS, camp, read, tangled
from tests.core.forecast.playing import LoadedDraft, LoadedSharing, exactly, fates, night, swept

NIGHTS = 100
# In these a door bears on another party, a run meets a new watch, or helpers form a chain.
AWKWARD = [("srd51", 0), ("legends", 9), ("srd35", 16), ("srd52", 39), ("srd35", 101), ("legends", 169)]
SCENES = [*((game, seed) for game in (*WITH_ODDS, "sink") for seed in range(1, 9)), *AWKWARD]


@pytest.mark.parametrize(("game", "seed"), SCENES)
def test_with_the_same_dice_each_captive_has_the_same_fate_at_the_same_second(game, seed):
    encounter, memory, prospects = tangled(game, seed), Memory(), ProspectsMemo()
    for dice in range(3):
        played = night(replace(encounter, seed=dice), HORIZON, LoadedDraft, prospects)
        assert fates(swept(encounter, HORIZON, LoadedSharing(dice), memory)) == played


@pytest.mark.parametrize(
    ("game", "seed"), [("legends", 0), ("srd35", 2), ("action", 0), ("srd51", 2), ("srd52", 0)]
)
def test_many_real_nights_bear_the_forecast_out(game, seed):
    encounter, prospects = (
        read(camp(game, seed, size=2) | {"options": {"pace": "3h" if game == "srd35" else "1h"}}),
        ProspectsMemo(),
    )
    forecast = Forecaster().forecast(encounter, 8 * HOUR)
    nights = [night(replace(encounter, seed=n), 8 * HOUR, prospects=prospects) for n in range(NIGHTS)]

    def agrees(count, chance):
        spread = math.sqrt(max(chance * (1 - chance), 0) / NIGHTS)
        return abs(count / NIGHTS - chance) <= 3.5 * spread + forecast.margin + 1 / NIGHTS

    assert 0.1 < forecast.first.free < 0.9, "a scene whose end is all but sure would prove little"
    assert agrees(sum(bool(away) for away, _ in nights), forecast.first.free)
    for outlook in forecast.outlooks:
        assert agrees(sum(outlook.who in away for away, _ in nights), outlook.free)
        assert agrees(sum(outlook.who in caught for _, caught in nights), outlook.caught)


def as_one_party(shape):
    captives = shape.setting.captives
    return dict.fromkeys(captives, Party(captives, tuple(range(len(shape.rooms)))))


def figures(forecast):
    own = (figure for each in forecast.outlooks for figure in (each.free, each.caught))
    return [forecast.first.free, forecast.everyone, *own]


@pytest.mark.parametrize("game", WITH_ODDS)
def test_exact_figures_are_those_of_the_whole_scene_played_as_one_party(game, monkeypatch):
    apart = {}
    for seed in range(5):
        with suppress(TooManyOutcomes):
            apart[seed] = figures(exactly(tangled(game, seed), 30 * MINUTE, rolls=200))
    monkeypatch.setattr(Shape, "parties", property(as_one_party))
    assert len(apart) > 1
    for seed, expected in apart.items():
        assert figures(exactly(tangled(game, seed), 30 * MINUTE)) == pytest.approx(expected, abs=1e-7)
