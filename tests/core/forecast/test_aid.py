"""The forecast follows those who help with an escape."""

import pytest

from core.forecast.forecaster import Forecaster
from tests.scenes import play, scene

CELL = scene(
    """
    ruleset: srd35
    characters:
      - {name: Kell, stats: {escape-artist: 10}, restraints: {gear: manacles, at: hands}}
      - {name: Zed, role: other}
    """
)


@pytest.mark.parametrize(("command", "chance"), [("slip Kell", 0.05), ("slip Kell help=Zed", 0.15)])
def test_an_effort_under_way_counts_its_helper(command, chance):
    outlook = Forecaster().forecast(play(CELL, command), 60).outlooks[0]
    assert outlook.curve.free == pytest.approx(chance)
