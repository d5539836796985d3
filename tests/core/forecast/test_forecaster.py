"""Each expected chance is worked out from the rules, not by running the code."""

import math
from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.forecast.forecaster import Forecaster
from core.forecast.projection import MOST_POINTS
from core.model.errors import BadInput
from core.model.times import DAY, HOUR, MINUTE
from tests.scenes import play, scene

SLIP = 66 / 400  # 2d20 at or under DEX 12
VEX = "{name: Vex, stats: {dex: 12}, restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]}"
KELL = "{name: Kell, stats: {escape-artist: 10}, restraints: {gear: manacles, at: hands}}"  # 5% a minute
LONERS = tuple(VEX.replace("Vex", f"{name}, helps: false") for name in ("Vex", "Odo"))
MARA = "{name: Mara, role: captor, stats: {dex: 9}}"


def camp(*lines, game="legends", cast=(VEX, MARA)):
    return scene("\n".join((f"ruleset: {game}", f"characters: [{', '.join(cast)}]", *lines)))


def outlook(encounter, horizon):
    return Forecaster().forecast(encounter, horizon).outlooks[0]


def free(encounter, horizon):
    return outlook(encounter, horizon).curve.free


def exactly(chance):
    return pytest.approx(chance, abs=1e-12)


def test_a_curve_of_few_steps_has_each_at_its_second():
    curve = outlook(camp(), DAY).curve
    assert curve.stepped
    assert curve.points == ((60, exactly(SLIP)), (12 * HOUR + 120, exactly(1 - (1 - SLIP) ** 2)))


def test_an_attempt_that_ends_on_the_horizon_counts_and_one_a_second_later_does_not():
    assert (free(camp(), 59), free(camp(), 60)) == (0, exactly(SLIP))


def test_the_median_is_found_past_the_horizon():
    assert outlook(camp(), HOUR).curve.median == 3 * 12 * HOUR + 4 * MINUTE  # the fourth try


def test_an_even_chance_is_the_median_at_once():
    one_rope = "{name: Vex, stats: {dex: 10}, restraints: {gear: rope, at: hands}}"
    assert outlook(camp(cast=[one_rope]), HOUR).curve.median == MINUTE


def test_one_who_can_never_reach_even_odds_has_no_median():
    picker = "{name: Vex, stats: {dex: 4}, hides: lockpick, restraints: {gear: shackles, at: hands}}"
    curve = outlook(camp(cast=[picker]), 30 * DAY).curve
    assert (curve.free, curve.median, curve.searched) == (exactly(0.2), None, 365 * DAY)


