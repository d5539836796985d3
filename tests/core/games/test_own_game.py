"""What each key of a game's file does, and the ways in which such a game could give wrong figures."""

import math

import pytest
from msgspec.structs import replace

from core.forecast.forecaster import Forecaster
from core.games.srd35 import RULESET as SRD35
from core.games.srd52 import RULESET as SRD52
from core.model.errors import BadInput, Refusal
from core.model.restraints import Effect
from core.model.times import DAY, HOUR, MINUTE
from core.play.engine import apply
from core.play.getaway.intentions import Intentions
from core.play.noticing import lookout_for
from core.play.waiting import clock
from core.rules.condition import effects_on
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from core.views.characters import view_of
from core.views.paper.handouts import players_sheet
from core.views.paper.overview import overview_of
from core.views.public import public_view
from core.views.report import gm_text, players_text
from tests.core.forecast.playing import night
from tests.own_games import ODD, OWN_GAMES
from tests.rules import log, odds, refusal, worn
from tests.scenes import play, scene

CRITICALS = "{dice: d20+stat, results: [{name: Hit, margin: 0}, {name: Miss, margin: -18}, {name: Botch}]}"
SENTRY = "watches: [{who: Mara, reach: sight}]"


def cuffed(escapes, targets, roll="d20+stat", gear="", vex="", more="", rest=""):
    """Vex in cuffs, who stays once they are off, in a game made of these parts."""
    return scene(f"""
        ruleset: own
        game:
          id: own
          stats: {{agility: 0, sight: 0}}
          items: [picks]
          roll: {roll}
          escapes: {escapes}
          gear: [{{id: cuffs, name: Cuffs, places: [hands, feet], targets: {targets}, {gear}}}]
          {more}
        characters:
          - {{name: Vex, runs: false, hides: picks, restraints: [{{gear: cuffs, at: feet}}], {vex}}}
          - {{name: Mara, role: captor}}
        {rest}
    """)


def free(encounter, horizon):
    return Forecaster().forecast(encounter, horizon).outlooks[0].free


def share_freed(encounter, horizon, waits):
    return sum("vex" in night(replace(encounter, seed=n), horizon)[0] for n in range(waits)) / waits


def agrees(share, chance, waits):
    return abs(share - chance) <= 3.5 * math.sqrt(chance * (1 - chance) / waits)


def test_a_wait_skips_no_failure_that_costs_something():
    picking = cuffed(
        "{pick: {stat: agility, tools: picks, then: {botch: loses-tool}}}", "{pick: 20}", CRITICALS
    )
    assert free(picking, DAY) == pytest.approx(0.5, abs=0.03)
    assert agrees(share_freed(picking, DAY, 200), 0.5, 200)


def test_a_hopeless_second_try_does_not_keep_the_turn_from_ending():
    turns = cuffed("{slip: {stat: agility, in-a-turn: [0, -5, -10]}}", "{slip: 20}")
    assert free(turns, 6) == pytest.approx(0.05)
    assert free(turns, HOUR) > 0.999
    assert share_freed(turns, HOUR, 10) == 1


def test_an_edited_game_is_not_given_the_former_forecast_or_intentions():
    easy, hard = (cuffed("{slip: {stat: agility}}", f"{{slip: {target}}}") for target in (11, 20))
    forecaster, intentions = Forecaster(), Intentions()
    hard = replace(easy, game=hard.game)
    for encounter, chance in ((easy, 0.5), (hard, 0.05), (easy, 0.5)):
        assert forecaster.forecast(encounter, 6).outlooks[0].free == pytest.approx(chance)
        assert intentions.of_everyone(encounter).starts["vex"].odds == pytest.approx(chance)


def test_a_games_own_gear_bears_on_its_rolls():
    stiff = cuffed("{slip: {stat: agility}}", "{slip: 11}", gear="effects: {modifier: agility, amount: -4}")
    assert odds(stiff, "Vex", "slip") == 0.3


@pytest.mark.parametrize(
    ("game", "effect", "chance"),
    [(SRD35, Effect(modifier="dex", amount=-4), 0.4), (SRD52, Effect(grant=("check-disadvantage",)), 0.25)],
    ids=["srd35", "srd52"],
)
def test_shipped_gear_bears_on_rolls_too(game, effect, chance, monkeypatch):
    monkeypatch.setitem(game.gear, "rope", replace(game.gear["rope"], effects=(effect,)))
    bound = scene(
        f"ruleset: {game.id}\ncharacters: [{{name: Vex, restraints: {{gear: rope, at: feet, dc: 11}}}}]"
    )
    assert odds(bound, "Vex", "slip") == chance


