"""Facts that a printed page must have, and some that it must not."""

from core.views.paper.captive_rows import captive_row
from core.views.paper.handouts import players_sheet
from core.views.paper.overview import overview_of
from tests.scenes import play, scene

MARCH = scene("""
    ruleset: legends
    cells: {name: The wagon}
    characters:
      - {name: Wren, player: yes, cell: The wagon, hides: lockpick, restraints: {gear: shackles, at: hands}}
      - {name: Odo, cell: The wagon, restraints: {gear: shackles, at: hands}}
      - {name: Nix, restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]}
      - {name: Hask, role: captor, player: yes}
    """)
MINE = scene("""
    ruleset: srd52
    characters:
      - {name: Mage, traits: caster, restraints: {gear: rope, at: hands}}
      - {name: Fenwick, stats: {exhaustion: 3}, restraints: {gear: rope, at: hands}}
    """)


def row(encounter, key):
    return captive_row(encounter, encounter.characters[key])


def test_what_a_caster_has_left_is_in_their_row_and_nowhere_else():
    assert "an cast with voice only" in row(MINE, "mage").remarks
    assert "with voice" not in str(overview_of(MINE).sections)


def test_a_length_is_said_to_be_of_each_of_several_ropes():
    assert row(MARCH, "nix").bonds[0].endswith(" ft each")
    assert row(play(MARCH, "release Nix at=feet"), "nix").bonds[0].endswith(" ft")


def test_whoever_has_a_pick_has_the_door_in_their_row_before_their_hands_are_free():
    def doors(key):
        return [(way.verb, way.barred) for way in row(MARCH, key).ways if "door" in way.places]

    assert (doors("wren"), doors("odo")) == ([("Pick", True)], [])


def test_the_dead_have_no_penalties():
    assert players_sheet(MINE).cards[1].effects
    assert not players_sheet(play(MINE, "set Fenwick exhaustion=6")).cards[1].effects


def test_a_captor_has_every_captive_on_their_card_and_a_captive_their_fellows():
    wren, hask = (dict(card.lists) for card in players_sheet(MARCH).personal)
    assert wren["Held with you"] == "Odo: 1st degree · hands" and "Held with you" not in hask
    assert hask["The captives"].splitlines() == [
        "Wren: 1st degree · hands · in The wagon",
        "Odo: 1st degree · hands · in The wagon",
        "Nix: 2nd degree",
    ]
