"""The records of the Scene tab."""

import pytest

from core.play.engine import apply
from core.storage.examples import examples
from core.views.cells import cell_view, door_offers, door_workers
from core.views.scene import (
    NO_CELL,
    confiscated_from,
    duties,
    duty_view,
    occupant_view,
    whereabouts,
)
from tests.scenes import play, scene

GAOL = """
    ruleset: srd35
    starts: 01:00
    cells: [{name: North, door: iron-door, lock: good, key: Mott}, {name: South}]
    characters:
      - {name: Wren, cell: North, stats: {open-lock: 14}, hides: [lockpick], carries: [a ring, a map]}
      - {name: Ox, cell: North, stats: {str: 30}}
      - {name: Ash, traits: [monk], restraints: [{gear: manacles, at: hands, style: bar}]}
      - {name: Maelis, restraints: [{gear: manacles, at: hands, position: back}, {gear: gag}]}
      - {name: Mott, role: captor}
      - {name: Voss, role: captor}
    watches:
      - {who: Mott, from: 02:00, for: 5 min}
      - {who: Voss, to: 04:00, over: [South], reach: sight}
"""


def occupant(encounter, key):
    return occupant_view(encounter, encounter.characters[key])


def on_watch(encounter):
    views = (duty_view(encounter, encounter.characters[key], duty) for key, duty in duties(encounter).items())
    return [(view.name, view.on_duty, view.over, view.how) for view in views]


def ways(encounter, chosen=""):
    offers = door_offers(encounter, encounter.cells["north"], chosen)
    return [(offer.title, offer.place, offer.allowed) for offer in offers]


def test_everyone_is_in_a_box_or_in_the_watch():
    assert whereabouts(scene(GAOL)) == {"north": ["wren", "ox"], "south": [], NO_CELL: ["ash", "maelis"]}
    locked_up = play(scene(GAOL), "confine mott cell=South")
    assert whereabouts(locked_up)["south"] == ["mott"]
    assert list(duties(locked_up)) == ["voss"]


def test_penalties_and_the_gravest_limits_come_first():
    ash, maelis = (occupant(scene(GAOL), key) for key in ("ash", "maelis"))
    assert "Attack −6" in ash.penalties and "Unarmed attack" not in ash.penalties
    assert "Attack −10" in maelis.penalties and "Unarmed attack −10" in maelis.penalties
    assert maelis.cannot.startswith("Cannot use hands, speak")


def test_the_states_that_a_bond_brings_are_penalties():
    encounter = scene("ruleset: srd52\ncharacters: [{name: Aria, restraints: [{gear: manacles, at: hands}]}]")
    assert occupant(encounter, "aria").penalties == "Attacks with disadvantage"


def test_the_caught_the_loose_and_the_unseen_are_told_apart():
    encounter = scene(GAOL)
    assert occupant(encounter, "ox").badge.text == ""
    assert occupant(play(encounter, "release ox at=door"), "ox").badge.text == "Loose"
    caught = occupant(play(encounter, "mark ash state=caught"), "ash")
    assert (caught.badge.text, caught.bonds) == ("Caught", "Manacles on hands")
    assert (
        occupant(play(encounter, "burst ox at=door quietly success now force"), "ox").badge.text
        == "Loose, in secret"
    )


def test_those_on_watch_come_first_and_say_over_what():
    assert on_watch(scene(GAOL)) == [
        ("Voss", True, "Over South", "In sight, until 04:00"),
        ("Mott", False, "Next watch at 02:00", "Over every captive"),
    ]
    assert on_watch(play(scene(GAOL), "guard ash by=mott", "mark voss state=unconscious")) == [
        ("Voss", False, "Over South", "In no state to guard"),
        ("Mott", True, "Over Ash", "Posted within reach"),
    ]


def test_confiscated_gear_says_whose_it_is_and_where():
    encounter = play(scene(GAOL), 'confiscate wren to="the chest"')
    haul = confiscated_from(encounter.characters["wren"])
    assert (haul.name, haul.things, haul.kept) == ("Wren", "a ring, a map", "Kept in the chest")


def test_each_way_through_a_door_goes_to_whoever_does_it_best():
    assert ways(scene(GAOL)) == [
        ("Unlock", "Mott", True),
        ("Pick", "Wren", True),
        ("Burst", "Ox", True),
        ("Strike", "Wren", True),
    ]
    assert ways(scene(GAOL), "ox")[:2] == [("Unlock", "Ox", False), ("Pick", "", False)]


def test_an_open_or_empty_cell_has_no_ways():
    encounter = play(scene(GAOL), "release ox at=door")
    assert [door_offers(encounter, cell) for cell in encounter.cells.values()] == [[], []]


def test_the_players_are_not_told_of_the_lock_or_the_key():
    encounter = scene(GAOL)
    mine, theirs = (cell_view(encounter, encounter.cells["north"], public=public) for public in (False, True))
    assert (mine.lock, mine.key) == ("good lock", "Mott has the key")
    assert (theirs.lock, theirs.key, theirs.facts) == ("", "", ())


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.open().title)
def test_in_every_game_an_allowed_way_can_be_taken(example):
    encounter = example.open()
    name = next(who.name for who in encounter.characters.values() if who.role == "captive")
    encounter = play(encounter, "cell Brig", f'confine "{name}" cell=Brig')
    cell = encounter.cells["brig"]
    assert all(occupant(encounter, key).bonds for key in encounter.characters) and on_watch(encounter)
    assert door_offers(encounter, cell)
    for worker in door_workers(encounter, cell):
        for offer in door_offers(encounter, cell, worker.id):
            if offer.allowed and not (offer.incomplete or offer.asks_dice):
                apply(encounter, offer.action)


def test_a_barred_way_through_a_door_shows_the_best_odds_among_those_who_are_barred_alike():
    tied = scene("""
        ruleset: srd52
        cells: [{name: North, door: iron-door}]
        characters:
          - {name: Wren, cell: North, restraints: {gear: rope, at: hands}}
          - {name: Ox, cell: North, stats: {dex: 16}, restraints: {gear: rope, at: hands}}
    """)
    (pick,) = (offer for offer in door_offers(tied, tied.cells["north"]) if offer.action.verb == "pick")
    assert (pick.allowed, pick.worker) == (False, "ox")


def test_a_tool_that_is_taken_at_an_alarm_is_listed_and_can_be_given_back():
    caught = play(scene(GAOL), "guard Wren by=Mott", "pick Wren at=door success now force", "answer choice=1")
    wren = caught.characters["wren"]
    assert not wren.hides and confiscated_from(wren).things == "an improvised lockpick"
    assert "an improvised lockpick" in play(caught, "restore Wren").characters["wren"].carries
