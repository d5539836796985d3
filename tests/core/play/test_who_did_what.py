"""The log says who did what, keeps from the players how, and calls only rulings rulings."""

import pytest

from core.model.errors import Refusal
from core.views.log.lines import log_line
from core.views.public import public_view
from tests.scenes import play, scene


def last(encounter):
    return log_line(encounter, encounter.log[-1])


def camp(game="srd52", watch=""):
    return scene(
        f"""
        ruleset: {game}
        characters:
          - {{name: Mott, role: captor}}
          - {{name: Aria, player: yes, hides: thieves-tools}}
          - {{name: Borin, tries: no, restraints: {{gear: manacles, at: hands}}}}
          - {{name: Pia, player: yes, restraints: [{{gear: rope, at: hands}}, {{gear: rope, at: feet}}]}}
        watches: [{watch}]
        """
    )


def test_the_gm_reads_who_picked_the_lock_and_the_players_only_who_is_free():
    free = play(camp(), "pick Borin by=Aria total=30")
    assert last(free).text == "Aria picks Borin's manacles."
    assert public_view(free).log[-1].text == "Aria frees Borin from the manacles."


def test_the_place_is_named_where_the_gear_is_worn_twice():
    assert last(play(camp(), "slip Pia at=feet total=30")).text == "Pia slips the rope on their feet."


@pytest.mark.parametrize(
    ("given", "ruling"),
    [("roll=3", False), ("total=3", False), ("app", False), ("roll=3 bonus=2", True), ("failure", True)],
)
def test_only_what_the_gm_rules_is_a_ruling(given, ruling):
    assert ("ruling" in last(play(camp(), f"slip Pia {given}")).detail) is ruling


def test_a_roll_that_is_entered_when_the_work_is_done_is_no_ruling():
    assert "ruling" not in last(play(camp("srd35"), "slip Pia", "wait 1 min", "slip Pia total=3")).detail


@pytest.mark.parametrize("attempt", ["slip Pia total=30", "slip Pia total=1", "release Pia at=feet by=Aria"])
def test_a_called_total_to_keep_quiet_is_logged(attempt):
    detail = last(play(camp(watch="{who: Mott, reach: sight}"), f"{attempt} quietly stealth=17")).detail
    assert "Keeping quiet" in detail and "total 17" in detail and "ruling" not in detail


JAIL = """
ruleset: srd35
cells: [{name: North, door: iron-door, key: Mara}]
characters: [{name: Wren, cell: North, tries: no}, {name: Mara, role: captor}]
watches: {who: Mara, from: 1h, for: 1h, reach: sight}
"""


def test_a_jailer_can_be_robbed_only_on_their_round_unless_the_gm_rules_otherwise():
    theft = "steal Mara item=key by=Wren total=30"
    with pytest.raises(Refusal, match="Mara is not on watch at North now"):
        play(scene(JAIL), theft)
    assert "ruling" in last(play(scene(JAIL), f"{theft} force")).detail
    for arrival in ("wait 1h", "guard Wren by=Mara"):
        assert last(play(scene(JAIL), arrival, theft)).text == "Wren lifts a key from Mara."
