"""Someone is gone, and the players must learn neither too much of that nor of anything else by it."""

import pytest

from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from core.views.report import players_json
from tests.rules import log
from tests.scenes import play, scene, sit_out

JAIL = scene(
    """
    ruleset: srd52
    cells: [{name: Cellar}]
    characters:
      - {name: Spy, cell: Cellar, tries: no, hides: thieves-tools}
      - {name: Gob, cell: Cellar, tries: no}
      - {name: Vex, tries: no, restraints: {gear: rope, at: hands}}
      - {name: Brakka, role: captor, player: yes}
    """
)
PICK, SLIP = "pick Spy at=door quietly total=30", "slip Vex quietly total=30"


def seen_gone(encounter):
    return [who["name"] for who in players_json(encounter)["characters"] if "gone" in who["states"]]


@pytest.mark.parametrize(("escape", "name"), [(SLIP, "Vex"), (PICK, "Spy"), (PICK, "Gob")])
def test_one_who_steals_away_for_a_time_shows_no_timer_and_no_return(escape, name):
    stayed = play(JAIL, escape)
    away = play(stayed, f"mark {name} gone 2h")
    assert players_json(away) == players_json(stayed)
    back = sit_out(away, "3h")
    assert log(back)[-1] == f"{name} is back."
    assert players_json(back) == players_json(sit_out(stayed, "3h"))


def test_a_timed_state_runs_its_course_on_one_who_is_not_missed():
    stayed = play(JAIL, "mark Vex poisoned 1h", "mark Vex label=Feverish for=1h", "timer Vex 5h", SLIP)
    fled = play(stayed, "mark Vex gone")
    assert [timer.kind for timer in fled.characters["vex"].timers] == ["poisoned"]
    assert players_json(fled) == players_json(stayed)
    assert players_json(sit_out(fled, "2h")) == players_json(sit_out(stayed, "2h"))


def test_one_who_is_openly_gone_for_a_time_returns_in_the_open():
    away = play(JAIL, "mark Gob gone 2h")
    assert seen_gone(away) == ["Gob"]
    assert players_json(sit_out(away, "2h"))["log"][-1]["text"] == "Gob is back."


@pytest.mark.parametrize(
    "before",
    [("mark Gob gone",), (PICK, "mark Gob gone", "reveal Gob", "shut Cellar")],
    ids=["taken", "fled"],
)
def test_a_door_opened_in_secret_does_not_bring_back_one_who_is_known_to_be_gone(before):
    shut = play(JAIL, *before)
    opened = play(shut, PICK)
    assert opened.cells["cellar"].feigned and seen_gone(opened) == ["Gob"]
    assert players_json(opened) == players_json(shut)


def test_one_who_leaves_by_anothers_secret_door_is_not_missed_until_it_is_shown():
    fled = read_encounter(write_encounter(play(JAIL, PICK, "mark Gob gone")))
    assert seen_gone(fled) == [] and seen_gone(play(fled, "reveal Gob")) == ["Gob"]