def test_progress_does_not_stop_a_wait():
    slow = cuffed("{slip: {stat: agility, takes: 1 min}}", "{slip: 1}", gear="needs: {slip: 3}")
    after = play(slow, "wait 1h")
    assert (after.clock, worn(after, "Vex")) == (3 * MINUTE, [])


def test_progress_does_not_rank_as_freedom():
    ways = "{slip: {stat: agility, takes: 20 min}, saw: {stat: agility, takes: 20 min}}"
    either = cuffed(ways, "{slip: 11, saw: 2}", gear="needs: {saw: 6}")
    assert Intentions().of_everyone(either).starts["vex"].action.verb == "slip"


def test_later_tries_are_not_counted_for_ever_so_a_wait_can_skip_them(monkeypatch):
    seconds, play_second = [], clock.play_second
    monkeypatch.setattr(clock, "play_second", lambda *a, **k: seconds.append(play_second(*a, **k)))
    slim = cuffed(
        "{slip: {stat: agility, takes: [2 rounds, 1 round]}}", "{slip: 24}", "4d6+stat", "needs: {slip: 9}"
    )
    slim = play(slim, "set Vex agility=1", "wait 1 day")
    assert slim.clock > 1000 * 6 and len(seconds) < 200


@pytest.mark.parametrize("look", ["", "look: rope", "look: irons"])
def test_how_gear_is_drawn_does_not_decide_what_can_be_untied_or_cut(look):
    plain = play(cuffed("{slip: {stat: agility}}", "{slip: 30}", gear=look), "give Vex knife")
    knotted = cuffed("{slip: {stat: agility}}", "{slip: 30}", gear=f"traits: knotted, {look}")
    assert (free(plain, HOUR), free(knotted, HOUR)) == (0, 1)


def test_the_dice_can_force_a_result():
    roll = "{dice: 3d6, under: true, always: [3, 4], never: [17, 18]}"
    hopeless, sure = (cuffed("{slip: {stat: agility}}", f"{{slip: {n}}}", roll) for n in (-9, 30))
    assert (odds(hopeless, "Vex", "slip"), odds(sure, "Vex", "slip")) == (4 / 216, 212 / 216)
    assert worn(play(hopeless, "slip Vex total=4"), "Vex") == []


def test_a_modifier_changes_how_many_dice_a_pool_has():
    pool = cuffed(
        "{slip: {stat: agility, in-a-turn: [0, -1]}}", "{slip: 6}", "(stat)d6kh1", vex="stats: {agility: 2}"
    )
    assert odds(pool, "Vex", "slip") == 11 / 36
    assert odds(play(pool, "slip Vex roll=1"), "Vex", "slip") == 1 / 6


def test_tries_are_spent_until_the_gm_allows_more_and_are_not_paced():
    twice = cuffed("{slip: {stat: agility, tries: 2}}", "{slip: 11}", more="pace: dawn")
    assert free(twice, MINUTE) == free(twice, DAY) == pytest.approx(0.75)
    spent = play(twice, "slip Vex roll=1", "slip Vex roll=1")
    assert "no tries" in refusal(spent, "slip Vex")
    assert worn(play(spent, "allow Vex", "slip Vex roll=11"), "Vex") == []


def test_only_failures_spend_tries():
    slow = cuffed("{slip: {stat: agility, tries: 2}}", "{slip: 11}", gear="needs: {slip: 3}")
    assert worn(play(slow, *(f"slip Vex roll={roll}" for roll in (20, 1, 20, 20))), "Vex") == []
    assert free(slow, HOUR) == pytest.approx(5 / 16)  # three successes before two failures


def test_each_person_has_their_own_tries_which_are_saved():
    once = cuffed("{slip: {stat: agility, tries: 1}}", "{slip: 11}", rest="  - {name: Odo, tries: no}")
    spent = read_encounter(write_encounter(play(once, "slip Vex by=Odo roll=1")))
    assert "no tries" in refusal(spent, "slip Vex by=Odo")
    assert worn(play(spent, "slip Vex roll=20"), "Vex") == []
    assert worn(play(spent, "allow Vex", "slip Vex by=Odo roll=20"), "Vex") == []
    assert "odo" not in repr(play(spent, "remove Odo").characters)


def test_a_personal_card_knows_the_tries_that_its_player_has_spent():
    twice = cuffed("{slip: {stat: agility, tries: 2}}", "{slip: 11}", vex="player: true")
    once = play(twice, "slip Vex roll=1")
    assert "the last try" in players_sheet(once).personal[0].options[0].terms
    assert "no tries" in players_sheet(play(once, "slip Vex roll=1")).personal[0].options[0].barred


def test_a_pause_from_one_way_does_not_hold_up_another_that_limits_itself():
    both = cuffed(
        "{slip: {stat: agility}, saw: {stat: agility, tries: 1}}", "{slip: 11, saw: 16}", more="pace: dawn"
    )
    assert free(both, MINUTE) == pytest.approx(1 - 0.5 * 0.75)


