"""What a jammed door and a tether keep from going in and out of a cell."""

import pytest

from core.commands.grammar import parse_command
from core.play.engine import apply
from core.views.offers.offer import offer_of
from tests.rules import refusal, worn
from tests.scenes import play, scene, shown

CAMP = """
    ruleset: legends
    cells:
      - {name: Wagon, key: Hask, jammed: true}
      - {name: Pen}
    characters:
      - {name: Nix, cell: Wagon, states: willing, carries: a ring, restraints: {gear: rope, at: hands}}
      - {name: Wren, cell: Wagon, tries: false}
      - {name: Grumm, tries: false, restraints: {gear: rope, at: hands}, tether: the oak}
      - {name: Pell, tries: false, restraints: {gear: rope, at: hands}}
      - {name: Oda, tries: false, restraints: {gear: rope, at: hands}, tether: Pell}
      - {name: Tam, tries: false, restraints: {gear: rope, at: hands}, tether: Oda}
      - {name: Hask, role: captor}
"""
JAMMED = "The door of Wagon is jammed shut. Only damage will open it."


def remedied(encounter, command):
    remedy = offer_of(encounter, parse_command(encounter, command)).remedies[0]
    return remedy.label, apply(encounter, remedy.action).encounter


def cells(encounter, *names):
    return [shown(encounter, name)["cell"] for name in names]


@pytest.mark.parametrize(
    "command",
    [
        "confine Grumm cell=Wagon",
        "confine Nix cell=",
        "confine Nix cell=Pen",
        "cell Wagon holds=Grumm",
        "search Nix",
        "release Nix",
        "bind Nix rope feet",
        "dose Nix",
        "confiscate Nix",
        "strike Nix damage=3 by=Hask",
    ],
)
def test_nobody_passes_a_jammed_door_until_it_is_broken_or_the_gm_says_so(command):
    camp = scene(CAMP)
    assert refusal(camp, command) == JAMMED
    assert play(camp, f"{command} force").log
    assert play(camp, "strike Nix at=door result=success by=Hask", command).log


def test_those_behind_a_jammed_door_still_reach_each_other():
    assert not worn(play(scene(CAMP), "release Nix by=Wren"), "Nix")


def test_a_post_holds_them_back_only_once_the_scene_has_begun():
    assert cells(play(scene(CAMP), "confine Grumm cell=Pen"), "Grumm") == ["Pen"]
    begun = play(scene(CAMP), "wait 1 min")
    assert refusal(begun, "confine Grumm cell=Pen") == "Grumm is kept in place by a tether."
    label, untied = remedied(begun, "confine Grumm cell=Pen")
    assert label == "Untether Grumm" and cells(play(untied, "confine Grumm cell=Pen"), "Grumm") == ["Pen"]


def test_a_post_holds_back_the_whole_line():
    picketed = play(scene(CAMP), "tether Pell to=post", "wait 1 min")
    assert refusal(picketed, "confine Pell,Oda,Tam cell=Pen") == "Pell is kept in place by a tether."


def test_a_line_goes_in_together_or_not_at_all():
    camp = scene(CAMP)
    assert refusal(camp, "confine Pell cell=Pen") == "Pell is tethered to Oda and Tam."
    assert "tethered to Tam" in refusal(camp, "confine Pell,Oda cell=Pen")
    label, penned = remedied(camp, "confine Pell cell=Pen")
    assert label == "Take Oda and Tam too" and cells(penned, "Pell", "Oda", "Tam") == ["Pen"] * 3
    assert cells(play(camp, "cell Pit holds=Pell,Oda,Tam"), "Tam") == ["Pit"]


def test_a_line_that_the_gm_parted_can_be_joined_again():
    parted = play(scene(CAMP), "confine Pell,Oda cell=Pen force")
    assert cells(play(parted, "confine Tam cell=Pen"), "Tam") == ["Pen"]


def test_no_tether_is_tied_through_a_shut_door():
    apart = play(scene(CAMP), "confine Grumm cell=Pen")
    assert refusal(apart, "tether Pell to=Grumm") == "A shut door is between Pell and Grumm."
