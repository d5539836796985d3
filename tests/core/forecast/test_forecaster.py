"""Each expected chance is worked out from the rules, not by running the code."""

import pytest
from msgspec.structs import replace

from core.forecast.forecaster import Forecaster
from core.model.errors import BadInput, Refusal
from core.model.times import DAY, HOUR, MINUTE
from tests.scenes import play, scene, sit_out

SLIP = 66 / 400  # 2d20 at or under DEX 12
RUN = 5  # a round of Legends
VEX = "{name: Vex, stats: {dex: 12}, restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]}"
ODO = VEX.replace("Vex", "Odo")
LONERS = tuple(VEX.replace("Vex", f"{name}, helps: false") for name in ("Vex", "Odo"))
MARA = "{name: Mara, role: captor, stats: {dex: 9}}"


def camp(*lines, game="legends", cast=(VEX, MARA)):
    return scene("\n".join((f"ruleset: {game}", f"characters: [{', '.join(cast)}]", *lines)))


def forecast(encounter, horizon=HOUR):
    return Forecaster().forecast(encounter, horizon)


def outlook(encounter, horizon=HOUR):
    return forecast(encounter, horizon).outlooks[0]


def chances(encounter, horizon=HOUR):
    return [each.free for each in forecast(encounter, horizon).outlooks]


def exactly(chance):
    return pytest.approx(chance, abs=1e-8)


# One captive.


def test_the_curve_rises_at_the_second_of_each_run():
    first, second = MINUTE + RUN, 12 * HOUR + 2 * MINUTE + RUN
    assert outlook(camp(), DAY).curve.points == (
        (first, exactly(SLIP)),
        (second, exactly(1 - (1 - SLIP) ** 2)),
    )


def test_a_run_that_ends_on_the_horizon_counts_and_one_a_second_later_does_not():
    assert chances(camp(), MINUTE + RUN - 1) + chances(camp(), MINUTE + RUN) == [0, exactly(SLIP)]


def test_the_median_is_found_past_the_horizon():
    beyond = Forecaster().beyond(camp(), forecast(camp()))
    assert beyond.first.median == 3 * 12 * HOUR + 4 * MINUTE + RUN  # the fourth try


def test_under_a_sentry_the_chance_is_the_sum_that_a_gm_would_do():
    """Gob gets past Borin at 65%, and slips the rope at 40%."""
    gob = VEX.replace("Vex", "Gob").replace("dex: 12", "dex: 15, stealth: 6")
    borin = "{name: Borin, role: captor, stats: {perception: 4}}"
    found = outlook(camp("watches: {who: Borin, reach: sight}", game="srd52", cast=(gob, borin)))
    assert (found.free, found.caught) == exactly((0.65 * 0.4, 0.35))


def test_retries_add_up_while_the_guard_is_away():
    """Kell slips the manacles at 5% a minute, and has nine whole minutes between two rounds."""
    kell = "{name: Kell, stats: {escape-artist: 10}, restraints: {gear: manacles, at: feet}}"
    encounter = camp("watches: {who: Mara, for: 30s, every: 10 min}", game="srd35", cast=(kell, MARA))
    assert chances(encounter, 30 * MINUTE) == [exactly(1 - 0.95**27)]


def test_one_who_stays_has_only_to_get_loose():
    assert outlook(play(camp(), "set Vex runs=false")).curve.points == ((MINUTE, exactly(SLIP)),)


def test_a_player_is_forecast_as_trying_and_another_who_does_not_try_stays_put():
    assert chances(play(camp(), "set Vex player=true tries=false")) == [exactly(SLIP)]
    assert chances(play(camp(), "set Vex tries=false")) == [0]


def test_a_chosen_moment_is_waited_for():
    assert outlook(play(camp(), "set Vex tries=00:20")).curve.points == ((21 * MINUTE + RUN, exactly(SLIP)),)


# What is under way.


def test_an_effort_keeps_its_time_left():
    assert outlook(play(camp(), "slip Vex", "wait 45s")).curve.points == ((15 + RUN, exactly(SLIP)),)


@pytest.mark.parametrize(("roll", "chance"), [(5, 1), (30, 0)])
def test_an_effort_keeps_the_roll_that_it_was_given(roll, chance):
    assert chances(play(camp(), f"slip Vex roll={roll}")) == [chance]


def test_an_effort_that_only_lacks_the_tables_dice_resolves_now():
    waiting = play(camp(), "set Vex player=true", "slip Vex", "wait 5 min")
    assert outlook(waiting).curve.points == ((RUN, exactly(SLIP)),)


@pytest.mark.parametrize(("command", "chance"), [("slip Kell", 0.05), ("slip Kell help=Zed", 0.15)])
def test_an_effort_counts_its_helper(command, chance):
    kell = "{name: Kell, stats: {escape-artist: 10}, restraints: {gear: manacles, at: feet}}"
    encounter = camp(game="srd35", cast=(kell, "{name: Zed, role: other}"))
    assert chances(play(encounter, command), 66) == [exactly(chance)]


def test_an_open_question_takes_its_first_choice():
    asked = sit_out(play(camp(), "slip Vex roll=5"), "65s")
    assert asked.prompts
    assert outlook(asked).curve.points == ((0, 1),)


# Events.


