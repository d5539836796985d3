import pytest
from msgspec.structs import replace

from core.forecast.forecaster import Forecaster
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from core.views.offers.cards import cards
from tests.rules import log, odds, refusal, states, worn
from tests.scenes import play, scene, shown, sit_out

both = pytest.mark.parametrize("edition", ["srd51", "srd52"])


def grapple(edition, *commands):
    text = f"""
        ruleset: {edition}
        characters:
          - {{name: Fen, stats: {{dex: 16}}, restraints: [{{gear: rope, at: hands, dc: 4}}]}}
          - {{name: Hask, role: captor, stats: {{str: 16, proficiency: 3}}}}
        """
    return play(scene(text), "mark Fen grappled", *commands)


def test_2024_sets_a_dc():
    assert odds(grapple("srd52"), "Fen", "escape") == 0.5
    assert odds(grapple("srd52", "set Fen athletics=7"), "Fen", "escape") == 0.7


def test_2014_is_a_contest_that_a_tie_does_not_win():
    road = grapple("srd51")
    assert odds(road, "Fen", "escape") == 190 / 400
    assert "grappled" in states(play(road, "escape Fen total=15 against=15"), "Fen")
    assert "grappled" not in states(play(road, "escape Fen total=16 against=15"), "Fen")
    assert "grappled" not in states(play(road, "escape Fen total=12 dc=12"), "Fen")


def test_the_app_rolls_for_a_2014_grappler_as_the_odds_say():
    road = grapple("srd51", "mark Hask poisoned")
    faces = range(1, 21)
    chance = sum(own > min(a, b) for own in faces for a in faces for b in faces) / 8000
    assert odds(road, "Fen", "escape") == chance
    free = ["grappled" not in states(play(replace(road, seed=n), "escape Fen"), "Fen") for n in range(300)]
    assert sum(free) / 300 == pytest.approx(chance, abs=0.08)


@both
def test_it_is_the_first_card_and_only_for_the_grappled(edition):
    assert cards(grapple(edition), ["fen"])[0].title == "Escape the grapple"
    road = grapple(edition, "clear Fen grappled")
    assert "escape" not in [card.action.verb for card in cards(road, ["fen"])]
    assert refusal(road, "escape Fen") == "Fen is not grappled."


@both
def test_the_grappler_stays_by_one_who_is_still_bound(edition):
    road = grapple(edition, "escape Fen result=success")
    assert log(road)[-1] == "Fen escapes Hask's grapple."
    assert shown(road, "Fen")["guards"] == ["Hask"]
    assert shown(grapple(edition, "release Fen", "escape Fen result=success"), "Fen")["guards"] == []


@both
def test_a_players_escape_waits_for_their_dice_even_in_a_saved_file(edition):
    road = read_encounter(write_encounter(grapple(edition, "set Fen player=true", "escape Fen")))
    assert "grappled" in states(road, "Fen")
    assert [card.action.verb for card in cards(road, ["fen"])].count("escape") == 1
    assert "grappled" not in states(play(road, "escape Fen total=30"), "Fen")


@both
def test_left_alone_they_escape_only_a_grapple_that_nobody_keeps_up(edition):
    assert "grappled" in states(sit_out(grapple(edition), "1 h"), "Fen")
    road = sit_out(grapple(edition, "mark Fen grappled by=nobody"), "1 h")
    assert worn(road, "Fen") == []
    assert log(road).index("Fen escapes the grapple.") < log(road).index("Fen slips the rope.")


@both
def test_the_forecast_spends_rounds_on_the_grapple_and_knows_of_conditions(edition):
    def chance(seconds, *commands):
        road = grapple(edition, "mark Fen grappled by=nobody", "set Fen runs=no", *commands)
        return Forecaster().forecast(road, seconds).outlooks[0].curve.free

    assert chance(6) == 0
    assert chance(12) == pytest.approx(0.7)
    assert chance(12, "mark Fen poisoned") == pytest.approx(0.7**2)
