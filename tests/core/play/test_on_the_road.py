"""Journeys, nights, daily routines, the pace, and captors who share the work."""

import pytest

from core.commands.grammar import parse_command
from core.commands.routines import recognised, routines
from core.forecast.report import forecast_json
from core.model.times import DAY, HOUR
from core.play.continuing import continued
from core.play.edits import SetRota
from core.play.engine import apply
from core.rules import rota
from core.rules.journeys import Journey, rota_for
from core.rules.ruleset import SHIPPED
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from core.views.nights import night_line
from core.views.public import public_view
from core.views.travel import travel_lines
from tests.rules import states, timers, worn
from tests.scenes import play, scene, sit_out

ROPED = "restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]"


def camp(starts="22:00", seed=1, more="", game="srd52"):
    text = f"""
        ruleset: {game}
        starts: {starts}
        characters:
          - {{name: Snag, stats: {{dex: 15}}, {ROPED}}}
          - {{name: Tick, stats: {{dex: 15}}, {ROPED}}}
          - {{name: Ann, role: captor}}
          - {{name: Bo, role: captor}}
        {more}
        """
    return scene(text, seed)


def watched(encounter, **terms):
    watches = rota_for(encounter, Journey(watchers=("ann", "bo"), **terms))
    return apply(encounter, SetRota(watches=watches, events=encounter.events)).encounter


def until_dawn(encounter):
    """Play a night, going on past each stop. Return every result."""
    results = [apply(encounter, parse_command(encounter, "wait dawn"))]
    while (now := results[-1].encounter).wait_until is not None:
        results.append(apply(now, parse_command(now, "wait rest")))
    return results


@pytest.mark.parametrize("starts", ["06:00", "13:30", "22:00", "23:10", "05:59", "day 9 02:00"])
def test_a_journey_has_one_sentry_all_night_and_everyone_near_all_day(starts):
    road = watched(camp(starts))
    assert read_encounter(write_encounter(road)) == road
    for clock in range(0, 3 * DAY, 600):
        reaches = [watch.reach for watch in rota.under_way(road.watches, clock)]
        by_day = 6 * HOUR <= (road.starts + clock) % DAY < 22 * HOUR
        assert reaches == (["arm", "arm"] if by_day else ["sight"])


def test_a_night_stops_only_for_a_question_and_plays_out_as_any_wait_does():
    endings = set()
    for seed in range(25):
        road = watched(camp(seed=seed))
        *stops, last = until_dawn(road)
        assert all(stop.encounter.prompts for stop in stops) and last.dawned
        assert last.encounter.characters == sit_out(road, "8h").characters
        line, cast = night_line(last.encounter), last.encounter.characters.values()
        assert ("gone" in line) == any(who.absent for who in cast)
        assert (line == "Nothing happened.") == (not stops and not last.stopped)
        endings |= {word for word in ("gone", "caught", "Nothing") if word in line}
    assert endings == {"gone", "caught", "Nothing"}


def test_the_players_clock_does_not_tell_of_a_secret_stop_in_the_night():
    nights = (until_dawn(camp(seed=seed)) for seed in range(20))
    first, *_, last = next(results for results in nights if len(results) > 1)
    assert first.encounter.clock > 0 == public_view(first.encounter).clock
    seen = public_view(last.encounter)
    assert (seen.clock, seen.log) == (8 * HOUR, ())
    assert "not yet missed" in night_line(last.encounter)


def test_a_march_frees_the_feet_and_a_meal_within_it_does_not_bind_them_early():
    road = play(watched(camp("08:00")), "tether Snag to=a tree", "unbind captives at=feet,tether for=10h")
    assert worn(road, "Snag") == ["rope@hands"]
    road = play(road, "wait 4h", "unbind captives at=hands for=30min", "wait 1h")
    assert worn(road, "Snag") == ["rope@hands"]
    assert read_encounter(write_encounter(road)) == road
    bonds = play(road, "wait 5h").characters["snag"].restraints
    assert sorted(bond.at for bond in bonds) == ["feet", "hands", "tether"]


