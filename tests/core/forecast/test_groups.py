"""Captives who bear on each other. Each expected chance is worked out from the rules."""

import re

import pytest

from core.forecast.forecaster import Forecaster, captives_of
from core.forecast.shifts import compare_shifts
from core.forecast.wording import chance_words
from core.model.times import DAY, HOUR, MINUTE
from tests.scenes import play, scene

ROPE = "{gear: rope, at: hands}"
PAIR = f"""
    ruleset: legends
    characters:
      - {{name: Pim, stats: {{dex: 12}}, restraints: {ROPE}}}
      - {{name: Ann, stats: {{dex: 1}}, restraints: [{ROPE}, {{gear: rope, at: feet}}]}}
"""
CELLS = """
    ruleset: srd35
    cells: [{name: North, door: iron-door, key: Mott}, {name: South, door: iron-door, key: Mott}]
    characters:
      - {name: Wren, cell: North, helps: false, stats: {open-lock: 6}, hides: thieves-tools}
      - {name: Ash, cell: North, helps: false}
      - {name: Odo, cell: South}
      - {name: Mott, role: captor}
"""
CAMP = f"""
    ruleset: srd52
    characters:
      - {{name: Gob, stats: {{dex: 15, stealth: 6}}, restraints: {ROPE}}}
      - {{name: Borin, role: captor, stats: {{perception: 4}}}}
      - {{name: Tom, role: captor, stats: {{perception: -1}}}}
"""


@pytest.fixture
def sampling(monkeypatch):
    monkeypatch.setattr("core.forecast.study.Study._exact", lambda *_: None)


def chances(forecast):
    return [outlook.curve.free for outlook in forecast.outlooks]


def test_one_who_gets_loose_frees_the_next_unless_they_do_not_help():
    helped = Forecaster().forecast(scene(PAIR), 8 * HOUR)
    assert (*chances(helped), helped.everyone, helped.margin) == pytest.approx((0.6, 0.6, 0.6, 0))
    assert helped.story == ("Pim usually slips the rope within 1 min, and frees Ann.",)
    alone = Forecaster().forecast(play(scene(PAIR), "set Pim helps=false"), 8 * HOUR)
    assert (*chances(alone), alone.everyone) == pytest.approx((0.6, 0, 0))


def test_a_door_lets_out_all_behind_it_and_the_rest_are_told_what_would_open_theirs():
    forecast = Forecaster().forecast(scene(CELLS), MINUTE)
    assert chances(forecast) == pytest.approx([1 - 0.9**10, 1 - 0.9**10, 0])
    assert [outlook.group for outlook in forecast.outlooks] == [("wren", "ash"), ("wren", "ash"), ("odo",)]
    assert forecast.story[-1] == (
        "Odo needs a command from you: Wren, once out, could pick the iron door (10% a try)."
    )
    assert Forecaster().forecast(play(scene(CELLS), "search Wren"), MINUTE).story[-1] == (
        "Wren, Ash and Odo stay: nobody can open the iron door."
        " It would take Mott's key or a roll (pick DC 25, burst DC 28)."
    )


def test_an_event_that_moves_a_captive_joins_them_to_their_new_fellows():
    moved = scene(CELLS + "    events: {when: 0s, do: confine Odo cell=North}")
    assert chances(Forecaster().forecast(moved, MINUTE)) == pytest.approx([1 - 0.9**10] * 3)


def test_a_cell_named_by_an_event_means_those_who_are_in_it_by_then():
    events = "[{when: 1s, do: confine Odo cell=North}, {when: 2s, do: confine North cell=}]"
    assert chances(Forecaster().forecast(scene(f"{CELLS}    events: {events}"), 3)) == [1, 1, 1]


def test_an_events_rescuer_must_first_be_free():
    night = scene(
        PAIR.replace("name: Pim", "name: Pim, helps: false").replace("name: Ann", "name: Ann, helps: false")
        + "    events: {when: 1h, do: release Ann by=Pim}"
    )
    assert chances(Forecaster().forecast(night, 2 * HOUR)) == pytest.approx([0.6, 0.6])


def test_the_caught_start_nothing_more():
    """Gob keeps quiet at 65%, then slips at 40%, and has eight tries."""
    outlook = (
        Forecaster().forecast(scene(CAMP + "    watches: {who: Borin, reach: sight}"), 8 * HOUR).outlooks[0]
    )
    tries = sum((0.65 * 0.6) ** n for n in range(8))
    assert (outlook.curve.free, outlook.caught) == pytest.approx((0.65 * 0.4 * tries, 0.35 * tries))


