"""An ambush and a march: searching, the watch, the daily routine, a run and the arrival."""

import pytest

from core.commands.routines import casters_freed, routines
from core.forecast.advice import advise
from core.forecast.forecaster import Forecaster
from core.model.times import DAY, HOUR
from core.play.edits import SetRota
from core.play.engine import apply
from core.play.log.passages import passages
from core.rules.creatures import group_named
from core.rules.journeys import Journey, events_for, rota_for
from core.views.log.lines import grouped_lines, passage_line
from core.views.nights import night_line
from core.views.public import public_view
from core.views.questions import next_question
from tests.rules import refusal, states
from tests.scenes import play, scene, sit_out

ROPED = "restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}, {gear: gag, at: mouth}]"
MEALS = (
    "events: {when: 07:00, every: 12h, quiet: true, do: ['unbind captives at=hands,body,mouth for=30 min']}"
)


def camp(more=""):
    return scene(
        f"""
        ruleset: srd52
        starts: 20:00
        characters:
          - {{name: Snag, hides: knife, carries: [scimitar], knows: [The mill], {ROPED}}}
          - {{name: Tick, spells: [Command], {ROPED}}}
          - {{name: Ann, role: captor}}
          - {{name: Bo, role: captor}}
        {more}
        """
    )


def on_the_road(encounter, nights=3):
    journey = Journey(watchers=("ann", "bo"), nights=nights, by_night="arm")
    change = SetRota(watches=rota_for(encounter, journey), events=events_for(encounter, journey))
    return apply(encounter, change).encounter


def test_a_journey_stops_at_its_end_and_counts_those_still_held():
    road = on_the_road(on_the_road(play(camp(), "mark Tick dead"), nights=2))
    there = play(road, "wait 7 days")
    assert there.clock == 2 * DAY + 10 * HOUR
    assert "arrived, with 1 of 2" in night_line(there)
    assert "arrived" not in night_line(play(there, "wait dawn"))


def test_the_question_of_a_run_names_those_who_will_follow():
    road = camp("watches: {who: Ann, for: 10h, reach: sight, bonus: -30}")
    asked = play(road, "release Snag", "release Tick", "wait dawn")
    assert len(asked.prompts) == 1
    assert all(name in next_question(asked).text for name in ("Snag", "Tick"))
    assert all(play(asked, "wait dawn").characters[key].absent for key in ("snag", "tick"))


def test_one_who_runs_in_manacles_is_not_called_free():
    road = play(camp(), "set Tick tries=no", "release Snag", "set Snag helps=no", "wear Snag manacles hands")
    assert next_question(play(road, "wait dawn")).text.startswith("Nothing keeps Snag")


def test_a_search_tells_the_gm_what_is_in_plain_view():
    searched = play(camp(), "search Snag", "search Snag")
    assert all(words in searched.log[-1].text for words in ("nothing hidden", "scimitar", "confiscated"))
    assert "scimitar" not in str(public_view(searched).log)


def test_what_a_search_takes_is_listed_as_confiscated_while_the_searcher_has_it():
    searched = play(camp(), "search Snag by=Ann", "set Ann name=Anna")
    [taken] = searched.characters["snag"].confiscated
    assert "knife" in taken.what and "Anna" in taken.kept
    back = play(searched, "restore Snag").characters
    assert not back["ann"].hides and "a knife" in back["snag"].carries
    assert not play(searched, "give Bo item=knife by=Anna").characters["snag"].confiscated


def test_a_party_with_no_watch_is_advised_to_set_one():
    road, forecaster = camp(), Forecaster()
    forecast = forecaster.forecast(road, 10 * HOUR)
    advice = advise(forecaster, road, forecast)
    [watch] = (each for each in advice.lower if "Set a watch" in each.title)
    assert {each.who for each in apply(road, *watch.changes).encounter.watches} == {"ann", "bo"}


def test_days_of_meals_are_one_short_line_to_the_players():
    fed = sit_out(on_the_road(camp(MEALS)), "4 days")
    assert [line.text for line in public_view(fed).log] == ["Snag and Tick are fed."]
    assert not any("bound again," in line.text for line in grouped_lines(fed, fed.log))
    folded = [passage_line(fed, each).text for each in passages(fed.log, routine=True)]
    assert folded[-1].startswith("Routine so far")


@pytest.mark.parametrize("asleep", ["2h", "10min"])
def test_a_march_stands_up_one_who_was_knocked_out(asleep):
    road = play(on_the_road(camp()), "knock-out Snag", f"wait {asleep}")
    marching = sit_out(play(road, "unbind captives at=feet for=10h"), "2h")
    assert not {"prone", "unconscious"} & set(states(marching, "Snag"))


@pytest.mark.parametrize(("routine", "names"), [("meal", ["Tick"]), ("labour", ["Tick"]), ("march", [])])
def test_a_routine_knows_the_casters_whom_it_frees(routine, names):
    commands = routines(camp())[routine].commands("captives", "1 h")
    assert [who.name for who in casters_freed(camp(), commands)] == names


def test_one_who_is_gagged_tells_nothing_unless_the_gm_overrules():
    assert "gag" in refusal(camp(), "tell Snag what=1")
    assert play(camp(), "release Snag mouth", "tell Snag what=1").characters["snag"].knows[0].told


@pytest.mark.parametrize(
    ("typed", "name"),
    [("cult fanatic", "Cultist Fanatic"), ("2 cult fanatics", "Cultist Fanatic"), ("Bandit C", "Bandit C")],
)
def test_the_one_close_match_is_taken_for_a_creature(typed, name):
    assert group_named("srd52", typed, by_name=True).name == name


def test_a_hidden_knife_is_not_given_back_along_with_the_rest():
    snag = play(camp(), "search Snag", "confiscate Snag", "restore Snag").characters["snag"]
    assert (snag.carries, [each.what for each in snag.confiscated]) == (("scimitar",), ["a knife"])