def test_a_guarded_march_adds_nothing_to_the_forecast_and_an_unguarded_one_does():
    road = camp("07:00", more="events: {when: 08:00, every: day, do: [unbind captives at=feet for=10h]}")
    assert forecast_json(watched(road), 14 * HOUR)["any"] == 0
    assert forecast_json(road, 14 * HOUR)["any"] == 1


def test_fresh_knots_find_a_bond_that_was_off():
    road = play(camp(), "slip Snag hands result=success quietly", "rebind captives")
    assert sorted(worn(road, "Snag")) == ["rope@feet", "rope@hands"]
    assert "caught" in states(road, "Snag")


@pytest.mark.parametrize("game", SHIPPED)
def test_every_routine_runs_in_every_game_and_is_known_again(game):
    road = scene(f"ruleset: {game}\ncharacters: [{{name: Old Tam}}, {{name: Ann, role: captor}}]")
    road = play(road, "wear captives rope hands force", "wear captives rope feet force")
    for key, routine in routines(road).items():
        commands = routine.commands("captives", routine.lasts)
        assert recognised(road, commands) == (key, "captives", routine.lasts)
        after = play(road, *commands, "guard captives", "wait 11h")
        assert len(worn(after, "Old Tam")) == (0 if key == "rescue" else 2)


def test_the_players_read_what_was_written_for_them_and_no_more():
    road = watched(camp("08:00", more="events: {when: 1h, note: Assassins, players: 'You hear {hooves}'}"))
    assert read_encounter(write_encounter(road)) == road and not public_view(road).log
    seen = public_view(play(road, "wait 2h"))
    assert ([line.text for line in seen.log], seen.clock) == (["You hear {hooves}"], HOUR)


def test_the_slowest_walker_sets_the_pace_and_the_hobbled_are_carried():
    road = play(camp(), "release Tick feet", "set Tick speed=25")
    pace, carried = travel_lines(road)
    assert (pace[0], "25" in pace[1], carried[0], "carried" in carried[1]) == ("Tick", True, "Snag", True)


def test_legends_leads_those_with_bound_hands():
    said = dict(travel_lines(play(camp(game="legends"), "release Tick feet")))
    assert "hop or crawl" in said["Snag"] and "by a rope" in said["Tick"]


def test_a_skipped_week_runs_the_timers_on():
    road = play(camp(), "mark Snag unconscious for=2h", "mark Tick label=Fever for=10 days")
    later = continued(road, road.characters, title="", starts=road.starts + 7 * DAY, keep_cells=True)
    assert "unconscious" not in states(later, "Snag") and len(worn(later, "Snag")) == 2
    assert (timers(later, "Tick"), later.clock) == ({"mark:Fever": 3 * DAY}, 0)


def test_captors_share_the_captives_and_each_keeps_to_their_own():
    road = play(camp(game="srd35"), "release captives", "mark captives willing")
    road = play(road, "bind captives rope hands", "bind captives rope feet")
    binders = [{bond.by for bond in road.characters[key].restraints} for key in ("snag", "tick")]
    assert binders == [{"ann"}, {"bo"}]


def test_one_who_holds_a_captive_is_not_also_sent_to_another():
    road = play(camp(), "mark Snag grappled", "guard Tick")
    assert (road.characters["snag"].held_by, road.characters["tick"].guard) == ("ann", "bo")


def test_those_who_run_on_the_heels_of_another_are_not_asked_about_again():
    nights = (until_dawn(watched(camp(seed=seed))) for seed in range(25))
    fled = [
        night for night in nights if all(night[-1].encounter.characters[k].absent for k in ("snag", "tick"))
    ]
    asked = [
        sum(any(p.topic == "running" for p in stop.encounter.prompts) for stop in night) for night in fled
    ]
    assert set(asked) == {1}


def test_a_routine_lapses_once_every_captive_is_gone():
    road = camp(more="events: {when: 1h, every: day, quiet: true, do: [rebind captives]}")
    assert play(road, "mark captives gone", "wait 3 days").clock == 3 * DAY


def test_whoever_brings_the_meal_misses_one_who_has_run():
    road = camp(more="events: {when: 1h, every: day, quiet: true, do: [rebind captives]}")
    road = play(road, "set Tick tries=no", "run Snag force", "wait 3 days")
    assert road.clock == HOUR and not road.characters["snag"].unnoticed
