"""What the captors find and take, and what the GM is shown of it."""

import pytest

from core.commands.grammar import parse_command
from core.play.engine import apply
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from core.views.characters import particulars_of, row_of, secrets_text
from core.views.log.lines import recap
from core.views.offers.offer import offer_of
from core.views.scene import occupant_view
from tests.scenes import play, scene

MINE = """
ruleset: srd35
cells: {name: Store}
characters:
  - {name: Isolde, player: true, cell: Store, stats: {open-lock: 9}, restraints: {gear: manacles, at: feet}}
  - {name: Fenn, cell: Store, hides: [knife, lockpick], stats: {open-lock: 5},
     restraints: {gear: rope, at: hands}}
  - {name: Tam, cell: Store, restraints: {gear: manacles, at: feet}}
  - {name: Kroll, role: captor, restraints: {gear: manacles, at: hands}}
  - {name: Pike, role: captor, stats: {listen: 5}}
"""
WATCHED = MINE + "watches: {who: Pike, from: 0 s, reach: sight}\n"
STEAL = "steal Pike item=key by=Isolde result=success"


def status(encounter, key):
    return row_of(encounter, encounter.characters[key]).status


def test_an_unbound_captor_is_chosen_before_a_bound_one():
    assert play(scene(MINE), "guard Fenn").characters["fenn"].guard == "pike"


@pytest.mark.parametrize(
    ("commands", "who", "item"),
    [
        (["release Fenn at=hands by=Fenn quietly stealth=1"], "fenn", "a knife"),
        (["release Fenn", "pick Tam by=Fenn quietly stealth=1 now"], "fenn", "an improvised lockpick"),
        ([STEAL, "release Tam at=feet by=Isolde quietly stealth=1"], "isolde", "a key"),
    ],
)
def test_what_a_captive_is_caught_using_can_be_taken(commands, who, item):
    caught = read_encounter(write_encounter(play(scene(WATCHED), *commands)))
    assert f"caught with {item}." in caught.prompts[0].text
    after = play(caught, "answer choice=1")
    word = item.split()[-1]
    assert word not in secrets_text(after, after.characters[who])
    assert word in secrets_text(after, after.characters["pike"])


def test_an_unseen_escape_is_not_hidden_by_having_been_caught():
    free = play(scene(MINE), "remove Isolde", "release Fenn at=hands by=Fenn quietly", "mark Fenn caught")
    tile = occupant_view(free, free.characters["fenn"])
    assert (tile.badge.text, tile.bonds) == ("Escaping in secret", "Unbound · caught earlier")
    assert status(free, "fenn") == "A bond off, in secret · caught earlier"


def test_a_players_quiet_escape_is_marked_as_unknown_to_the_captors():
    free = play(scene(WATCHED), STEAL, "release Isolde at=feet by=Isolde quietly stealth=30")
    assert status(free, "isolde") == "Escaping in secret · unbound"
    assert occupant_view(free, free.characters["isolde"]).badge.text == "Escaping in secret"


def test_whoever_finds_the_door_open_finds_the_loose_behind_it():
    out = play(scene(MINE), STEAL, "release Isolde at=feet by=Isolde", "release Isolde at=door by=Isolde")
    assert status(out, "isolde") == "Loose, in secret"
    found = apply(out, parse_command(out, "guard Fenn"))
    assert found.discovered == ("Pike finds the door of Store open.", "Pike finds Isolde loose.")
    assert "caught" in found.encounter.characters["isolde"].states
    assert recap(play(out, "mark Isolde gone")).count("Isolde") == 1  # as gone, and no longer as loose


def test_shared_keys_are_stolen_as_such_and_doors_are_named_first():
    mine = scene(MINE)
    theft = offer_of(mine, parse_command(mine, "steal Pike item=key by=Isolde"))
    assert theft.title == "Steal the keys" and "the captors' one shared set" in str(theft.terms)
    stolen = play(mine, STEAL)
    assert secrets_text(stolen, stolen.characters["isolde"]).startswith("has the keys for Store, ")


def test_a_captors_header_has_what_they_notice_with():
    mine = scene(MINE)
    assert str(particulars_of(mine, mine.characters["pike"])) == "Listen 5  Spot 0*"


def test_an_own_mark_comes_after_the_bond():
    assert status(play(scene(MINE), "mark Fenn label=Feverish"), "fenn") == "Rope on hands · Feverish"


def test_what_nobody_is_named_for_is_told_without_a_doer():
    bound = play(scene(MINE), "mark Pike pinned", "bind Pike manacles hands")
    assert [line.text for line in bound.log] == [
        "{pike} is pinned.",
        "{pike} has the manacles put on their hands.",
    ]
