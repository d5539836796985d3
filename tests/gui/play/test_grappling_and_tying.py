"""Grapples and knots in the 3.5 rules, through the window."""

from PySide6.QtWidgets import QComboBox

CAST = "characters: [{name: Ilse, states: %s, stats: {escape-artist: 30}}, {name: Mott, role: captor}]"


def test_the_grappled_escape_with_their_card(gm):
    gm.open("ruleset: srd35\n" + CAST % "grappled")
    gm.select("Ilse")
    gm.click("Mark")
    gm.choose("Entangled")
    gm.click("Escape the grapple")
    assert gm.of("Ilse")["states"] == ["entangled"]


def test_a_binder_takes_20_in_the_form(gm):
    gm.open("ruleset: srd35\n" + CAST % "willing")
    gm.select("Ilse")
    gm.place("hands", "All options…")
    gm.click("More options")
    gm.pick(gm.top.findChild(QComboBox, "take"), "Take 20")
    gm.click("OK")
    assert gm.encounter.characters["ilse"].restraints[0].details["dc"] == 30
