"""What breaks off an effort, what does not, and where it stands among other timers."""

from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from tests.rules import log, timers, worn
from tests.scenes import play, scene


def barn(rota=""):
    return scene(
        f"""
        ruleset: legends
        characters:
          - {{name: Hild, role: captor}}
          - {{name: Tam, tries: no, stats: {{dex: 13}}, restraints: {{gear: rope, at: hands}}}}
        {rota}
        """
    )


def dungeon(tries, seed=1):
    return scene(
        f"""
        ruleset: srd35
        characters:
          - name: Ulf
            tries: {tries}
            stats: {{escape-artist: 10}}
            restraints: {{gear: manacles, at: hands}}
          - {{name: Zed, role: other}}
        """,
        seed,
    )


def test_an_effort_resolves_before_a_state_that_ends_in_the_same_second():
    night = play(barn(), "mark Hild stunned 1 min", "slip Tam roll=9", "wait 1 min")
    assert log(night)[-2:] == ["Tam slips the rope.", "Hild is no longer stunned."]


def test_a_watcher_who_comes_round_breaks_off_an_effort():
    night = play(barn("watches: {who: Hild}"), "mark Hild unconscious 30s", "slip Tam roll=9")
    assert timers(night, "Tam") == {"effort": 60}
    night = play(night, "wait 5 min")
    assert (worn(night, "Tam"), timers(night, "Tam")) == (["rope@hands"], {})


def test_an_effort_breaks_off_when_its_helper_is_knocked_out():
    cell = play(dungeon("no"), "slip Ulf help=Zed", "wait 10s", "mark Zed unconscious")
    assert (timers(cell, "Ulf"), log(cell)[-1]) == ({}, "Ulf breaks off the attempt.")


def test_an_objection_that_the_gm_overruled_does_not_break_off_the_effort():
    night = play(barn(), "guard Tam", "slip Tam roll=9 force", "wait 1 min")
    assert worn(night, "Tam") == []


def test_an_objection_stays_overruled_after_a_save_and_load():
    begun = play(barn(), "guard Tam", "slip Tam roll=9 force")
    night = play(read_encounter(write_encounter(begun)), "mark Hild willing", "wait 1 min")
    assert worn(night, "Tam") == []


def test_a_wait_that_stops_for_a_timer_has_skipped_no_failure_beyond_it():
    starts = [play(dungeon("yes", seed), "set Ulf runs=no", "timer Zed 630s") for seed in range(8)]
    stopped = [play(start, "wait 1 day") for start in starts]
    still_trying = [cell for cell in stopped if worn(cell, "Ulf")]
    assert still_trying
    for cell in still_trying:
        assert (cell.clock, timers(cell, "Ulf")) == (630, {"effort": 30})
