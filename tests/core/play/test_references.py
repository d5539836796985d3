"""A key holder or a helper stays the same person through a paste, and drops out when removed."""

import pytest

from core.model.errors import Refusal
from core.play.edits import AddCharacters
from core.play.engine import apply
from core.rules.changes.draft import Draft
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from tests.rules import timers, worn
from tests.scenes import play, scene, shown

CELL = scene(
    """
    ruleset: srd35
    characters:
      - name: Kell
        tries: no
        stats: {escape-artist: 10}
        restraints: {gear: manacles, at: hands, by: Mara, key: Zed}
      - {name: Zed, role: other}
      - {name: Mara, role: captor}
    """
)
AIDED = "slip Kell roll=18 help=Zed"  # DC 30, so it takes the helper's +2


def pasted_beside_another_zed(source):
    there = scene("ruleset: srd35\ncharacters: {name: Zed, role: other, states: unconscious}")
    return apply(there, AddCharacters(source=source)).encounter


def test_a_pasted_key_stays_with_its_holder_and_not_their_namesake():
    assert shown(pasted_beside_another_zed(CELL), "Kell")["restraints"][0]["key"] == "Zed 2"


def test_a_pasted_effort_keeps_its_helper_and_not_their_namesake():
    there = pasted_beside_another_zed(play(CELL, AIDED))
    assert worn(play(there, "wait 1 min"), "Kell") == []


def test_an_effort_goes_on_unaided_when_its_helper_is_removed():
    alone = play(CELL, AIDED, "remove Zed")
    assert timers(alone, "Kell") == {"effort": 60}
    assert worn(play(alone, "wait 1 min"), "Kell") == ["manacles@hands"]


@pytest.mark.parametrize("absence", ["gone", "gone 2h", "dead"])
def test_the_cell_of_one_who_is_absent_can_be_removed(absence):
    left = play(CELL, "cell Pit holds=Kell force", f"mark Kell {absence}", "cell Pit remove")
    assert left.characters["kell"].cell is None
    assert read_encounter(write_encounter(left)) == left


def test_a_change_that_would_leave_a_reference_dangling_is_refused_whole(monkeypatch):
    jailed = play(CELL, "cell Pit holds=Kell force")
    monkeypatch.setattr(Draft, "change", lambda *_, **__: None)  # so the verb forgets to let Kell out
    monkeypatch.setattr("core.play.waiting.clock.settle", lambda *_, **__: None)
    with pytest.raises(Refusal, match="Kell"):
        play(jailed, "cell Pit remove")