def test_the_weak_watch_is_the_dull_sentrys_though_it_comes_last():
    rota = "[{who: Borin, for: 4h, reach: sight}, {who: Tom, from: 4h, for: 4h, reach: sight}]"
    shifts = compare_shifts(Forecaster(), scene(f"{CAMP}    watches: {rota}"), 8 * HOUR, ["gob"]).each
    assert [(shift.keepers, shift.weakest) for shift in shifts] == [(("Borin",), False), (("Tom",), True)]
    assert shifts[1].chance == pytest.approx(0.9 * 0.4 * sum((0.9 * 0.6) ** n for n in range(4)))


def test_only_the_watches_of_a_sentry_who_can_see_are_shaded():
    night = scene(CAMP + "    watches: {who: Borin, for: 4h, reach: sight}")
    cover = Forecaster().forecast(play(night, "mark Borin unconscious 1h"), DAY).outlooks[0].cover
    assert [(w.start, w.length, w.reach) for w in cover] == [(HOUR, 3 * HOUR, "sight")]


def test_trials_refine_to_two_points_and_give_the_same_figures_each_time(sampling):
    pair = scene(PAIR)
    passes = list(Forecaster().refining(pair, 8 * HOUR, captives_of(pair)))
    margins = [forecast.margin for forecast in passes]
    assert margins == sorted(margins, reverse=True) and margins[0] > margins[-1] == pytest.approx(0.02)
    assert passes[-1] == Forecaster().forecast(pair, 8 * HOUR)
    assert passes[-1].everyone == pytest.approx(0.6, abs=0.03)


def test_trials_are_never_worded_as_certain(sampling):
    forecast = Forecaster().forecast(scene(CELLS), DAY, trials=100)
    assert chances(forecast) == [1, 1, 0]
    words = " ".join((*forecast.story, *(outlook.sentence for outlook in forecast.outlooks)))
    assert not re.search(r"\b(0|100)%|never|stays|nobody can", words)
    assert [chance_words(chance, 0.02) for chance in (0, 0.5, 1)] == ["under 2%", "about 50%", "over 98%"]


def test_trials_skip_a_year_of_retries_under_an_hourly_round(monkeypatch):
    night = scene("""
        ruleset: action
        characters: [{name: Rook, restraints: {gear: rope, at: hands, dc: 55}}, {name: Mara, role: captor}]
        watches: {who: Mara, from: 0h, for: 5 min, every: 1h}
    """)
    exact = Forecaster().forecast(night, 365 * DAY).first.free
    monkeypatch.setattr("core.forecast.study.Study._exact", lambda *_: None)
    assert 0.05 < exact < 0.95
    assert Forecaster().forecast(night, 365 * DAY).first.free == pytest.approx(exact, abs=0.03)


def test_a_large_cast_whose_working_is_let_go_has_the_same_figures(monkeypatch):
    gang = play(scene("ruleset: srd35\ncharacters: []"), "add Thug count=3 helps=false")
    gang = play(
        gang, "bind thug* manacles hands force", *(f'set "Thug {n}" escape-artist={9 + n}' for n in (1, 2))
    )
    kept = Forecaster().forecast(gang, DAY)
    monkeypatch.setattr("core.forecast.forecaster._MOST_AT_HAND", 0)
    shelved = Forecaster().forecast(gang, DAY)
    assert (shelved.outlooks, shelved.first.median) == (kept.outlooks, kept.first.median)


def test_the_story_calls_usual_only_what_is():
    cage = scene(
        """
        ruleset: legends
        cells: {name: Cage, door: bars}
        characters:
          - {name: Ilsa, cell: Cage, stats: {dex: 12}, hides: lockpick, restraints: {gear: rope, at: hands}}
          - {name: Oren, cell: Cage, stats: {dex: 14}, restraints: {gear: rope, at: hands}}
          - {name: Tam, cell: Cage, restraints: {gear: rope, at: hands}}
        """
    )
    assert Forecaster().forecast(cage, 3600).story[0].startswith("Ilsa usually picks the bars within")


def test_the_far_end_of_a_tether_is_held_until_they_have_untied_it():
    tied = scene("ruleset: action\ncharacters: [{name: Moss}, {name: Mule, role: other, tether: Moss}]")
    assert [chances(Forecaster().forecast(tied, seconds)) for seconds in (59, MINUTE)] == [[0], [1]]


def test_an_event_moves_nobody_off_their_post():
    posted = scene("""
        ruleset: legends
        cells: [{name: Pen}]
        characters: [{name: Pim, stats: {dex: 12}, restraints: {gear: rope, at: hands}, tether: post}]
        events: [{when: 10 s, do: confine Pim cell=Pen}]
    """)
    assert chances(Forecaster().forecast(posted, HOUR)) == pytest.approx([0.6])
