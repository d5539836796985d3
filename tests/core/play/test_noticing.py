"""The sentry's contest, being caught, and what a guard finds."""

import pytest

from core.model.action import amended
from core.play.engine import apply
from core.views.report import players_json
from tests.rules import log, prompts, refusal, states, worn
from tests.scenes import play, scene, sit_out


def camp(watch="{who: Borin, reach: sight}", borin="", game="srd52", gob=""):
    stats = {
        "srd52": ("dex: 15, stealth: 6", "perception: 4"),
        "srd35": ("move-silently: 6", "listen: 1, spot: 4"),
    }
    quiet, keen = stats.get(game, ("", ""))
    return scene(
        f"""
        ruleset: {game}
        characters:
          - name: Gob
            stats: {{{quiet}}}
            restraints: [{{gear: rope, at: hands}}, {{gear: rope, at: feet}}]
            {gob}
          - {{name: Borin, role: captor, stats: {{{keen}}}, {borin}}}
        watches: [{watch}]
        """
    )


def seems_to_wear(encounter):
    return sorted(each["at"] for each in players_json(encounter)["characters"][0]["restraints"])


def slip(stealth):
    return f"slip Gob at=hands quietly now result=success stealth={stealth}"


@pytest.mark.parametrize("game", ["srd52", "srd35"])
@pytest.mark.parametrize(("bonus", "figure"), [(0, 14), (-5, 9)])
def test_the_captive_must_meet_the_sentrys_figure(game, bonus, figure):
    watched = camp(f"{{who: Borin, reach: sight, bonus: {bonus}}}", game=game)
    met, missed = play(watched, slip(figure)), play(watched, slip(figure - 1))
    assert (worn(met, "Gob"), "caught" in states(met, "Gob")) == (["rope@feet"], False)
    assert (worn(missed, "Gob"), "caught" in states(missed, "Gob")) == (["rope@feet", "rope@hands"], True)


def test_the_keenest_sentry_counts():
    two = camp("{who: Borin, reach: sight, bonus: -5}, {who: Borin, reach: sight, bonus: 2}")
    assert "caught" in states(play(two, slip(15)), "Gob")


@pytest.mark.parametrize(
    "borin", ["states: unconscious", "states: pinned, held-by: nobody", "restraints: {gear: blindfold}"]
)
def test_a_sentry_who_cannot_act_or_see_is_no_contest(borin):
    assert worn(play(camp(borin=borin), slip(1)), "Gob") == ["rope@feet"]


def test_a_commanded_attempt_is_open_and_has_no_contest():
    done = play(camp(), "slip Gob at=hands roll=20")
    assert (seems_to_wear(done), "caught" in states(done, "Gob")) == (["feet"], False)


def test_with_no_contest_a_sentry_only_sees_the_bond_come_off():
    done = play(camp(), "option notice=none", "slip Gob at=hands quietly now result=success")
    assert "stealth" in refusal(play(camp(), "option notice=none"), slip(1))
    assert (seems_to_wear(done), "caught" in states(done, "Gob")) == (["feet"], False)


def test_nobody_bursts_a_bond_under_a_sentry():
    assert "too loud" in refusal(camp(), "burst Gob quietly")
    strong = play(camp(), "set Gob str=30 dex=1 acrobatics=-10")
    assert worn(sit_out(strong, "8h"), "Gob") == ["rope@feet", "rope@hands"]
    assert worn(sit_out(play(strong, "leave Gob"), "8h"), "Gob") == []


def caught_with_hands_free():
    return play(camp(), slip(20), "slip Gob at=feet quietly roll=20 stealth=1")


def test_being_caught_asks_what_now_and_shows_the_players():
    caught = caught_with_hands_free()
    assert [*prompts(caught).values()] == [["Put back what came off", "Let it go"]]
    assert seems_to_wear(caught) == ["feet"]


def test_what_came_off_can_be_put_back_and_the_caught_start_nothing():
    again = sit_out(play(caught_with_hands_free(), "answer 1"), "8h")
    assert (worn(again, "Gob"), "caught" in states(again, "Gob")) == (["rope@feet", "rope@hands"], True)


def test_one_who_is_let_go_tries_again():
    let_go = play(caught_with_hands_free(), "answer 2", "leave Gob", "wait 1 min")
    assert (worn(let_go, "Gob"), let_go.prompts) == ([], ())


def test_clearing_the_mark_withdraws_the_question():
    assert play(caught_with_hands_free(), "clear Gob caught").prompts == ()


