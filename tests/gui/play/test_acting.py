import pytest

from tests.gaols import ONE_PRISONER

CELL = """
ruleset: srd35
characters:
  - {name: Vex, restraints: {gear: manacles, at: hands}}
  - {name: Odo, restraints: {gear: manacles, at: hands}}
  - {name: Brute, role: other, stats: {str: 30}}
"""


def odds(gm):
    return {title: card.value for title, card in gm.cards().items()}


@pytest.mark.parametrize("way", ["click", "remove", "paste"])
def test_acting_does_not_carry_over_to_the_next_captive(gm, way):
    gm.open(CELL)
    own, acting = odds(gm), gm.page.play.captors.acting
    gm.pick(acting, "Brute")
    gm.click("+ Round")
    assert odds(gm) != own
    if way == "click":
        gm.select("Odo")
    else:
        gm.press(*{"remove": ["Ctrl+Del"], "paste": ["Ctrl+C", "Ctrl+V"]}[way])
    assert gm.window.selection.ids != ("vex",)
    assert (acting.currentText(), odds(gm)) == ("Anyone", own)


def test_the_bind_menu_names_who_binds_and_can_change_that(gm):
    gm.open(ONE_PRISONER)
    gm.command("mark Ysolde state=grappled")
    gm.place("hands", "Who binds: Brakka", "Pip")
    assert "Who binds: Pip" in gm.menu()
    assert gm.menu()[0] == "Manacles\t75%"
    gm.choose("Manacles")
    assert "Sleight of Hand +7" in gm.log()[0]
