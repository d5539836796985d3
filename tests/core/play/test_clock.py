"""Waits, the rota, prepared events, and the attempts that run through them."""

import pytest

from core.play.waiting.skipping_retries import RetrySkipper
from tests.rules import log, refusal, states, timers, worn
from tests.scenes import play, scene, shown


def barn(rota="", tam="tries: no"):
    return scene(
        f"""
        ruleset: legends
        starts: 20:00
        characters:
          - {{name: Tam, stats: {{dex: 13}}, restraints: {{gear: rope, at: hands}}, {tam}}}
          - {{name: Hild, role: captor}}
        {rota}
        """
    )


def dungeon(seed=1, rota="", extra="", options="{}"):
    return scene(
        f"""
        ruleset: srd35
        options: {options}
        characters:
          - {{name: Ulf, stats: {{escape-artist: 10}}, restraints: {{gear: manacles, at: hands}}, {extra}}}
          - name: Yva
            stats: {{str: 16}}
            restraints: [{{gear: rope, at: hands, dc: 40}}, {{gear: rope, at: feet}}]
          - {{name: Hild, role: captor}}
        {rota}
        """,
        seed,
    )


def test_an_effort_resolves_before_a_watch_that_begins_in_the_same_second():
    def slipping(watch_from):
        return play(barn(f"watches: {{who: Hild, from: {watch_from}}}"), "slip Tam roll=9", "wait 5 min")

    assert log(slipping("60s"))[-3:] == [
        "Tam slips the rope.",
        "Hild comes on watch.",
        "Hild finds Tam loose.",
    ]
    assert (worn(slipping("59s"), "Tam"), timers(slipping("59s"), "Tam")) == (["rope@hands"], {})


def test_in_one_second_timers_end_then_watches_turn_then_events_fire_then_attempts_start():
    night = barn("watches: {who: Hild, for: 1h}\n        events: {when: 1h, note: Owl}", "tries: yes")
    night = play(night, "mark Tam stunned 1h", "wait 2h")
    assert log(night)[-3:] == ["Tam is no longer stunned.", "Hild goes off watch.", "Event: Owl"]
    assert (night.clock, timers(night, "Tam")) == (3600, {"effort": 60})


def test_a_wait_does_not_stop_for_failures_states_or_a_quiet_watch():
    night = play(
        barn("watches: {who: Hild, from: 2h, for: 1h}"),
        "mark Tam groggy 5 min",
        "slip Tam roll=20",
        "wait 9h",
    )
    assert night.clock == 9 * 3600


def test_a_wait_cut_short_can_go_on_and_stops_again_when_a_watch_finds_them_loose():
    night = play(
        barn("watches: {who: Hild, from: 23:00, reach: sight}"), "slip Tam roll=9", "wait until 04:00"
    )
    assert night.clock == 60
    assert play(night, "wait rest").clock == 3 * 3600
    assert play(night, "wait rest", "wait rest").clock == 8 * 3600


@pytest.mark.parametrize(("reach", "found"), [("arm", True), ("sight", False)])
def test_only_a_watch_within_reach_sees_through_a_concealed_escape(reach, found):
    night = barn(f"watches: {{who: Hild, from: 1h, reach: {reach}}}")
    night = play(night, "slip Tam roll=3", "wait 1 min", "wait 2h")
    assert (night.clock == 3600, "concealed" not in states(night, "Tam")) == (found, found)


def test_a_watch_repeats_and_a_watcher_sent_away_is_back_for_the_next_shift():
    night = play(barn("watches: {who: Hild, from: 20:00, to: 01:00, every: day}"), "leave Tam")
    moments = (night, *(play(night, f"wait {hours}h") for hours in (23, 24, 29)))
    assert [shown(moment, "Tam")["guards"] for moment in moments] == [[], [], ["Hild"], []]


def test_a_guard_who_cannot_act_guards_nobody_until_they_come_round():
    night = play(barn(tam="guard: Hild"), "mark Hild unconscious 30s", "wait 10s")
    assert timers(night, "Tam") == {"effort": 50}
    assert timers(play(night, "wait 20s"), "Tam") == {}


def test_an_events_refused_command_is_announced_and_the_rest_run():
    night = play(
        barn("events: {when: 1h, every: 1h, do: [untether Tam, leave Nobody, mark Tam willing]}"),
        "wait 1 day",
    )
    assert [line.split()[0] for line in log(night)] == ["Event:", "Skipped", "Skipped", "Tam"]
    assert play(night, "wait 1 day").clock == 7200