def test_a_turn_goes_on_after_progress():
    turns = cuffed("{slip: {stat: agility, in-a-turn: [0, 0, 0]}}", "{slip: 11}", gear="needs: {slip: 2}")
    assert free(turns, 6) == pytest.approx(0.5)
    assert agrees(share_freed(turns, 6, 200), 0.5, 200)


def test_progress_is_on_the_card_and_the_diagram_but_not_before_the_players():
    begun = cuffed("{slip: {stat: agility}}", "{slip: 11}", gear="needs: {slip: 3}", vex="player: true")
    begun = play(begun, "slip Vex roll=20")
    view = view_of(begun, ["vex"])
    assert "1 of 3" in str(view.attempts[0].terms) and "1 of 3" in view.figure.marks[0].detail
    assert "of 3" not in repr(public_view(begun))


def test_a_bond_that_is_put_back_has_no_work_left_on_it():
    slow = cuffed("{slip: {stat: agility, tries: 2}}", "{slip: 11}", gear="needs: {slip: 2}")
    out = play(slow, "slip Vex roll=20", "slip Vex roll=20")
    assert [bond.work for bond in out.characters["vex"].came_off] == [{}]


def test_a_state_from_a_secret_attempt_is_kept_from_the_players():
    def failed(vex):
        ways = "{slip: {stat: agility, then: {failure: [prone, {note: It chafes}]}}}"
        return play(cuffed(ways, "{slip: 11}", vex=vex), "slip Vex roll=1")

    assert all(word in gm_text(failed("")).lower() + str(log(failed(""))) for word in ("prone", "chafes"))
    assert "prone" not in repr(public_view(failed(""))).lower()
    assert "prone" in public_view(failed("player: true")).characters[0].states
    assert "chafes" not in repr(public_view(failed("player: true")))


def test_a_result_can_be_noticed_by_a_sentry_who_had_been_got_past():
    ways, noticing = (
        "{slip: {stat: agility, then: {failure: noticed}}}",
        "noticing: {stat: agility, against: sight}",
    )
    watched = cuffed(ways, "{slip: 11}", more=noticing, rest=SENTRY)
    assert "caught" in play(watched, "slip Vex quietly stealth=30 roll=1").characters["vex"].states
    assert "caught" not in play(watched, "slip Vex quietly stealth=30 roll=20").characters["vex"].states


@pytest.mark.parametrize(
    ("roll", "own", "theirs", "chance"),
    [
        ("2d6+stat", 1, 2, 15 / 36),
        ("{dice: 3d6, under: true}", 12, 12, 0.5),
        ("{dice: d100, under: true}", 60, 70, 0.4),
        ("(stat)d10>=6", 3, 4, 0.5),
    ],
)
def test_a_sentry_sets_their_average_against_the_games_own_roll(roll, own, theirs, chance):
    noticing = "noticing: {stat: agility, against: sight}"
    watched = cuffed("{slip: {stat: agility}}", "{slip: 1}", roll, more=noticing, rest=SENTRY)
    watched = play(watched, f"set Vex agility={own}", f"set Mara sight={theirs}")
    assert lookout_for(watched, watched.characters["vex"]).check.odds == pytest.approx(chance)


def test_a_check_is_the_games_own_roll():
    under = cuffed(
        "{slip: {stat: agility}}", "{slip: 1}", "{dice: 3d6, under: true}", vex="stats: {agility: 9}"
    )
    rolled = [log(play(under, f"check Vex agility against=-1 roll={shown}"))[-1] for shown in (8, 9)]
    assert ["passes" in line for line in rolled] == [True, False]
    with pytest.raises(Refusal):
        play(under, "check Vex agility roll=20")


def test_a_games_words_stay_text_and_name_nobody():
    text = "ruleset: sink\ncharacters: [{name: Vex, player: true, restraints: {gear: rope, at: feet}}]"
    sore = play(scene(text), "slip Vex roll=18", "wait 1 min", "slip Vex roll=3", "slip Vex roll=3")
    assert {f"Vex aches {ODD}.", f"Vex mends {ODD}.", f"Vex slips {ODD} the rope {ODD}."} <= set(log(sore))
    assert f"aches {ODD}" in players_text(sore)
    assert ODD in refusal(scene(text), "pick Vex")


