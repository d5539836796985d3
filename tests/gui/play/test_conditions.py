from PySide6.QtCore import Qt

from gui.play.tab.effect_list import EffectsSection

CAMP = """
    ruleset: srd52
    characters:
      - {name: Fen, tries: no, stats: {dex: 14}, restraints: [{gear: rope, at: hands}]}
      - {name: Pip, tries: no, player: yes, states: grappled}
      - {name: Hask, role: captor}
    """


def effects(gm):
    return [line.text for line in gm.page.play.findChild(EffectsSection).lines]


def test_a_condition_is_tucked_away_until_it_is_marked(gm):
    gm.open(CAMP)
    gm.click("Mark")
    assert "Poisoned" not in gm.menu()
    gm.choose("Other conditions", "Poisoned")
    assert "Disadvantage on checks" in effects(gm)
    gm.click("Mark")
    gm.choose("Poisoned")
    assert gm.of("Fen")["states"] == []


def test_a_tucked_condition_can_be_timed(gm):
    gm.open(CAMP)
    gm.click("Mark")
    gm.choose("For 2 rounds", "Other conditions", "Stunned")
    assert [(timer["kind"], timer["left"]) for timer in gm.of("Fen")["timers"]] == [("stunned", 12)]


def test_a_condition_is_marked_in_secret_and_then_shown(gm):
    gm.open(CAMP)
    gm.click("Mark")
    gm.choose("In secret", "For 2 rounds", "Other conditions", "Poisoned")
    assert "Disadvantage on checks" in effects(gm)
    assert "Poisoned, in secret" in effects(gm)
    assert gm.of("Fen")["secret-states"] == ["poisoned"]
    gm.click("Mark")
    gm.choose("In secret", "Poisoned")
    assert "secret-states" not in gm.of("Fen")
    assert [(timer["kind"], timer["left"]) for timer in gm.of("Fen")["timers"]] == [("poisoned", 12)]


def test_exhaustion_is_set_by_level(gm):
    gm.open(CAMP)
    gm.press("S")
    gm.choose("Exhaustion", "Level 2")
    assert gm.of("Fen")["values"]["speed"] == 20
    gm.press("S")
    gm.choose("Exhaustion", "None")
    assert "exhaustion" not in gm.encounter.characters["fen"].stats


def test_the_selected_are_made_casters_and_unmade(gm):
    gm.open(CAMP)
    gm.select("Pip", Qt.KeyboardModifier.ControlModifier)
    gm.click("Mark")
    gm.choose("Caster")
    gm.select("Fen")
    assert "Can cast with voice only" in effects(gm)
    gm.click("Mark")
    gm.choose("Caster")
    assert [gm.of(name)["traits"] for name in ("Fen", "Pip")] == [(), ("caster",)]


def test_one_click_knocks_out_a_captive_and_the_menu_a_captor(gm):
    gm.open(CAMP)
    gm.click("Knock out")
    assert "unconscious" in gm.of("Fen")["states"]
    gm.select("Hask")
    gm.click("Mark")
    gm.choose("Knock out")
    assert "unconscious" in gm.of("Hask")["states"]
    assert "grappled" not in gm.of("Pip")["states"]


def test_a_player_escapes_a_grapple_with_their_own_dice(gm):
    gm.open(CAMP)
    gm.select("Pip")
    gm.click("Escape the grapple")
    gm.type("10")
    gm.press("Return")
    assert "grappled" not in gm.of("Pip")["states"]
