"""The players learn how long a state lasts only on their own characters."""

import pytest

from core.views.paper.handouts import players_sheet
from core.views.report import players_json
from tests.scenes import play, scene

CAMP = scene("""
    ruleset: srd52
    characters: [{name: Pip, player: yes}, {name: Gob}, {name: Nessa, role: captor}]
    """)


@pytest.mark.parametrize("name", ["Gob", "Nessa"])
@pytest.mark.parametrize("state", ["unconscious", "gone", "label=Branded public=yes", "grappled by=Pip"])
def test_two_lengths_look_alike_on_anyone_else(name, state):
    brief, long = (play(CAMP, f"mark {name} {state} for={length}", "wait 1min") for length in ("1h", "2h"))
    assert players_json(brief) == players_json(long)
    assert players_sheet(brief) == players_sheet(long)
    assert "for 1 h" in brief.log[-1].text


def test_a_knockout_does_not_tell_when_they_will_wake():
    told = players_json(play(CAMP, "knock-out Gob"))
    assert (told["log"][-1]["text"], told["characters"][1]["timers"]) == ("Gob is knocked out.", [])


def test_marking_them_again_does_not_tell_that_it_lasts_longer():
    told = players_json(play(CAMP, "mark Nessa unconscious for=2h", "mark Nessa unconscious for=1h"))
    assert {line["text"] for line in told["log"]} == {"Nessa is unconscious."}


def test_a_player_knows_how_long_it_is_for_their_own_character():
    told = players_json(play(CAMP, "mark Pip poisoned for=1h"))
    assert told["log"][-1]["text"] == "Pip is poisoned for 1 h."
    assert [timer["left"] for timer in told["characters"][0]["timers"]] == [3600]