def test_an_event_at_the_very_start_fires_once():
    encounter = camp("events: {when: 0h, do: release Vex at=feet}")
    assert chances(encounter) == [exactly(1)]
    assert chances(play(encounter, "wait 1s", "stop Vex", "bind Vex rope feet force")) == [exactly(SLIP)]


def test_a_refused_or_unreadable_command_is_skipped():
    assert chances(camp("events: {when: 9s, do: [release Vex at=neck, release Nobody]}")) == [exactly(SLIP)]


def test_a_guard_who_arrives_by_event_guards():
    assert chances(camp("events: {when: 30s, do: [add Rider role=captor, guard Vex by=Rider]}"), DAY) == [0]


def test_a_watcher_whom_an_event_removes_watches_no_more():
    encounter = camp("watches: {who: Mara}", "events: {when: 10 min, do: remove Mara}")
    assert outlook(encounter).curve.points == ((11 * MINUTE + RUN, exactly(SLIP)),)


def test_what_a_search_finds_can_then_be_given_to_another():
    """Mara's lockpick comes only from Odo, and Vex then picks at 60%."""
    odo = "{name: Odo, tries: false, hides: lockpick}"
    vex = "{name: Vex, stats: {dex: 12}, restraints: {gear: shackles, at: feet}}"
    search, give = "{when: 10 min, do: search Odo}", "{when: 20 min, do: give Vex lockpick by=Mara}"
    both, unsearched = (
        camp(f"events: [{each}]", cast=(vex, odo, MARA)) for each in (f"{search}, {give}", give)
    )
    assert (chances(both)[0], chances(unsearched)[0]) == (exactly(0.6), 0)


def test_one_whom_an_event_takes_away_has_not_got_away():
    waiting = "{name: Vex, tries: false, restraints: {gear: rope, at: hands}}"
    assert chances(camp("events: {when: 1 min, do: mark Vex gone}", cast=[waiting])) == [0]


def test_one_who_got_away_and_is_then_removed_still_counts_once():
    late = LONERS[1].replace("Odo", "Odo, tries: '00:20'")
    found = forecast(camp("events: {when: 10 min, do: remove Vex}", cast=(LONERS[0], late)))
    assert (found.first.free, found.everyone) == exactly((1 - (1 - SLIP) ** 2, SLIP**2))


# Several captives.


def test_one_who_gets_loose_frees_the_next_unless_they_do_not_help():
    either = 1 - (1 - SLIP) ** 2
    helped, alone = forecast(camp(cast=(VEX, ODO))), forecast(camp(cast=LONERS))
    assert (helped.first.free, helped.everyone) == exactly((either, either))
    assert (alone.first.free, alone.everyone) == exactly((either, SLIP**2))


def test_captives_whose_guard_is_dosed_by_one_roll_share_their_luck():
    cast = (*LONERS, MARA, "{name: Spy, role: other, stats: {dex: 6}}")
    found = forecast(
        camp("watches: {who: Mara}", "events: {when: 1 min, do: dose Mara by=Spy force}", cast=cast)
    )
    assert (found.first.free, found.everyone) == exactly((0.5 * (1 - (1 - SLIP) ** 2), 0.5 * SLIP**2))


def test_a_watch_over_someone_else_changes_nothing():
    assert chances(camp("watches: {who: Mara, over: Odo}", cast=(VEX, ODO, MARA))) == [exactly(SLIP), 0]


def test_a_captive_may_stand_watch_over_another():
    trusty = "{name: Odo, tries: false}"
    rota = "watches: {who: Odo, for: 10 min, reach: sight}"
    assert outlook(camp(rota, cast=(VEX, trusty))).curve.points == ((11 * MINUTE + RUN, exactly(SLIP)),)


def test_the_dead_and_the_gone_have_no_forecast():
    assert [each.who for each in forecast(play(camp(cast=LONERS), "mark Vex gone")).outlooks] == ["odo"]


def test_the_chance_of_any_is_that_of_the_whole_forecast():
    loners = camp(cast=LONERS)
    assert Forecaster().chance_of_any(loners, HOUR, 100) == (exactly(forecast(loners, HOUR).first.free), 0)


# The forecaster itself.


def test_the_forecast_does_not_rest_on_the_seed():
    assert outlook(camp(), DAY) == outlook(replace(camp(), seed=99), DAY)


def test_what_is_remembered_of_one_scene_does_not_leak_into_the_next():
    forecaster = Forecaster()
    for command in ("set Vex dex=12", "set Vex dex=18", "set Vex runs=false", "option escape-frees=one"):
        encounter = play(camp(), command)
        assert forecaster.forecast(encounter, DAY).outlooks == forecast(encounter, DAY).outlooks


def test_progress_only_grows_and_raising_from_it_cancels_without_harm():
    class Stop(Exception):
        pass

    heard, forecaster = [], Forecaster()

    def stop_soon(done):
        heard.append(done)
        if len(heard) == 4:
            raise Stop

    with pytest.raises(Stop):
        forecaster.forecast(camp(), DAY, stop_soon)
    assert heard == sorted(heard)
    assert forecaster.forecast(camp(), DAY).first.free == exactly(1 - (1 - SLIP) ** 2)


def test_a_horizon_past_a_year_and_a_game_with_no_odds_are_refused():
    with pytest.raises(BadInput, match="at most 365 days"):
        forecast(camp(), 365 * DAY + 1)
    with pytest.raises(Refusal, match="no odds"):
        forecast(camp(game="nonlethal", cast=["{name: Vex}"]))
