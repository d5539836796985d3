"""A game adds a kind of escape with a record in its tables, and shared code needs to know nothing of it."""

import pytest

from core.forecast.forecaster import Forecaster
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from tests import invented
from tests.rules import log, odds, refusal, worn
from tests.scenes import play, scene


@pytest.fixture
def web(monkeypatch):
    invented.install(monkeypatch)
    return scene(
        """
        ruleset: cobwebs
        characters:
          - {name: Fly, stats: {bite: 9}, hides: fangs, restraints: {gear: steel-silk, at: hands}}
          - {name: Moth, stats: {bite: 14}, helps: false}
        """
    )


def test_the_new_escape_has_its_words_stat_target_and_time(web):
    assert odds(web, "Fly", "gnaw") == 10 / 36
    done = play(web, "gnaw Fly roll=9", "wait 1h")
    assert (done.clock, worn(done, "Fly")) == (120, [])
    assert log(done) == [
        "Fly starts trying to gnaw the steel silk.",
        "Fly gnaws through the steel silk.",
    ]


def test_it_needs_its_tool_and_what_its_record_asks_of_the_wearer(web):
    assert "nothing to do it with" in refusal(web, "gnaw Fly by=Moth")
    assert "cannot speak" in refusal(play(web, "bind Fly muzzle"), "gnaw Fly")
    assert "no way to slip" in refusal(web, "slip Fly")
    assert worn(play(web, "give Moth fangs", "gnaw Fly by=Moth roll=4 now"), "Fly") == []


def test_a_captive_chooses_it_and_the_forecast_counts_it(web):
    web = play(web, "set Fly runs=no")
    assert Forecaster().forecast(web, 270).outlooks[0].curve.free == pytest.approx(1 - (26 / 36) ** 2)
    assert worn(play(web, "wait 1 day"), "Fly") == []


def test_an_effort_at_it_is_saved(web):
    working = play(web, "gnaw Fly")
    assert read_encounter(write_encounter(working)) == working