def test_an_event_at_the_very_start_fires_once():
    night = play(barn("events: {when: 0s, note: Thunder}"), "wait 1h", "wait 1h")
    assert (night.clock, log(night)) == (3600, ["Event: Thunder"])


@pytest.mark.parametrize("command", ["guard Tam", "mark Tam stunned", "mark Tam unconscious", "stop Tam"])
def test_an_effort_broken_off_costs_no_roll_and_no_wait(command):
    night = play(barn(), "slip Tam", "wait 59s", command, "wait 1 min")
    assert (worn(night, "Tam"), timers(night, "Tam"), night.characters["tam"].draws) == (
        ["rope@hands"],
        {},
        {},
    )


def test_a_captive_has_one_effort_at_a_time():
    assert "already at work" in refusal(play(dungeon(), "slip Yva"), "burst Yva")


def test_a_guard_breaks_off_an_unbidden_effort_but_not_an_open_one_that_the_gm_began():
    assert timers(play(dungeon(), "wait 1s", "guard Ulf"), "Ulf") == {}
    assert timers(play(dungeon(), "slip Ulf", "wait 1s", "guard Ulf"), "Ulf") == {"effort": 59}


def test_a_quick_attempt_takes_no_time_when_bidden_and_a_round_when_not():
    assert play(dungeon(), "burst Yva roll=20").clock == 0
    assert timers(play(dungeon(), "wait 1s"), "Yva") == {"effort": 5}


@pytest.mark.parametrize(
    "extra", ["states: pinned", "states: grappled", "tries: no", "player: yes", "guard: Hild"]
)
def test_some_start_nothing_unbidden(extra):
    assert timers(play(dungeon(extra=extra), "wait 1s"), "Ulf") == {}


def test_nobody_tries_the_hopeless():
    assert timers(play(dungeon(), "set Ulf escape-artist=9", "wait 1s"), "Ulf") == {}


def test_the_clock_waits_for_the_tables_dice_and_the_same_verb_answers():
    night = play(barn(tam="player: yes"), "slip Tam", "wait 1h", "wait 1h")
    assert (night.clock, timers(night, "Tam")) == (60, {"effort": 0})
    assert "cannot show" in refusal(night, "slip Tam roll=21")
    assert worn(play(night, "guard Tam", "slip Tam total=13"), "Tam") == []


def test_dice_given_at_the_start_are_not_asked_for_again():
    assert play(barn(tam="player: yes"), "slip Tam roll=14", "wait 1h").clock == 3600


def test_an_answer_may_bring_aid_but_not_buy_more_time():
    due = play(dungeon(extra="player: yes"), "remove Yva", "add Zed", "slip Ulf", "wait 1h")
    assert worn(play(due, "slip Ulf roll=18 help=Zed"), "Ulf") == []
    assert "takes longer" in refusal(due, "slip Ulf take=20")
    assert "No taking 10" in refusal(play(due, "guard Ulf"), "slip Ulf take=10")


def test_a_watch_that_finds_a_table_rolled_captive_at_work_stops_the_wait():
    cell = dungeon(rota="watches: {who: Hild, from: 5 min}", extra="player: yes")
    cell = play(cell, "remove Yva", "slip Ulf take=20", "wait 1h")
    assert (cell.clock, timers(cell, "Ulf"), worn(cell, "Ulf")) == (300, {}, ["manacles@hands"])


def test_a_run_of_failures_is_one_line_with_a_count():
    for seed in range(5):
        cell = play(dungeon(seed), "remove Yva", "wait 2 days")
        misses = cell.clock // 60 - 1
        assert [entry.count for entry in cell.log[:-1]] == [misses] * bool(misses)


@pytest.mark.parametrize("rota", ["", "watches: {who: Hild, from: 100s, for: 1 min, every: 27 min}"])
@pytest.mark.parametrize("options", ["{}", "{retry-wait: 50s}"])
def test_leaping_over_a_run_of_failures_equals_playing_each(monkeypatch, rota, options):
    def nights():
        starts = (
            play(dungeon(seed, rota, options=options), "set captives runs=no", "timer Ulf 333s")
            for seed in range(6)
        )
        return [play(start, "wait 500s", "wait 1h", "wait 1h", "wait 1h") for start in starts]

    leaps, skip = [], RetrySkipper._skip
    monkeypatch.setattr(RetrySkipper, "_skip", staticmethod(lambda *args: leaps.append(skip(*args))))
    leapt = nights()
    monkeypatch.setattr(RetrySkipper, "skip", lambda *_: None)
    assert leaps
    assert leapt == nights()
