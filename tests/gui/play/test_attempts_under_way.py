"""The card and the body menu describe the attempt whose timer is running."""

CELL = """
ruleset: srd35
characters:
  - {name: Vex, stats: {escape-artist: 12}, tries: false, restraints: [{gear: manacles, at: hands}]}
  - {name: Odo, stats: {open-lock: 10}, hides: [thieves-tools], helps: false}
"""


def test_taking_20_shows_on_the_card_and_in_the_body_menu(gm):
    gm.open(CELL)
    gm.click(gm.cards()["Slip the manacles · hands"].more)
    gm.choose("Take 20")
    gm.command("wait 5 min")
    card = gm.cards()["Slip the manacles · hands"]
    assert (card.value, card.detail) == (
        "100%",
        "Escape Artist +12 taking 20 against DC 30 · 15 min left",
    )
    assert "15 min" in gm.timers()[0] and "100%" in gm.timers()[0]
    gm.place("hands")
    assert gm.menu()[0] == "Slip the manacles · 100% · 15 min left (under way)"


def test_the_attempt_of_another_has_a_card_from_which_it_can_be_ruled_on(gm):
    gm.open(CELL)
    gm.command("pick Vex by=Odo take=20")
    gm.select("Vex")
    card = gm.cards()["Pick the manacles (Odo) · hands"]
    assert card.value == "100%"
    gm.click(card.more)
    gm.choose("Ruling: succeeds")
    assert (gm.wears("Vex"), gm.timers()) == ([], [])
