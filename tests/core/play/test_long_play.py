"""Long waits under a rota, and encounters that grow towards the limits of a file."""

import pytest
from msgspec.structs import replace

from core.model.encounter import Entry
from core.model.errors import Refusal
from core.model.times import DAY
from core.play import limits
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from tests.rules import log, refusal
from tests.scenes import play, scene

PATROL = "{who: Mara, from: 0h, for: 1 min, every: 5 min}"


def prison(game="action", bond="{gear: rope, at: hands, dc: 70}", watches=PATROL, more="", seed=1):
    return scene(
        f"""
        ruleset: {game}
        characters:
          - {{name: Vex, stats: {{{"dex: 1" if game == "legends" else ""}}}, restraints: {bond}}}
          - {{name: Odo, restraints: {bond}}}
          - {{name: Mara, role: captor}}
        watches: [{watches}]
        {more}
        """,
        seed,
    )


def test_a_month_under_an_hourly_round_takes_few_lines_and_can_be_saved():
    held = prison(watches="{who: Mara, from: 0h, for: 5 min, every: 1h}")
    month = play(held, "set captives runs=no", "wait 30 days")
    assert month.clock == 30 * DAY and len(month.log) <= 3
    assert read_encounter(write_encounter(month)) == month


@pytest.fixture
def small_files(monkeypatch):
    for module in ("core.play.limits", "core.schema.nodes"):
        monkeypatch.setattr(f"{module}.MOST_NODES", 5_000)
        monkeypatch.setattr(f"{module}.MOST_BYTES", 100_000)
    monkeypatch.setattr(limits, "_SURELY_SMALL", 2_500)


@pytest.mark.parametrize(
    "command",
    [
        "add Thug count=40 reflexes=3 body=4",
        "bind captives rope hands",
        "mark captives stunned 1 min",
        "timer captives 1h label=Thirst",
        f"note {'😀' * 900}",
        f"add Thug count=3 notes={'long ' * 900}",
    ],
    ids=lambda command: command[:12],
)
def test_whatever_is_done_over_and_over_the_encounter_can_be_saved(command, small_files):
    encounter = play(prison(), "add Thug count=30")
    for _ in range(45):
        try:
            encounter = play(encounter, command)
        except Refusal as refused:
            assert "too large to save" in str(refused)
            break
        last = encounter
    assert read_encounter(write_encounter(last)) == last
    assert len(write_encounter(last).encode()) > 15_000


def test_a_full_log_gives_up_its_older_half_and_says_so(small_files):
    full = replace(prison(), log=tuple(Entry(at=0, text=f"Line {n}") for n in range(1000)))
    lines = log(play(full, "note Last"))
    assert lines[0].startswith("The log is full") and lines[-2:] == ["Line 999", "Last"]
    assert 400 < len(lines) < 600


def test_the_clock_stops_short_of_what_a_file_can_hold():
    late = play(replace(prison(watches=""), clock=997 * 365 * DAY), "remove captives", "wait 365 days")
    assert "1,000 years" in refusal(late, "wait 1h")
    late = play(late, "timer Mara 365 days")
    assert read_encounter(write_encounter(late)) == late