def test_a_curve_of_many_steps_is_sampled_exactly():
    vex = "{name: Vex, stats: {reflexes: 0}, restraints: {gear: custom, at: hands, dc: 40}}"
    curve = outlook(camp(game="action", cast=[vex]), 10 * HOUR).curve
    first, chance = 6, outlook(camp(game="action", cast=[vex]), 6).curve.free
    assert not curve.stepped
    assert 100 < len(curve.points) <= MOST_POINTS
    assert all(loose == exactly(1 - (1 - chance) ** (moment // first)) for moment, loose in curve.points)
    assert curve.median == first * math.ceil(math.log(0.5) / math.log1p(-chance))


def test_a_chance_is_never_rounded_up_to_a_certainty():
    assert 1 - 1e-12 < free(camp(game="srd35", cast=[KELL]), 365 * DAY) < 1


def exploding_die(most_sixes=40):
    return {6 * n + face: Fraction(1, 6 ** (n + 1)) for n in range(most_sixes) for face in range(1, 6)}


@pytest.mark.parametrize(("dc", "round_length", "wait"), [(55, 6, 0), (64, 1, 0), (50, 6, 7), (40, 6, 601)])
def test_tiny_odds_retried_for_a_year_keep_their_precision(dc, round_length, wait):
    die = exploding_die()
    odds = float(sum(p * q for up, p in die.items() for down, q in die.items() if up - down + 5 >= dc))
    tries = (365 * DAY + wait) // (round_length + wait)
    encounter = camp(
        f"options: {{round: {round_length} s, retry-wait: {wait} s}}",
        game="action",
        cast=[f"{{name: Rook, restraints: {{gear: rope, at: hands, dc: {dc}}}}}"],
    )
    expected = -math.expm1(tries * math.log1p(-odds))
    assert 0.001 < expected < 0.999
    assert free(encounter, 365 * DAY) == pytest.approx(expected, abs=1e-10)


def test_bonds_with_different_times_and_a_wait_between_tries_add_up():
    """The rope is burst at 5% in 6 s, then the manacles are slipped at 5% in 60 s."""
    kell = (
        "{name: Kell, stats: {str: 16, escape-artist: 10},"
        " restraints: [{gear: rope, at: hands, dc: 40}, {gear: manacles, at: feet}]}"
    )
    wait, horizon = 601, 9 * HOUR
    expected = sum(
        0.95 ** (first + second) * 0.05**2
        for first in range(60)
        for second in range(60)
        if first * (6 + wait) + 6 + second * (60 + wait) + 60 <= horizon
    )
    encounter = camp(f"options: {{retry-wait: {wait} s}}", game="srd35", cast=[kell])
    assert free(encounter, horizon) == exactly(expected)


def test_a_slip_that_sheds_one_degree_goes_straight_on_to_the_next():
    encounter = camp("options: {escape-frees: one}")
    assert (free(encounter, MINUTE), free(encounter, HOUR)) == (0, exactly(SLIP * 0.6))


def test_a_cap_on_attempts_caps_the_chance():
    spy = "{name: Spy, stats: {dex: 18, str: 8}, restraints: {gear: manacles, at: hands}}"
    assert free(camp("options: {attempts: 3}", game="srd51", cast=[spy]), DAY) == exactly(1 - 0.75**3)


def test_an_hourly_round_costs_its_minutes_for_as_long_as_it_goes_on():
    slow = "{name: Vex, stats: {dex: 3}, restraints: [%s]}" % ", ".join(  # noqa: UP031
        f"{{gear: rope, at: {place}}}" for place in ("hands", "feet", "body")
    )
    encounter = camp(
        "options: {retry-wait: 0 s}",
        "watches: {who: Mara, from: 0h, for: 5 min, every: 1h}",
        cast=(slow, MARA),
    )
    assert free(encounter, 10 * DAY) == exactly(1 - (1 - 1 / 8000) ** (55 * 240))


def test_a_sentry_in_sight_changes_nothing():
    assert free(camp("watches: {who: Mara, reach: sight}"), HOUR) == exactly(SLIP)


def test_a_watch_over_someone_else_changes_nothing():
    encounter = camp("watches: {who: Mara, over: Odo}", cast=(VEX, VEX.replace("Vex", "Odo"), MARA))
    assert [o.curve.free for o in Forecaster().forecast(encounter, HOUR).outlooks] == [exactly(SLIP), 0]


def test_a_player_who_would_not_try_is_forecast_as_one_who_does():
    assert free(play(camp(), "set Vex player=true tries=false"), HOUR) == exactly(SLIP)


def test_an_effort_under_way_keeps_its_time_left():
    assert outlook(play(camp(), "slip Vex", "wait 45s"), HOUR).curve.points == ((15, exactly(SLIP)),)


@pytest.mark.parametrize(("roll", "chance"), [(5, 1), (30, 0)])
def test_an_effort_under_way_keeps_the_roll_that_it_was_given(roll, chance):
    assert free(play(camp(), f"slip Vex roll={roll}"), HOUR) == chance


def test_an_effort_that_only_lacks_the_tables_dice_resolves_now():
    waiting = play(camp(), "set Vex player=true", "slip Vex", "wait 5 min")
    assert outlook(waiting, HOUR).curve.points == ((0, exactly(SLIP)),)


def test_a_wait_that_is_running_is_waited_out():
    failed = play(camp(), "slip Vex roll=30", "wait 2h")
    assert outlook(failed, 12 * HOUR).curve.points == ((10 * HOUR + 120, exactly(SLIP)),)


def test_a_long_sleep_of_the_guard_is_no_harder_than_a_short_one():
    rook = "{name: Rook, guard: Mara, restraints: {gear: rope, at: hands, dc: 55}}"
    encounter = camp(game="action", cast=(rook, "{name: Mara, role: captor}"))
    unguarded = free(play(encounter, "leave Rook"), 300 * DAY)
    assert free(play(encounter, "mark Mara unconscious for=300 days"), 365 * DAY) == exactly(unguarded)


def test_an_event_that_releases_makes_it_certain():
    curve = outlook(camp("events: {when: 3h, do: release Vex}"), DAY).curve
    assert curve.points == ((60, exactly(SLIP)), (3 * HOUR, 1))


def test_an_event_at_the_very_start_fires_once():
    encounter = camp("events: {when: 0h, do: release Vex at=feet}")
    assert free(encounter, HOUR) == exactly(0.6)
    rebound = play(encounter, "wait 1s", "stop Vex", "bind Vex rope feet force")
    assert free(rebound, HOUR) == exactly(SLIP)


def test_bonds_changed_within_one_event_do_not_count_as_loose():
    events = "events: {when: 1h, do: [release Vex, bind Vex shackles hands force]}"
    assert free(camp(events), 30 * DAY) == exactly(SLIP)


def test_an_event_that_names_several_reaches_each():
    encounter = camp(
        "events: {when: 1h, do: ['release Vex,Odo']}", cast=(VEX, VEX.replace("Vex", "Odo"), MARA)
    )
    assert [o.curve.free for o in Forecaster().forecast(encounter, DAY).outlooks] == [1, 1]


def test_a_refused_or_unreadable_command_is_skipped():
    events = "events: {when: 1h, do: [release Vex at=neck, release Nobody]}"
    assert free(camp(events), 2 * HOUR) == exactly(SLIP)


def test_a_guard_who_arrives_by_event_guards():
    events = "events: {when: 30s, do: [add Rider role=captor, guard Vex by=Rider]}"
    assert free(camp(events), DAY) == 0


def test_a_watcher_whom_an_event_removes_watches_no_more():
    encounter = camp(
        "watches: [{who: Mara, from: 0h, for: 1h, every: 1h}, {who: Tobin, from: 0h, to: 3h}]",
        "events: {when: 1h, do: remove Mara}",
        cast=(VEX, MARA, "{name: Tobin, role: captor}"),
    )
    assert outlook(encounter, 8 * HOUR).curve.points == ((3 * HOUR + 60, exactly(SLIP)),)


def test_a_second_dose_lengthens_the_sleep():
    dose = "do: dose Vex force result=success"
    encounter = camp(f"events: [{{when: 0h, {dose}}}, {{when: 10 min, {dose}}}]")
    assert outlook(encounter, HOUR).curve.points == ((25 * MINUTE + 5 + 60, exactly(SLIP)),)


def test_independent_captives_give_the_first_of_the_group():
    forecast = Forecaster().forecast(camp(cast=LONERS), HOUR)
    assert forecast.everyone == exactly(SLIP**2)
    assert forecast.first.free == exactly(1 - (1 - SLIP) ** 2)
    assert forecast.first.median == 12 * HOUR + 2 * MINUTE


def test_captives_whose_guard_is_dosed_by_one_roll_are_not_independent():
    encounter = camp(
        "watches: {who: Mara}",
        "events: {when: 1h, do: dose Mara by=Spy force}",
        cast=(*LONERS, MARA, "{name: Spy, role: other, stats: {dex: 6}}"),
    )
    forecast = Forecaster().forecast(encounter, DAY)
    assert forecast.outlooks[0].curve.free == exactly(0.5 * SLIP)
    assert forecast.everyone == exactly(0.5 * SLIP**2)
    assert forecast.first.free == exactly(0.5 * (1 - (1 - SLIP) ** 2))


def test_like_captives_share_their_work_and_an_edit_to_one_spares_the_rest():
    gang = play(camp(cast=[MARA]), "add Bandit count=3 helps=false", "bind bandit* rope hands force")
    forecaster = Forecaster()
    before = [o.curve for o in forecaster.forecast(gang, DAY).outlooks]
    after = [o.curve for o in forecaster.forecast(play(gang, 'set "Bandit 1" dex=2'), DAY).outlooks]
    assert before[0] is before[1] is after[1] is after[2]
    assert after[0].free < before[0].free


def test_the_forecast_does_not_rest_on_the_seed():
    assert outlook(camp(), DAY) == outlook(replace(camp(), seed=99), DAY)


def test_progress_only_grows_and_raising_from_it_cancels_without_harm():
    class Stop(Exception):
        pass

    heard, forecaster = [], Forecaster()

    def stop_halfway(done):
        heard.append(done)
        if done > 0.5:
            raise Stop

    with pytest.raises(Stop):
        forecaster.forecast(camp(), DAY, progress=stop_halfway)
    assert heard == sorted(heard)
    assert forecaster.forecast(camp(), DAY).first.free == exactly(1 - (1 - SLIP) ** 2)


def test_a_horizon_past_a_year_is_refused():
    with pytest.raises(BadInput, match="at most 365 days"):
        free(camp(), 365 * DAY + 1)


def test_events_that_branch_without_end_are_sampled(monkeypatch):
    monkeypatch.setattr("core.forecast.study.MOST_PLAYS", 100)
    events = "events: {when: 0h, every: 1h, do: bind Kell rope feet force}"
    encounter = camp("watches: {who: Mara}", events, game="srd35", cast=(KELL, "{name: Mara, role: captor}"))
    forecast = Forecaster().forecast(encounter, 6 * HOUR, trials=25)
    assert (forecast.first.free, forecast.margin) == (0, pytest.approx(0.196))
    assert forecast.story == ("Kell gets loose in no trial: they are guarded or held throughout.",)


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        ([], "Vex has a 16.5% chance to be loose by 06:00; no watch is set within reach."),
        (
            ["watches: [{who: Mara, from: 22:00, to: 00:00}, {who: Mara, from: 02:00, to: 06:00}]"],
            "Vex has a 16.5% chance to be loose by 06:00; the gap is 00:00 to 02:00.",
        ),
        (
            ["watches: [{who: Mara, from: 30s, to: 03:00}]"],
            "Vex has a 16.5% chance to be loose by 06:00; the gap is from 03:00 on.",
        ),
        (["watches: {who: Mara}"], "Vex stays: they are guarded or held throughout."),
        (
            ["watches: {who: Mara}", "events: {when: 1h, do: mark Mara unconscious}"],
            "Vex has a 16.5% chance to be loose by 06:00; the gap is from 23:00 on.",
        ),
    ],
)
def test_the_sentence_names_the_gap(lines, sentence):
    assert outlook(camp("starts: 22:00", *lines), 8 * HOUR).sentence == sentence


def test_it_says_which_assumed_house_rules_it_rested_on():
    granted = " ".join(Forecaster().forecast(camp(), HOUR).granted)
    assert "A roll succeeds when (assumed): the sum is at or under the stat." in granted
    assert "lockpicking" not in granted


def test_an_item_found_on_one_captive_and_handed_to_another_is_followed():
    odo = "{name: Odo, helps: false, hides: lockpick}"
    ironed = "{name: Vex, stats: {dex: 12}, restraints: {gear: shackles, at: hands}}"
    events = "events: [{when: 1h, do: search Odo}, {when: 2h, do: give Vex lockpick by=Mara}]"
    assert free(camp(events, cast=(ironed, odo, MARA)), 3 * HOUR) == pytest.approx(0.6)


@pytest.mark.parametrize(
    ("commands", "events", "gap", "guarded"),
    [
        ([], "", "00:00 to 02:00", [(0, 2), (4, 8)]),
        (["leave Vex"], "", "22:00 to 02:00", [(4, 8)]),
        (["mark Mara stunned 1h"], "", "22:00 to 23:00", [(1, 2), (4, 8)]),
        ([], "{when: 1h, do: leave Vex}", "23:00 to 02:00", [(0, 1), (4, 8)]),
        ([], "{when: 119 min, do: mark Mara unconscious}", "from 23:59 on", [(0, 119 / 60)]),
    ],
)
def test_the_gap_and_the_cover_are_those_really_stood(commands, events, gap, guarded):
    watches = "watches: [{who: Mara, from: 22:00, to: 00:00}, {who: Mara, from: 02:00, to: 06:00}]"
    found = outlook(play(camp("starts: 22:00", watches, f"events: [{events}]"), *commands), 8 * HOUR)
    assert found.sentence.endswith(f"the gap is {gap}.")
    assert [(w.start / HOUR, (w.start + w.length) / HOUR) for w in found.cover] == guarded