@pytest.mark.parametrize(("total", "left"), [(10, ["rope@feet"]), (11, ["rope@feet", "rope@hands"])])
def test_a_players_sentry_may_roll_in_place_of_the_figure(total, left):
    caught = play(camp(borin="player: yes"), "set Gob acrobatics=30", slip(10))
    (label, action), *_ = caught.prompts[0].choices[2:]
    assert label == "Let Borin roll to beat 10"
    rolled = apply(caught, amended(action, total=total)).encounter
    assert (worn(rolled, "Gob"), "caught" in states(rolled, "Gob")) == (left, total > 10)


def test_a_players_sentry_may_also_roll_for_what_the_figure_missed():
    unseen = play(camp(borin="player: yes"), slip(16))
    found = apply(unseen, amended(unseen.prompts[0].choices[1][1], total=17)).encounter
    assert (seems_to_wear(unseen), seems_to_wear(found)) == (["feet", "hands"], ["feet"])
    assert "caught" in states(found, "Gob")


@pytest.mark.parametrize("game", ["srd52", "srd35", "action"])
@pytest.mark.parametrize("gob", ["tries: no", "player: yes"])
def test_a_round_finds_one_bond_of_two_gone(game, gob):
    rounds = camp("{who: Borin, from: 1h, for: 5 min, every: 1h}", game=game, gob=gob)
    found = play(rounds, "slip Gob at=hands quietly now result=success", "wait 8h")
    assert (found.clock, seems_to_wear(found), "caught" in states(found, "Gob")) == (3600, ["feet"], True)
    assert "Borin finds that Gob has got a bond off." in log(found)


def test_one_who_is_already_loose_is_found_but_not_caught():
    found = sit_out(play(camp("{who: Borin, from: 1h}"), "give Gob knife"), "1h")
    assert (seems_to_wear(found), "caught" in states(found, "Gob")) == ([], False)


@pytest.mark.parametrize(("stealth", "seems"), [(30, ["feet", "hands"]), (-30, ["feet"])])
def test_a_sentry_who_comes_later_gets_one_contest(stealth, seems):
    later = play(camp("{who: Borin, from: 1h, reach: sight}", gob="tries: no"), f"set Gob stealth={stealth}")
    assert seems_to_wear(sit_out(play(later, slip(0)), "8h")) == seems


def test_in_other_games_a_later_sentry_sees_the_escape():
    later = camp("{who: Borin, from: 1h, reach: sight}", game="action", gob="tries: no")
    unseen = play(later, "slip Gob at=hands quietly now result=success")
    assert (seems_to_wear(unseen), seems_to_wear(play(unseen, "wait 8h"))) == (["feet", "hands"], ["feet"])


def test_the_gm_can_reveal_an_unseen_escape():
    assert seems_to_wear(play(camp(), slip(20), "reveal Gob")) == ["feet"]
    assert "nothing that is kept" in refusal(camp(), "reveal Gob")


def test_the_question_whether_a_sentry_noticed_goes_once_the_escape_is_found():
    unseen = play(camp(borin="player: yes"), slip(16), "release Gob at=feet by=Gob quietly stealth=16")
    assert (len(unseen.prompts), play(unseen, "guard Gob").prompts) == (1, ())


def test_leaving_steps_back_from_arms_reach_before_it_ends_the_watch():
    stepped_back = play(camp(gob="guard: Borin"), "leave Gob")
    assert "caught" in states(play(stepped_back, slip(1)), "Gob")
    assert "caught" not in states(play(stepped_back, "leave Gob", slip(1)), "Gob")


@pytest.mark.parametrize(("roll", "found"), [(17, False), (18, True)])
def test_a_players_sentry_rolls_with_the_bonus_of_the_watch(roll, found):
    unseen = play(camp("{who: Borin, reach: sight, bonus: -5}", borin="player: yes"), slip(16))
    rolled = apply(unseen, amended(unseen.prompts[0].choices[1][1], roll=roll)).encounter
    assert ("caught" in states(rolled, "Gob")) == found


def test_no_roll_is_offered_that_the_sentry_could_not_make():
    watched = camp(borin="player: yes")
    assert [len(play(watched, slip(total)).prompts) for total in (23, 24)] == [1, 0]


def test_when_time_passes_the_sentrys_figure_stands():
    unseen = play(camp(borin="player: yes", gob="tries: no"), slip(16))
    assert play(unseen, "wait 1 min").prompts == ()
    caught = play(unseen, "slip Gob at=feet quietly stealth=1 roll=20", "wait 1 min")
    assert [*prompts(caught).values()] == [["Put back what came off", "Let it go"]]
    assert (caught.clock, seems_to_wear(caught)) == (60, ["feet"])


def test_a_sentrys_missed_roll_tells_the_players_nothing():
    unseen = play(camp(borin="player: yes"), slip(16))
    missed = apply(unseen, amended(unseen.prompts[0].choices[1][1], total=3)).encounter
    assert players_json(missed) == players_json(unseen)
