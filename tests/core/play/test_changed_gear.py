"""What is remembered of a captive's next attempt follows their gear, though nothing else changes."""

import pytest
from msgspec.structs import replace

from core.play.edits import Restore
from core.play.history import History
from core.views.timers import agenda
from tests.scenes import scene


def thicket(burst):
    return scene(
        f"""
        ruleset: srd35
        gear: {{id: vine, name: Vine, places: hands, targets: {{burst: {burst}}}}}
        characters: {{name: Vex, stats: {{str: 10}}, restraints: {{gear: vine, at: hands}}}}
        """
    )


def chances(history):
    return [due.subject.odds for due in agenda(history.present, history.intentions)]


def test_the_timer_list_follows_gear_that_changes_under_the_same_cast():
    history = History(thicket(16))
    assert chances(history) == [pytest.approx(0.25)]
    history.do(Restore(encounter=replace(history.present, gear=thicket(20).gear), label="Reload"))
    assert chances(history) == [pytest.approx(0.05)]
