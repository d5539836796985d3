"""A door that stands open unseen: who finds it, what the players read, and what can be put back."""

import pytest

from core.play.engine import apply
from core.views.offers.cards import cards, loose_ends
from core.views.report import players_json
from tests.scenes import play, scene, sit_out

HOUSE = """
ruleset: srd52
cells: [{name: Cellar}, {name: Pantry}]
characters:
  - {name: Spy, cell: Cellar, tries: no, hides: [thieves-tools, key], restraints: {gear: manacles, at: hands}}
  - {name: Mage, cell: Pantry, tries: no, restraints: {gear: manacles, at: hands}}
  - {name: Gob, cell: Pantry, tries: no}
  - {name: Brakka, role: captor, player: yes}
watches: {who: Brakka, from: 1 h, reach: sight}
"""
UNSHACKLED = "pick Spy at=hands quietly total=20"
OUT = (UNSHACKLED, "pick Spy at=door quietly total=20")
PANTRY_OPEN = "pick Mage at=door by=Spy quietly total=20"


def told(encounter):
    return [line.public or line.text for line in encounter.log if not line.secret]


def looks(encounter):
    return [line.text for line in encounter.log if "takes a look" in line.text]


def unnoticed_by_the_sentry(*commands, house=HOUSE):
    stealthy = ("set Spy stealth=30", "set Mage stealth=30", "set Gob stealth=30")
    return sit_out(play(scene(house), *commands, *stealthy), "1 h")


def test_a_contest_that_the_sentry_loses_is_logged_for_the_gm_alone():
    night = unnoticed_by_the_sentry(*OUT, PANTRY_OPEN)
    assert len(looks(night)) == 3
    assert not any("look" in line for line in told(night))


@pytest.mark.parametrize(("stealth", "found"), [(30, False), (-30, True)])
def test_whoever_is_left_behind_an_open_door_rolls_to_hide_it(stealth, found):
    left = play(scene(HOUSE), *OUT, PANTRY_OPEN, "remove Mage,Spy")
    night = sit_out(play(left, f"set Gob stealth={stealth}"), "1 h")
    assert len(looks(night)) == 1
    assert ("{brakka} finds the door of Pantry open." in told(night)) == found


def test_the_players_read_that_a_door_was_found_open_before_it_is_shut():
    caught = play(unnoticed_by_the_sentry(*OUT, PANTRY_OPEN), "slip Mage quietly total=1 stealth=1")
    assert [line for line in told(play(caught, "answer choice=1")) if "Pantry" in line] == [
        "{brakka} finds the door of Pantry open.",
        "The door of Pantry is shut.",
    ]


def test_a_door_that_a_hidden_captor_finds_is_seen_to_stand_open():
    found = play(scene(HOUSE), *OUT, "set Brakka hidden=true", "guard Spy by=Brakka")
    assert "The door of Cellar stands open." in told(found)


def test_what_came_off_one_found_loose_is_put_back_when_they_are_retaken():
    found = play(scene(HOUSE), *OUT, "set Spy stealth=-30", "wait 1 h", "answer choice=2")
    card = next(loose_ends(found, ["spy"]))
    caught = play(found, "pick Mage at=door by=Spy quietly total=20 stealth=1", "answer choice=1")
    for retaken in (apply(found, card.action).encounter, caught):
        assert retaken.characters["spy"].bound and not retaken.cells["cellar"].open
        assert not any(each.title.startswith("Put back") for each in loose_ends(retaken, ["spy"]))


def door_card(encounter, verb="pick"):
    return next(
        o for o in cards(encounter, ["spy"]) if o.action.verb == verb and o.action.args["at"] == "door"
    )


def test_a_ruling_for_one_who_hides_an_escape_tells_the_players_nothing():
    hiding = play(scene(HOUSE), UNSHACKLED)
    card = door_card(hiding)
    ruled = apply(hiding, card.results[0].action).encounter
    assert ruled.cells["cellar"].open and players_json(ruled) == players_json(hiding)
    assert "quietly" in str(card.terms)
    openly = next(way for way in card.variations if way.label == "Openly")
    assert "quietly" not in openly.action.args


def test_unwatched_cards_stay_open_for_a_player_for_one_with_no_secret_and_for_what_is_too_loud():
    assert "quietly" not in door_card(scene(HOUSE)).action.args
    assert "quietly" not in door_card(play(scene(HOUSE), UNSHACKLED, "set Spy player=true")).action.args
    assert door_card(unnoticed_by_the_sentry(UNSHACKLED), "burst").allowed
