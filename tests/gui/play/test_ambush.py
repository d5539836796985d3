"""We tie him up. What's the DC? Can he cast?"""

from PySide6.QtWidgets import QLineEdit

CAMP = """
    ruleset: srd52
    characters:
      - {name: Vex, carries: a wire}
      - {name: Odo, states: unconscious}
      - {name: Mara, role: captor, player: yes}
    """


def type_a_line(gm, text):
    gm.type(text)
    gm.inputs -= len(text) - 1


def in_view(widget):
    return widget.isVisible() and widget.visibleRegion().boundingRect() == widget.rect()


def test_a_creature_is_tied_and_gagged_with_his_dcs_and_spells_in_view_in_five_inputs(gm):
    type_a_line(gm, "cultist fanatic")
    gm.press("Return")
    gm.settle()
    for step in ("Tied hand and foot", "Gagged", "OK"):
        gm.click(step)
    assert gm.inputs <= 5
    assert gm.wears("Cultist Fanatic") == ["rope@hands", "rope@feet", "gag@mouth"]
    details = " ".join(card.detail for card in gm.cards().values() if in_view(card))
    assert "DC 15" in details and "DC 20" in details
    effects = gm.page.play.column.effects.foremost
    assert in_view(effects) and "Command" in effects.text.toPlainText()


def test_the_last_game_comes_first_and_takes_what_is_typed(gm):
    gm.click("5E (2014)")
    gm.press("Ctrl+N")
    assert next(iter(gm.window.welcome.cards)) == "5E (2014)"
    gm.type("cult fanatic, 2 bandits")
    gm.press("Return")
    gm.settle()
    assert "Cult Fanatic: Medium" in gm.top.preview.text() and "Bandit: Medium" in gm.top.preview.text()
    gm.tab_to(gm.find("Tied hand and foot"))
    gm.press("Space", "Return")
    assert (gm.encounter.ruleset, gm.wears("Bandit 2")) == ("srd51", ["rope@hands", "rope@feet"])


def test_tie_up_takes_one_click_or_key_and_the_last_gear_used(gm):
    gm.open(CAMP)
    gm.click("Tie up")
    assert gm.wears("Vex") == ["rope@hands", "rope@feet"]
    gm.command("wear Mara manacles")
    gm.select("Odo")
    gm.press("U")
    assert gm.wears("Odo") == ["manacles@hands", "manacles@feet"]


def test_a_barred_card_keeps_its_dc_and_chance(gm):
    gm.open(CAMP)
    gm.select("Odo")
    gm.click("Tie up")
    slip, burst = (gm.cards()[f"{verb} the rope · hands"] for verb in ("Slip", "Burst"))
    assert (slip.value, burst.value) == ("DC 15 · 30%", "DC 20 · 5%")
    gm.click("Wake them")
    assert slip.offer.allowed


def test_a_belonging_is_hidden_from_a_menu_and_a_spell_is_completed_on_the_sheet(gm):
    gm.open(CAMP)
    gm.more("Hidden", "a wire")
    assert (gm.of("Vex")["hides"], gm.of("Vex")["carries"]) == (("a wire",), ())
    gm.press("Ctrl+2")
    assert gm.top.findChild(QLineEdit, "belongings").text() == "a wire (hidden)"
    gm.fill("spells", "light, mist")
    gm.press("Down", "Return", to=gm.top)
    gm.press("Tab")
    assert gm.of("Vex")["spells"] == ("light", "Misty Step")


def test_any_skill_can_be_rolled(gm):
    gm.open(CAMP)
    gm.press("D")
    gm.type("Insight")
    gm.press("Return")
    assert "Insight" in gm.encounter.log[-1].text
