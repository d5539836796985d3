"""A thief with the keys goes from one cell to the next: who learns of which door, and what is taken back."""

from core.play.engine import apply
from core.views.offers.cards import loose_ends
from core.views.paper.captive_rows import captive_row
from core.views.public import public_view
from core.views.scene import occupant_view
from tests.scenes import play, scene

GAOL = """
ruleset: srd52
cells: [{name: East}, {name: West}]
characters:
  - {name: Wren, player: yes, tries: no, cell: West, restraints: {gear: manacles, at: hands}}
  - {name: Borin, player: yes, tries: no, cell: West}
  - {name: Snitch, cell: East, runs: no, stats: {stealth: 30}, restraints: {gear: manacles, at: hands}}
  - {name: Mott, role: captor}
  - {name: Pike, role: captor}
watches:
  - {who: Mott, from: 1 h, for: 5 min}
  - {who: Pike, from: 0 s, over: [West], reach: sight}
"""
STEAL = "steal Mott item=key by=Snitch result=success force"


FREE_WREN = "release Wren at=hands by=Snitch quietly"


def at_wrens_side(*commands):
    """Snitch has unlocked himself and both doors, in secret."""
    unlock = ("Snitch at=hands", "Snitch at=door", "Wren at=door")
    steps = (f"release {lock} by=Snitch quietly" for lock in unlock)
    gaol = play(scene(GAOL), STEAL, "set Snitch tries=no", *commands, *steps)
    assert all(cell.open and cell.unnoticed for cell in gaol.cells.values())
    return gaol


def caught_there(*commands):
    return play(at_wrens_side(*commands), f"{FREE_WREN} stealth=1")


def known_doors(encounter):
    return [cell.name for cell in encounter.cells.values() if cell.open and not cell.unnoticed]


def test_securing_one_who_is_caught_in_another_cell_shuts_both_doors():
    assert not any(cell.open for cell in play(caught_there(), "answer choice=1").cells.values())


def test_a_freed_player_knows_that_the_door_is_open_and_the_captors_do_not():
    freed = play(at_wrens_side(), FREE_WREN)
    assert [cell.status for cell in public_view(freed).cells] == ["Open", "Open"]
    assert public_view(freed).log[-1].text.startswith("Snitch frees Wren")
    assert not freed.characters["snitch"].feigned
    assert known_doors(freed) == []
    assert occupant_view(freed, freed.characters["wren"]).badge.text == "Loose"


def test_one_who_is_freed_while_unconscious_learns_nothing():
    freed = play(at_wrens_side("mark Wren,Borin unconscious"), FREE_WREN)
    assert not freed.characters["wren"].bound and freed.cells["west"].feigned


def test_the_players_clock_shows_when_a_hidden_rescuer_freed_them():
    freed = play(at_wrens_side("set Snitch hidden=yes"), "leave Wren", "set Snitch tries=yes", "wait 1 min")
    assert public_view(freed).clock == freed.clock == 6


def test_a_retaken_thief_loses_every_key():
    found = play(at_wrens_side(), FREE_WREN, "wait 2 h", "answer choice=2")
    for key in ("snitch", "wren"):
        found = apply(found, next(loose_ends(found, [key])).action).encounter
    locks = [found.cells["east"].door, *(found.characters[key].restraints[0] for key in ("snitch", "wren"))]
    assert {lock.key_holder for lock in locks} == {"mott"}


def test_a_thief_who_is_found_with_a_bond_off_can_have_the_keys_taken():
    found = play(scene(GAOL), STEAL, "wait 6 s", "guard Snitch by=Mott", "answer choice=1")
    assert found.cells["east"].door.key_holder == "mott"


def test_an_open_door_gives_away_the_loose_behind_it_and_not_the_bound():
    found = play(at_wrens_side(), "set Snitch tries=no", "wait 2 h")
    assert "caught" in found.characters["borin"].states
    assert "caught" not in found.characters["wren"].states


def test_the_gms_page_has_no_pick_at_the_door_for_one_with_no_tools():
    busy = play(scene(GAOL), STEAL, "wait 1 min")
    verbs = [way.verb for way in captive_row(busy, busy.characters["snitch"]).ways]
    assert "Burst" in verbs and "Pick" not in verbs
