"""Help that comes from another cell or from several at once, and crowds who help each other."""

import pytest

from core.forecast.forecaster import Forecaster
from core.forecast.trials import Trials
from core.model.times import HOUR
from tests.scenes import play, scene, sit_out

TWO_CELLS = """
ruleset: srd35
cells: [{name: North, door: iron-door, key: Wren}, {name: South, door: iron-door, key: Wren}]
characters:
  - {name: Wren, cell: North}
  - {name: Odo, cell: South, restraints: [{gear: manacles, at: hands, key: Wren}]}
"""


def outlooks(encounter, horizon=HOUR):
    return {outlook.who: outlook for outlook in Forecaster().forecast(encounter, horizon).outlooks}


def test_one_who_is_out_with_the_keys_lets_out_the_other_cell_and_unlocks_those_inside():
    encounter = scene(TWO_CELLS)
    odo = outlooks(encounter)["odo"]
    assert (odo.curve.free, odo.curve.median) == (1, 18)
    ended = sit_out(encounter, "1 min")
    assert ended.is_loose(ended.characters["odo"])


def test_keys_that_an_event_hands_over_reach_the_other_cell_too():
    text = TWO_CELLS.replace("key: Wren", "key: Mott") + "  - {name: Mott, role: captor}\n"
    assert outlooks(scene(text))["odo"].sentence.startswith("Odo stays")
    assert outlooks(scene(f"{text}events: [{{when: 5 min, do: give Wren key}}]"))["odo"].curve.free == 1


def test_nobody_goes_to_a_guarded_cell_with_the_keys():
    encounter = play(scene(TWO_CELLS + "  - {name: Mott, role: captor}"), "guard Odo by=Mott")
    assert outlooks(encounter)["odo"].curve.free == 0
    assert not sit_out(encounter, "1 min").cells["south"].open


def test_a_key_holder_who_helps_nobody_must_be_told_to():
    odo = outlooks(play(scene(TWO_CELLS), "set Wren helps=false"))["odo"]
    assert odo.sentence == "Odo needs a command from you: Wren, once out, could unlock the iron door."


def test_a_burst_that_only_aid_makes_possible_is_named():
    cast = [{"name": name, "cell": "Pit", "stats": {"str": 16}} for name in ("Ash", "Bob", "Cy")]
    ash = outlooks(scene(f"ruleset: srd35\ncells: [{{name: Pit}}]\ncharacters: {cast}"))["ash"]
    assert ash.sentence == (
        "Ash needs a command from you:"
        " Ash could burst the strong door with the aid of Bob and Cy (15% a try)."
    )


def test_the_dead_and_the_gone_have_no_forecast_and_free_nobody():
    encounter = play(scene(TWO_CELLS), "mark Wren gone")
    assert {key: each.curve.free for key, each in outlooks(encounter).items()} == {"odo": 0}


@pytest.fixture
def trials_played(monkeypatch):
    numbers, play_trial = [], Trials.play
    monkeypatch.setattr(
        Trials, "play", lambda self, n, pulse: numbers.append(n) or play_trial(self, n, pulse)
    )
    return numbers


def crowd(size):
    cast = [
        {"name": f"C{n}", "stats": {"dex": 10 + n % 8}, "restraints": {"gear": "rope", "at": "hands"}}
        for n in range(size)
    ]
    return scene(f"ruleset: srd52\ncharacters: {cast}")


def test_a_crowd_whose_outcome_is_plain_needs_few_trials(trials_played):
    forecast = Forecaster().forecast(crowd(16), HOUR)
    assert (forecast.final, forecast.everyone, len(trials_played)) == (True, 1, 200)


def test_a_crowd_whose_outcome_is_in_doubt_is_not_cut_short(trials_played):
    forecast = Forecaster().forecast(crowd(16), 6, trials=400)
    assert (forecast.final, len(trials_played)) == (False, 400)


def test_in_a_large_crowd_every_free_hand_finds_a_fellow_to_untie():
    bound = [
        {"name": f"B{n}", "tries": False, "restraints": {"gear": "rope", "at": "hands"}} for n in range(80)
    ]
    free = [{"name": f"F{n}"} for n in range(80)]
    ended = sit_out(scene(f"ruleset: srd52\ncharacters: {bound + free}"), "1 min")
    assert not ended.bound_by_cell


def test_an_event_that_sends_the_loose_away_takes_whoever_is_loose_by_then():
    text = """
        ruleset: legends
        characters:
          - {name: Pim, stats: {dex: 12}, restraints: {gear: rope, at: hands}}
          - {name: Ann, stats: {dex: 1}, restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]}
        events: [{when: 90s, do: mark loose gone}]
    """
    assert [each.curve.free for each in outlooks(scene(text)).values()] == pytest.approx([0.6, 0])


def test_one_who_is_caught_already_is_not_said_to_be_caught_in_the_night():
    encounter = play(scene(TWO_CELLS), "mark Odo caught")
    forecast = Forecaster().forecast(encounter, HOUR)
    assert "caught already" in forecast.outlooks[1].sentence
    assert "caught" not in " ".join(forecast.story)


def test_unlike_captives_with_the_same_story_share_a_sentence():
    cast = [
        {
            "name": name,
            "helps": False,
            "stats": {"str": strength},
            "restraints": {"gear": "manacles", "at": "hands"},
        }
        for name, strength in (("Ann", 8), ("Bob", 9))
    ]
    forecast = Forecaster().forecast(scene(f"ruleset: srd52\ncharacters: {cast}"), 60)
    assert forecast.story == ("Ann and Bob may slip the manacles (5% each).",)


def test_one_who_has_let_themselves_into_a_cell_picks_what_their_keys_do_not_fit():
    text = TWO_CELLS.replace("at: hands, key: Wren", "at: hands").replace(
        "name: Wren, cell: North", "name: Wren, cell: North, stats: {open-lock: 10}, hides: thieves-tools"
    )
    assert outlooks(scene(text))["odo"].curve.free > 0.99


def test_one_who_opens_the_door_but_seldom_gets_loose_is_not_given_the_others_chance():
    forecast = Forecaster().forecast(
        scene(
            """
            ruleset: srd52
            cells: [{name: Pit, key: Ann}]
            characters:
              - {name: Ann, cell: Pit, restraints: {gear: manacles, at: feet}}
              - {name: Bob, cell: Pit, helps: false}
            """
        ),
        60,
    )
    assert "Ann usually frees Bob." in forecast.story


def test_help_from_another_cell_is_named_where_a_cellmate_must_wait_to_try_again():
    encounter = scene(
        """
        ruleset: srd52
        cells: [{name: East}]
        characters:
          - {name: Hulda, cell: East, stats: {str: 3}, restraints: {gear: iron-bands}}
          - {name: Snitch, cell: East, stats: {str: 12}}
          - {name: Borin, stats: {str: 18}}
        """
    )
    hulda = outlooks(play(encounter, "burst Hulda by=Snitch roll=1"), 60)["hulda"]
    assert hulda.sentence.startswith("Hulda needs a command from you: Borin could burst the iron bands")
