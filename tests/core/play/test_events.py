"""A prepared event keeps to the characters that it was written for."""

import pytest

from core.forecast.forecaster import Forecaster
from core.model.times import HOUR
from tests.rules import log, worn
from tests.scenes import play, scene


def camp(*commands):
    return scene(
        f"""
        ruleset: srd51
        characters:
          - &tied {{name: Bandit, tries: no, stats: {{str: 1}}, restraints: {{gear: rope, at: hands}}}}
          - {{<<: *tied, name: Bandit Chief}}
          - {{<<: *tied, name: Nell}}
          - {{name: Mara Voss, role: captor}}
        events: {{when: 1h, do: {list(commands)}}}
        """
    )


@pytest.mark.parametrize(
    ("command", "rename", "followed"),
    [
        ("release Bandit", "Bandit name=Odo", "release Odo"),
        ("release bandit,Nell at=hands", "Bandit name=Old Odo", 'release "Old Odo",Nell at=hands'),
        ("release Bandit Chief hands", "Bandit Chief name=Gorm", "release Gorm hands"),
        ("release Bandit Chief", "Bandit name=Odo", "release Bandit Chief"),
        ("guard Nell by Mara", "Mara name=Ida", "guard Nell by Ida"),
        ("burst Nell help=Mara,Bandit", "Mara name=Ida", "burst Nell help=Ida,Bandit"),
        ("tether Nell to=Bandit", "Bandit name=Odo", "tether Nell to=Odo"),
        ("release bandit*", "Bandit name=Bandit Boy", "release bandit*"),
        ("note Nell Bandit snores", "Bandit name=Odo", "note Nell Bandit snores"),
        ("release Bandit by=Latecomer", "Bandit name=Odo", "release Odo by=Latecomer"),
    ],
)
def test_its_commands_follow_a_rename(command, rename, followed):
    assert play(camp(command), f"set {rename}").events[0].do == (followed,)


def test_a_command_for_someone_removed_falls_on_nobody_else():
    after = play(camp("release Bandit", "release Bandit,Nell"), "remove Bandit", "wait 2h")
    assert (worn(after, "Bandit Chief"), worn(after, "Nell")) == (["rope@hands"], [])
    assert 'Skipped "release Bandit": Bandit is no longer in the encounter.' in log(after)


def test_a_prefix_does_not_pass_to_a_newcomer():
    after = play(camp("release Ne"), "remove Nell", "add Ned tries=no", "bind Ned rope hands", "wait 2h")
    assert worn(after, "Ned") == ["rope@hands"]


@pytest.mark.parametrize(
    ("first", "free"), [("set Bandit name=Odo", [1, 0, 0]), ("remove Bandit", [0, 0, 0])]
)
def test_the_forecast_follows_an_events_own_rename_or_removal_as_play_does(first, free):
    night = play(camp(first, "release Bandit"), "set all helps=no runs=no tries=yes dex=1 acrobatics=-9")
    assert [outlook.curve.free for outlook in Forecaster().forecast(night, 2 * HOUR).outlooks] == free
    assert worn(play(night, "wait 2h"), "Bandit Chief") == ["rope@hands"]
