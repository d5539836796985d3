"""Where the chances cannot be followed exactly, trials must keep within the margin that they claim."""

import pytest

from core.forecast.engine.sweep import Memory
from core.forecast.forecaster import Forecaster
from core.model.times import DAY, HOUR, MINUTE
from tests.core.forecast.generated import WITH_ODDS, camp, read
from tests.core.forecast.playing import by_trials, exactly
from tests.scenes import scene


def crowd(size, *places):
    bonds = [{"gear": "manacles", "at": place} for place in places]
    cast = [{"name": f"C{n}", "stats": {"dex": 18 + n % 4}, "restraints": bonds} for n in range(size)]
    return scene(f"ruleset: srd52\ncharacters: {cast}")


def long_odds(*lines):
    rook = "{name: Rook, restraints: {gear: custom, at: feet, dc: 23}}"
    return scene(
        "\n".join(("ruleset: action", f"characters: [{rook}, {{name: Mara, role: captor}}]", *lines))
    )


@pytest.mark.parametrize("game", WITH_ODDS)
def test_nineteen_in_twenty_estimates_are_within_their_margin(game):
    encounter, memory = read(camp(game, 0, size=2) | {"options": {"pace": "3h"}}), Memory()
    exact = exactly(encounter, 8 * HOUR).first.free
    estimates = [by_trials(encounter, 8 * HOUR, 50, seed, memory) for seed in range(20)]
    assert sum(abs(each.first.free - exact) > each.margin for each in estimates) <= 1
    assert sum(each.first.free for each in estimates) / 20 == pytest.approx(exact, abs=0.03)


@pytest.mark.parametrize("rota", ["[]", "{who: Mara, from: 100s, for: 1 min, every: 5 min}"])
def test_skipping_a_run_of_failures_leaves_the_curve_as_it_was(rota):
    encounter, memory = long_odds(f"watches: {rota}"), Memory()
    exact = exactly(encounter, 20 * MINUTE).first
    curves = [by_trials(encounter, 20 * MINUTE, 20, seed, memory).first for seed in range(60)]
    assert 0.3 < exact.free < 0.99
    assert {moment for curve in curves for moment, _ in curve.points} <= dict(exact.points).keys()
    for moment in (MINUTE, 7 * MINUTE, 20 * MINUTE):
        assert sum(curve.at(moment) for curve in curves) / 60 == pytest.approx(exact.at(moment), abs=0.02)


def test_long_odds_are_not_played_round_by_round():
    heard = []
    Forecaster().rough(long_odds(), 30 * DAY, 8, heard.append)
    assert len([share for share in heard if share]) < 5


def test_a_rough_figure_comes_first_and_the_last_is_the_same_each_time():
    encounter = crowd(12, "hands", "feet")
    passes = list(Forecaster().refining(encounter, MINUTE))
    assert [each.margin for each in passes] == sorted((each.margin for each in passes), reverse=True)
    assert not passes[0].final
    assert passes[-1].margin == pytest.approx(0.02)
    assert passes[-1].outlooks == Forecaster().forecast(encounter, MINUTE).outlooks


def test_a_crowd_whose_end_is_plain_needs_fewer_trials_than_one_in_doubt():
    plain, in_doubt = (
        list(Forecaster().refining(crowd(12, *bonds), HOUR)) for bonds in (["hands"], ["hands", "feet"])
    )
    assert plain[-1].everyone == pytest.approx(1)
    assert len(plain) < len(in_doubt)
