"""Putting back those who were found loose."""

from itertools import permutations

import pytest

from core.play.engine import apply
from core.views.offers.cards import loose_ends
from tests.scenes import play, scene

LINE = """
ruleset: legends
characters:
  - {name: Ana, restraints: {gear: rope, at: hands}}
  - {name: Bo, restraints: {gear: rope, at: hands}, tether: {to: Ana}}
  - {name: Cy, restraints: {gear: rope, at: hands}, tether: {to: Bo}}
  - {name: Hask, role: captor}
"""
CELLAR = """
ruleset: srd52
cells: {name: Cellar}
characters:
  - {name: Ana, cell: Cellar, restraints: {gear: rope, at: hands}}
  - {name: Bo, cell: Cellar, restraints: {gear: rope, at: hands}}
  - {name: Hask, role: captor}
"""


def slip(name):
    return f"slip {name} quietly result=success now"


def without_questions(encounter):
    return play(encounter, *["answer choice=0"] * len(encounter.prompts))


def retaken_card(encounter, key):
    """Their card, once the GM has put off any alarm for the sake of a chase."""
    encounter = without_questions(encounter)
    return next((card for card in loose_ends(encounter, [key]) if card.title.startswith("Put back")), None)


def retake(encounter, *names):
    encounter = without_questions(encounter)
    for name in names:
        encounter = apply(encounter, retaken_card(encounter, name.lower()).action).encounter
    return encounter


def anchors(encounter):
    return {who.id: bond.anchor for who in encounter.characters.values() for bond in who.worn("tether")}


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("escapes", list(permutations(("Ana", "Bo", "Cy"))))
@pytest.mark.parametrize("captures", [("Ana", "Bo", "Cy"), ("Cy", "Ana", "Bo"), ("Bo", "Cy", "Ana")])
def test_a_line_is_tied_again_in_whatever_order_it_came_apart_and_is_retaken(escapes, captures, players):
    line = scene(LINE.replace("restraints:", f"player: {players}, restraints:"))
    found = play(line, *map(slip, escapes), "guard captives")
    assert anchors(found) == {}
    assert anchors(retake(found, *captures)) == {"bo": "ana", "cy": "bo"}


def test_one_who_stayed_bound_is_tied_again_with_the_one_who_slipped():
    found = play(scene(LINE), slip("Ana"), "guard Ana")
    assert "bo" not in anchors(found) and not retaken_card(found, "bo")
    assert anchors(retake(found, "Ana"))["bo"] == "ana"


def test_one_whom_a_search_finds_loose_can_be_retaken():
    found = play(scene(LINE), slip("Cy"), "search Cy")
    assert retaken_card(found, "cy")
    assert "hands" in [bond.at for bond in retake(found, "Cy").characters["cy"].restraints]


def out_of_the_cellar():
    return play(scene(CELLAR), slip("Ana"), slip("Bo"), "burst Ana at=door quietly result=success now")


def test_the_door_shuts_behind_the_last_to_be_retaken():
    key = ("set Ana hides=thieves-tools", "pick Ana at=door quietly result=success now")
    found = play(scene(CELLAR), slip("Ana"), slip("Bo"), *key, "guard captives")
    assert "shuts" not in str(retaken_card(found, "ana").terms)
    one = retake(found, "Ana")
    assert one.cells["cellar"].open and "shuts Cellar" in str(retaken_card(one, "bo").terms)
    assert not retake(one, "Bo").cells["cellar"].open


def test_one_who_was_caught_before_they_got_loose_can_be_retaken():
    found = play(out_of_the_cellar(), "mark Bo caught", "guard captives")
    assert retaken_card(found, "bo")


def test_a_tether_waits_until_its_other_end_is_back_and_in_the_same_place():
    found = play(scene(LINE), slip("Bo"), slip("Ana"), "guard captives")
    assert "bo" not in anchors(retake(found, "Bo"))
    apart = play(retake(found, "Ana"), "cell Pen", "confine Ana cell=Pen")
    assert "bo" not in anchors(retake(apart, "Bo"))


def test_whoever_is_at_the_empty_end_of_a_tether_is_found_too():
    found = play(scene(LINE), slip("Bo"), slip("Ana"), "guard Bo")
    assert found.characters["ana"].unnoticed
    assert retaken_card(retake(found, "Bo"), "ana")


def test_having_been_caught_earlier_shuts_no_door_on_the_others():
    key = ("set Ana hides=thieves-tools", "pick Ana at=door quietly result=success now")
    found = play(scene(CELLAR), slip("Ana"), slip("Bo"), *key, "mark Bo caught", "guard captives")
    assert retake(found, "Bo").cells["cellar"].open


def test_nothing_is_put_back_through_a_jammed_door():
    caught = play(
        scene(CELLAR.replace("Cellar}\nchar", "Cellar, jammed: true}\nchar")), slip("Ana"), "guard Ana"
    )
    assert not play(caught, "answer choice=1").characters["ana"].restraints


def test_a_cellmate_who_only_got_out_of_a_spell_keeps_no_door_open():
    webbed = scene(
        CELLAR.replace("Bo, cell: Cellar, restraints: {gear: rope, at: hands}", "Bo, cell: Cellar")
    )
    key = ("set Ana hides=thieves-tools", "pick Ana at=door quietly result=success now")
    out = play(webbed, "wear Bo web", "burst Bo quietly result=success now", slip("Ana"), *key)
    found = play(out, "guard captives")
    assert not retaken_card(found, "bo")
    assert not retake(found, "Ana").cells["cellar"].open


def test_a_dead_cellmate_keeps_no_door_open():
    found = play(out_of_the_cellar(), "guard captives")
    assert retake(found, "Ana").cells["cellar"].open
    assert not retake(play(found, "mark Bo dead"), "Ana").cells["cellar"].open


def test_securing_one_end_of_a_tether_secures_the_other():
    secured = play(scene(LINE), slip("Bo"), slip("Ana"), "guard Bo", "answer choice=1")
    assert anchors(secured) == {"bo": "ana", "cy": "bo"}
