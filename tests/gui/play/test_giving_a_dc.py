"""Where the rules give no DC, the window asks the GM for one."""

CAMP = """
    ruleset: srd51
    characters:
      - {name: Mage, tries: no, restraints: [{gear: chain, at: hands}]}
      - {name: Hask, role: captor, player: yes}
    """


def test_the_remedy_for_slipping_chain_asks_for_its_dc(gm):
    gm.open(CAMP)
    gm.click("Give it a DC…")
    gm.type("12")
    gm.press("Return")
    assert gm.encounter.characters["mage"].restraints[0].details == {"dc": 12}
    gm.command("slip Mage roll=11")
    assert "DC 12" in gm.encounter.log[-1].detail and gm.wears("Mage")


def test_the_dice_box_of_a_web_takes_the_casters_dc(gm):
    gm.open(CAMP)
    gm.place("body", "Web")
    gm.type("14")
    gm.press("Tab")
    gm.type("16")
    gm.press("Return")
    web = gm.encounter.characters["mage"].restraints[-1]
    assert (web.gear, web.details) == ("web", {"dc": 16})