@pytest.mark.parametrize("game", ["pf2", *OWN_GAMES])
def test_the_share_freed_in_real_waits_is_the_forecasts(game):
    tool, stats = ("thieves-tools", "{thievery: 6}") if game == "pf2" else ("lockpicks", "{}")
    locked = scene(f"""
        ruleset: {game}
        options: {{pace: 10 min}}
        characters: [{{name: Vex, hides: {tool}, stats: {stats}, restraints: {{gear: manacles, at: feet}}}}]
    """)
    forecast = Forecaster().forecast(locked, 45 * MINUTE)
    assert 0.05 < (chance := forecast.outlooks[0].free) < 0.95
    assert agrees(share_freed(locked, 45 * MINUTE, 150), chance, 150)


def test_a_players_card_tells_neither_the_target_nor_the_progress_of_a_roll_under():
    def card(target, needs):
        tied = cuffed("{slip: {stat: agility}}", target, "{dice: 3d6, under: true}", needs, "player: true")
        return players_sheet(play(tied, "set Vex agility=12")).personal

    assert card("{slip: -3}", "needs: {slip: 3}") == card("{slip: /2}", "")
    assert "3d6" in repr(card("{slip: 0}", ""))


def test_a_value_that_is_a_stat_is_kept_from_the_players():
    shown = "values: {sight: {label: Sight, form: plain}}"
    keen = cuffed("{slip: {stat: agility}}", "{slip: 11}", vex="stats: {sight: 77}", more=shown)
    assert "77" in gm_text(keen) and "77" not in repr(public_view(keen))


PERCENTILE = (
    "{dice: d100, under: true, never: 96-00, naturals: {99-100: fumble}, results: ["
    "{name: Extreme, margin: /5, progress: 3}, {name: Hard, margin: /2, progress: 2},"
    " {name: Success, margin: 0}, {name: Failure, margin: -999}, {name: Fumble}]}"
)


def percentile(stat, roll=PERCENTILE, vex=""):
    escapes = "{slip: {stat: agility, tools: picks, takes: 5 min, then: {fumble: loses-tool}}}"
    return cuffed(escapes, "{slip: 0}", roll, "needs: {slip: 9}", f"stats: {{agility: {stat}}}, {vex}")


def progress(encounter):
    return encounter.characters["vex"].restraints[0].work["slip"].progress


@pytest.mark.parametrize(
    ("stat", "roll", "made"), [(60, 12, 3), (60, 13, 2), (60, 30, 2), (60, 31, 1), (25, 12, 2), (25, 13, 1)]
)
def test_a_margin_can_be_a_share_of_the_stat(stat, roll, made):
    assert progress(play(percentile(stat), f"slip Vex roll={roll} now")) == made


def test_each_result_can_be_ruled_however_low_the_stat():
    weak = percentile(1)
    rulings = view_of(weak, ["vex"]).attempts[0].results[:3]
    assert [progress(apply(weak, each.action).encounter) for each in rulings] == [3, 2, 1]


@pytest.mark.parametrize("key", ["roll", "total"])
def test_percentile_dice_show_a_hundred_as_two_noughts_and_faces_come_in_ranges(key):
    sure = percentile(120)
    assert odds(sure, "Vex", "slip") == pytest.approx(0.95)
    assert "2% to lose the tool" in view_of(sure, ["vex"]).attempts[0].terms.notes
    fumbled = play(sure, f"slip Vex {key}=00 now")
    assert not fumbled.characters["vex"].hides and "loses their picks" in log(fumbled)[-1]


@pytest.mark.parametrize(
    ("typed", "wrong", "cause"),
    [
        ("96-00", "100-96", "upwards"),
        ("96-00", "96-105", "cannot show 101"),
        ("fumble}", "fumble, 99: up}", "two results"),
        ("/5", "/0", "1 to 10"),
        ("d100, under: true", "d100+stat", "under"),
    ],
)
def test_a_bad_range_or_share_is_refused(typed, wrong, cause):
    with pytest.raises(BadInput, match=cause):
        percentile(50, PERCENTILE.replace(typed, wrong))


def test_the_players_clock_runs_to_the_end_of_their_own_secret_attempt_and_nobody_elses():
    def seen(vex):
        return public_view(play(percentile(60, vex=vex), "slip Vex roll=70", "wait next"))

    assert (seen("player: true").clock, seen("player: true").log) == (5 * MINUTE, ())
    assert seen("tries: no").clock == 0


def test_the_gms_page_names_the_stat_that_a_target_changes():
    held = cuffed("{slip: {stat: agility}}", "{slip: /5}", "{dice: d100, under: true}")
    assert "slip at Agility ÷ 5" in repr(overview_of(held))


@pytest.mark.parametrize(("more", "barred"), [("", {"move"}), ("values: {speed: {label: Speed}}", set())])
def test_bound_feet_cannot_walk_in_a_game_that_has_no_speed(more, barred):
    encounter = cuffed("{slip: {stat: agility}}", "{slip: 10}", more=more)
    assert set(effects_on(encounter, encounter.characters["vex"]).cannot) == barred
