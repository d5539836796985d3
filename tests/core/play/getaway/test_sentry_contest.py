"""Rule 3: one roll against each sentry."""

import pytest

from core.model.action import amended
from core.play.engine import apply
from core.views.offers.cards import cards
from core.views.report import players_json
from tests.getaways import gone
from tests.rules import refusal, states, worn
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


def test_nobody_bursts_a_bond_under_a_sentry():
    assert "too loud" in refusal(camp(), "burst Gob quietly")
    strong = play(camp(), "set Gob str=30 dex=1 acrobatics=-10")
    assert worn(sit_out(strong, "8h"), "Gob") == ["rope@feet", "rope@hands"]
    assert worn(sit_out(play(strong, "leave Gob"), "8h"), "Gob") == []


@pytest.mark.parametrize(("stealth", "seems"), [(30, ["feet", "hands"]), (-30, ["feet"])])
def test_a_sentry_who_comes_later_gets_one_contest(stealth, seems):
    later = play(camp("{who: Borin, from: 1h, reach: sight}", gob="tries: no"), f"set Gob stealth={stealth}")
    assert seems_to_wear(sit_out(play(later, slip(0)), "1h")) == seems


def test_in_other_games_a_later_sentry_sees_the_escape():
    later = camp("{who: Borin, from: 1h, reach: sight}", game="action", gob="tries: no")
    unseen = play(later, "slip Gob at=hands quietly now result=success")
    assert (seems_to_wear(unseen), seems_to_wear(play(unseen, "wait 8h"))) == (["feet", "hands"], ["feet"])


def test_the_gm_can_reveal_an_unseen_escape():
    assert seems_to_wear(play(camp(), slip(20), "reveal Gob")) == ["feet"]
    assert "nothing that is kept" in refusal(camp(), "reveal Gob")


def test_leaving_steps_back_from_arms_reach_before_it_ends_the_watch():
    stepped_back = play(camp(gob="guard: Borin"), "leave Gob")
    assert "caught" in states(play(stepped_back, slip(1)), "Gob")
    assert "caught" not in states(play(stepped_back, "leave Gob", slip(1)), "Gob")


def test_one_roll_serves_for_a_whole_watch():
    night = sit_out(play(camp(), "set Gob stealth=30 acrobatics=30"), "5h")
    assert (gone(night), night.characters["gob"].draws["stealth"]) == (["gob"], 1)
    assert seems_to_wear(night) == ["feet", "hands"]


def test_one_who_is_past_a_sentry_is_commanded_with_no_further_roll():
    past = play(camp(), slip(20), "set Gob stealth=-30")
    assert not any(card.lookout or card.asks_dice for card in cards(past, ["gob"]))
    assert gone(play(past, "release Gob at=feet by=Gob quietly", "run Gob quietly")) == ["gob"]


def test_a_ruled_success_of_a_quiet_attempt_is_unseen():
    clumsy = play(camp(), "set Gob stealth=-30")
    card = next(card for card in cards(clumsy, ["gob"]) if card.action.verb == "slip")
    succeeds, fails = (apply(clumsy, ruling.action).encounter for ruling in card.results)
    assert (succeeds.prompts, len(worn(succeeds, "Gob")), len(seems_to_wear(succeeds))) == ((), 1, 2)
    assert "caught" in states(fails, "Gob")


@pytest.mark.parametrize(("borin", "asks"), [("", False), ("player: yes", True)])
def test_a_commanded_run_logs_its_total_and_asks_only_if_a_player_could_roll(borin, asks):
    ran = play(
        camp(borin=borin), slip(20), "release Gob at=feet by=Gob quietly", "run Gob quietly stealth=23"
    )
    assert (bool(ran.prompts), bool(gone(ran))) == (asks, not asks)
    assert "23" in ran.log[-1].detail and ran.log[-1].secret


def test_a_sentry_on_an_endless_watch_misses_a_runner_at_dawn():
    found = play(camp(), slip(20), "release Gob at=feet by=Gob quietly", "run Gob quietly", "wait 9 days")
    assert (found.clock, found.characters["gob"].unnoticed) == (6 * 3600, False)
    assert [label for label, _ in found.prompts[0].choices] == ["Let it go"]


def test_a_card_warns_of_what_a_watcher_is_sure_to_notice():
    terms = {card.action.verb: str(card.terms) for card in cards(camp(), ["gob"])}
    assert "Borin will hear" in terms["burst"] and "alarm" not in terms["slip"]
    slipping = next(
        card for card in cards(camp(game="legends", gob=""), ["gob"]) if card.action.verb == "slip"
    )
    assert "Borin will see" in str(slipping.terms) and "% to slip by 10" in str(slipping.terms)


def test_a_called_total_rolls_afresh():
    assert "caught" in states(play(camp(), slip(20), "release Gob at=feet by=Gob quietly stealth=1"), "Gob")


def test_with_no_contest_a_sentry_sees_everything():
    blunt = play(camp(), "option notice=none")
    assert "stealth" in refusal(blunt, slip(1))
    assert "caught" in states(play(blunt, "slip Gob at=hands quietly now result=success"), "Gob")


def test_under_a_sentry_a_card_is_quiet_unless_the_gm_chooses_openly():
    by_verb = {card.action.verb: card for card in cards(camp(), ["gob"]) if card.allowed}
    assert by_verb["slip"].action.args["quietly"] and "quietly" not in by_verb["slip"].openly.action.args
    assert "quietly" not in by_verb["burst"].action.args


def about_to_run_past_a_player():
    watched = camp("{who: Borin, reach: sight, bonus: -5}", borin="player: yes")
    free = play(watched, slip(16), "release Gob at=feet by=Gob quietly stealth=16")
    assert free.prompts == ()
    return play(free, "wait 1h")


@pytest.mark.parametrize(("roll", "found"), [(17, False), (18, True)])
def test_a_players_sentry_may_roll_to_beat_the_total_of_one_who_runs(roll, found):
    asked = about_to_run_past_a_player()
    rolled = apply(asked, amended(asked.prompts[0].choices[2][1], roll=roll)).encounter
    assert ("caught" in states(rolled, "Gob"), gone(rolled)) == (found, [] if found else ["gob"])
    assert (players_json(rolled) != players_json(asked)) == found


def test_a_sentry_who_falls_is_offered_no_roll():
    assert len(play(about_to_run_past_a_player(), "mark Borin unconscious").prompts[0].choices) == 2
