"""What is remembered of a captive's next attempt follows all that it rests on."""

import pytest
from msgspec.structs import replace

from core.commands.grammar import parse_command
from core.model.restraints import Gear
from core.play.edits import SetGear
from core.play.history import History
from core.views.timers import agenda
from tests.scenes import scene

CELL = """
    ruleset: srd35
    characters:
      - {name: Vex, runs: no, stats: {escape-artist: 12}, restraints: {gear: rope, at: hands, by: Mara}}
      - {name: Mara, role: captive, tries: no, restraints: {gear: manacles, at: feet}}
"""


def listed(history):
    """The chance and time of each attempt in the timer list, using what the history remembers."""
    return [(due.subject.odds, due.subject.takes) for due in agenda(history.present, history.intentions)]


def run(history, *commands):
    for command in commands:
        history.do(parse_command(history.present, command))


def test_the_timer_list_follows_the_stats_of_a_binder_who_is_bound():
    history = History(scene(CELL))
    assert listed(history) == [(1, 60)]
    run(history, "set Mara use-rope=10")
    assert listed(history) == [(pytest.approx(0.15), 60)]


def test_one_with_nothing_to_try_tries_again_once_the_knot_is_within_their_skill():
    history = History(scene(CELL))
    run(history, "set Mara use-rope=30", "wait 1h", "set Mara use-rope=0", "wait 1h")
    assert not history.present.characters["vex"].bound


def test_the_timer_list_follows_a_house_rule_and_new_gear():
    history = History(scene(CELL))
    run(history, "set Vex str=40 escape-artist=-20")
    assert listed(history) == [(1, 6)]
    run(history, "option burst-time=1 min")
    assert listed(history) == [(1, 60)]
    vine = Gear(id="vine", name="Vine", places=("hands",), targets={"burst": 31})
    history.do(SetGear(gear=vine))
    run(history, "bind Vex vine by=nobody force", "release Vex rope by=nobody")
    assert listed(history) == [(pytest.approx(0.25), 60)]
    history.do(SetGear(gear=replace(vine, targets={"burst": 35})))
    assert listed(history) == [(pytest.approx(0.05), 60)]
