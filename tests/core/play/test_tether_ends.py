"""A tether holds both its ends."""

import pytest

from core.views.characters import row_of
from core.views.offers.cards import cards, loose_ends
from core.views.public import as_seen, public_character
from tests.rules import cannot, log, refusal, states, worn
from tests.scenes import play, scene, shown, sit_out

PAIR = """
    ruleset: action
    characters:
      - {name: Lin, tries: false, restraints: {gear: handcuffs, at: hands}, tether: Moss}
      - {name: Moss, stats: {body: 3}, restraints: {gear: manacles, at: hands}}
      - {name: Thug, role: captor, stats: {body: 3}}
"""
LINE = """
    ruleset: legends
    characters:
      - {name: Ash, restraints: {gear: rope, at: hands}}
      - {name: Bo, restraints: {gear: rope, at: hands}, tether: Ash}
      - {name: Cy, restraints: {gear: rope, at: hands}, tether: Bo}
      - {name: Di}
      - {name: Hask, role: captor}
"""
SLIP = "slip Moss result=success"


def status(encounter, key):
    return row_of(encounter, encounter.characters[key]).status


def test_the_far_end_is_not_loose_until_the_tether_is_off():
    slipped = play(scene(PAIR), SLIP)
    assert (
        not shown(slipped, "Moss")["loose"] and status(slipped, "moss") == "Escaping in secret · tied to Lin"
    )
    assert not list(loose_ends(slipped, ["moss"]))
    untie = cards(slipped, ["moss"])[0]
    assert (untie.heading, untie.odds) == ("Untie the rope · tether to Lin", 1)
    assert shown(play(slipped, "release Lin at=tether by=Moss"), "Moss")["loose"]


@pytest.mark.parametrize("change", ["set Moss helps=false", "mark Lin dead", "set Lin role=other"])
def test_left_alone_the_far_end_unties_it_for_their_own_sake(change):
    later = sit_out(play(scene(PAIR), change, SLIP), "1 min")
    assert shown(later, "Moss")["loose"] and worn(later, "Lin") == ["handcuffs@hands"]


def test_a_guarded_far_end_unties_nothing():
    assert not shown(sit_out(play(scene(PAIR), SLIP, "guard Moss"), "5 min"), "Moss")["loose"]


def test_of_two_captives_the_lesser_body_is_dragged_whichever_wears_it():
    pair = scene(PAIR)
    assert "dragged" in states(pair, "Moss") and "leave" not in cannot(pair, "Lin")
    equals = play(pair, "set Moss body=5")
    assert "immobilized" in states(equals, "Moss") & states(equals, "Lin")


def test_a_weaker_captor_at_the_far_end_holds_the_captive_and_is_no_captive():
    led = play(scene(PAIR), "tether Lin to=Thug")
    assert "immobilized" in states(led, "Thug") & states(led, "Lin")
    assert shown(led, "Thug")["loose"] and "Lin" not in status(led, "thug")


def test_every_end_is_named_to_the_gm_and_the_players():
    line = scene(LINE)
    assert status(line, "bo") == "Tied to Ash and Cy · 1st degree · hands"
    seen = as_seen(line)
    assert public_character(seen, seen.characters["ash"]).status == "Tied to Bo · 1st degree · hands"
    marks = row_of(line, line.characters["bo"]).figure.marks
    assert [mark.detail for mark in marks if mark.at == "tether"] == ["to Ash and Cy"]


def test_a_hidden_wearer_is_not_given_away_by_the_far_end():
    seen = as_seen(play(scene(LINE), "set Bo hidden=true"))
    assert public_character(seen, seen.characters["ash"]).status == "1st degree · hands"


def test_setting_up_takes_a_captive_who_is_yet_to_be_bound_but_no_free_captor():
    line = scene(LINE)
    assert refusal(line, "wear Ash tether to=Hask") == refusal(line, "tether Ash to=Hask")
    assert not log(play(line, "wear Ash tether to=Di"))
    assert "leave" not in cannot(play(line, "wear Ash tether to=Hask force"), "Hask")
