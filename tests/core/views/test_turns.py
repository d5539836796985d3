"""Watches that turn at one moment are one timer."""

import pytest

from core.play.getaway.intentions import Intentions
from core.views.timers import agenda, timer_view
from tests.scenes import play, scene

CAMP = """
ruleset: srd52
characters: [{{name: Vex}}, {{name: Odo}}, {{name: Mott, role: captor}}, {{name: Ida, role: captor}}]
watches: [{{who: Mott, to: 02:00, reach: sight}}, {}]
"""


@pytest.mark.parametrize(
    ("others", "titles"),
    [
        ("{who: Mott, from: 02:00}", ["Mott comes within reach"]),
        ("{who: Ida, from: 02:00}", ["Ida relieves Mott"]),
        (
            "{who: Ida, from: 02:00, for: 1h}, {who: Mott, from: 02:00}",
            ["Mott comes within reach", "Ida's watch begins"],
        ),
        ("{who: Mott, from: 02:00}, {who: Ida, from: 02:00}", ["Mott comes within reach"]),
        ("{who: Ida, from: 02:00, over: Odo}", ["Ida's watch begins", "Mott's watch ends"]),
        ("{who: Mott, from: 03:00}", ["Mott's watch ends", "Mott's watch begins"]),
    ],
)
def test_a_watch_that_takes_over_from_another_is_one_timer(others, titles):
    camp = play(scene(CAMP.format(others)), "set captives tries=no")
    assert [timer_view(camp, due).title for due in agenda(camp, Intentions())] == titles
