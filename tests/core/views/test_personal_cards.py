"""What a character holds and did openly is on their own card, and nobody else's secret is."""

import pytest
from msgspec.structs import replace

from core.rules.equipment.gear import catalog
from core.rules.ruleset import SHIPPED, rules_of
from core.views.paper.handouts import players_sheet
from core.views.paper.overview import overview_of
from core.views.paper.sheets import gm_sheet
from tests.gaols import gaol
from tests.own_games import OWN_GAMES
from tests.scenes import play, scene

MINE = """
ruleset: srd35
starts: 20:00
cells: [{name: Store, key: Pike}, {name: Cage, door: bars, key: Pike}]
characters:
  - {name: Isolde, player: yes, cell: Store, hides: lockpick, stats: {open-lock: 11, sleight-of-hand: 9}}
  - {name: Brannoc, player: yes, cell: Store}
  - {name: Fenn, tries: no, cell: Store, restraints: {gear: rope, at: hands}}
  - {name: Tam, tries: no, cell: Store, restraints: {gear: manacles, at: hands, key: Pike}}
  - {name: Miner, tries: no, cell: Cage}
  - {name: Pike, role: captor}
"""
THEFT = ("steal Pike key by=Isolde success", "release Isolde at=door by=Isolde")


def test_a_thief_is_told_of_her_keys_her_open_door_and_what_she_can_simply_do():
    isolde, brannoc = players_sheet(play(scene(MINE), *THEFT)).personal
    lists = dict(isolde.lists)
    assert "You have the keys for Store, Cage and Tam." in isolde.secrets
    assert lists["Your cell"] == "Store: strong door, open"
    assert lists["With no roll, you can"].splitlines() == [
        "Untie Fenn's rope",
        "Unlock Tam's manacles",
        "Unlock the bars of Cage",
    ]
    assert not isolde.options
    assert "keys" not in brannoc.secrets
    assert "Unlock" not in repr(brannoc)


@pytest.mark.parametrize("game", [*SHIPPED, *OWN_GAMES])
def test_a_card_is_the_same_however_sharp_the_sentry_and_however_hard_the_bonds(game):
    def card(stat, harder):
        held = scene(f"""
            ruleset: {game}
            cells: [{{name: Store}}]
            characters:
              - {{name: Ada, player: yes, cell: Store, restraints: {{gear: rope, at: feet, by: Pike}}}}
              - {{name: Fenn, cell: Store, restraints: {{gear: rope, at: hands, by: Pike}}}}
              - {{name: Pike, role: captor}}
            watches: {{who: Pike, reach: sight}}
            """)
        rules, (ada, fenn, pike) = rules_of(held), held.characters.values()
        gear = {
            key: replace(each, targets={verb: figure + harder for verb, figure in each.targets.items()})
            for key, each in catalog(held).items()
        }
        ada = replace(ada, hides=tuple(rules.items))
        pike = replace(pike, stats=dict.fromkeys(rules.stats, stat))
        return players_sheet(replace(held, gear=gear, characters={who.id: who for who in (ada, fenn, pike)}))

    easy, hard = card(4, 0), card(8, 2)
    assert easy.personal[0].options
    assert easy == hard


def test_the_key_to_her_own_door_is_among_her_ways_out():
    card = players_sheet(play(scene(MINE), THEFT[0])).personal[0]
    assert "Unlock the strong door" in [option.title for option in card.options]


def test_a_card_has_the_skills_for_keeping_quiet_and_for_stealing():
    facts = str(players_sheet(scene(MINE)).personal[0].facts)
    assert "Move Silently 0*  Sleight of Hand 9" in facts


def test_her_keys_do_not_tell_her_who_has_slipped_a_bond_unseen():
    held = play(scene(MINE), "confine Tam cell=Cage")
    slipped = play(held, "slip Tam quietly success now")
    assert slipped.characters["tam"].feigned
    assert players_sheet(play(slipped, *THEFT)) == players_sheet(play(held, *THEFT))


def test_the_gms_page_tells_the_loose_from_the_unbound():
    store, cage = overview_of(play(scene(MINE), *THEFT)).cells
    assert (store.rows[0].bonds, cage.rows[0].bonds) == (("Loose, in secret",), ("Unbound",))


def test_the_watch_of_a_dead_captor_is_nobodys():
    night = play(scene(MINE + "watches: {who: Pike, from: 22:00, to: 02:00}"), "mark Pike dead")
    rota = next(section for section in overview_of(night).sections if section.title == "Rota")
    assert rota.items == (("Nobody", "day 1 22:00 to 02:00, as Pike is dead"),)


def test_what_needs_no_roll_comes_first():
    assert players_sheet(gaol("action", 2)).personal[0].options[0].title == "Unlock the manacles"


def test_a_large_card_does_not_list_the_parts_of_a_capture_twice():
    card = gm_sheet(gaol("nonlethal", 2)).cards[0]
    assert dict(card.lists)["Capture"] == "Control, Means"
    assert "Control" not in [line.text for line in card.effects]


def test_the_gms_page_has_both_sides_of_keeping_quiet_and_says_once_what_is_assumed():
    page = overview_of(
        scene("""
        ruleset: srd52
        cells: {name: Pantry}
        characters:
          - {name: Spy, cell: Pantry, stats: {stealth: 6}}
          - {name: Ogre, cell: Pantry, stats: {dex: 8}}
          - {name: Pip, role: captor, stats: {wis: 12}}
        watches: {who: Pip, from: 22:00, to: 02:00, reach: sight}
        """)
    )
    sections = {section.title: section.items for section in page.sections}
    assert sections["Quietly"] == (("Spy", "Stealth +6"), ("Ogre", "Stealth −1"))
    assert sections["Captors"] == (("Pip", "notices Stealth under 11"),)
    assert sections["Note"] == (("", "A door's DCs are assumed"),)
    assert not any("assumed" in way.terms for row in page.cells[0].rows for way in row.ways)


def test_a_bar_is_printed_whole_for_a_name_with_a_full_stop_and_without_the_gms_advice():
    held = scene(
        """
        ruleset: srd35
        characters:
          - name: Dr. Vex
            player: yes
            hides: lockpick
            stats: {open-lock: 8}
            restraints: {gear: manacles, at: hands, style: tight}
        """
    )
    (bar,) = (option.barred for option in players_sheet(held).personal[0].options if option.barred)
    assert "own wrists" in bar and "Overrule" not in bar
