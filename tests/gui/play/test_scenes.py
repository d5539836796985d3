"""Whole scenes, played through the window."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QComboBox

from core.storage.examples import examples
from tests import invented
from tests.gui.driver import GM
from tests.rules import log

SHIFT = Qt.KeyboardModifier.ShiftModifier
IRONS = """
ruleset: srd35
characters:
  - name: Wren
    player: true
    size: small
    stats: {dex: 18, escape-artist: 11, open-lock: 12}
    hides: [lockpick]
    restraints:
      - {gear: manacles, at: hands, style: loose, lock: simple}
      - {gear: manacles, at: feet, style: loose}
  - {name: Hodrick, player: true, restraints: [{gear: wooden-pillory, lock: simple}]}
"""


def test_a_legends_night_from_capture_to_reopening(gm, tmp_path):
    gm.click("Legends")
    gm.click("Add captors")
    gm.type("Mara")
    gm.press("Return")
    gm.click("+ Add")
    gm.type("6 bandits")
    gm.click("More options")
    gm.fill("stat.dex", "2")  # 1 in 400, so that some of the six are sure to fail
    gm.click("OK")
    gm.command("set captives helps=no")
    bandits = [f"Bandit {number}" for number in range(1, 7)]
    gm.select("Bandit 1")
    gm.select("Bandit 6", SHIFT)
    gm.click("Unguarded")
    gm.click("Mark")
    gm.choose("Pinned")
    gm.place("hands", "Rope")
    gm.place("feet", "Rope")
    assert all(gm.wears(name) == ["rope@hands", "rope@feet"] for name in bandits)
    gm.click("Held by Mara")
    assert len(gm.timers()) == 6
    evening = gm.encounter

    gm.click("Wait…")
    gm.type("8h")
    gm.press("Return")
    steps = 1
    while gm.encounter.wait_until:
        gm.click("Go on")
        steps += 1
    morning = gm.encounter
    held = [name for name in bandits if gm.wears(name)]
    assert gm.page.clock_bar.clock.text() == "Day 2  04:00:00"
    assert held
    for name in held:
        assert any(f"{name} fails to slip the rope" in line for line in log(morning))
        assert f"{name} may try again, 4 h 1 min\nat 08:01" in gm.timers()

    gm.press(*["Ctrl+Z"] * steps)
    assert gm.encounter == evening
    gm.press(*["Ctrl+Shift+Z"] * steps)
    assert gm.encounter == morning
    gm.save_as(tmp_path / "night.yaml")
    gm.press("Ctrl+N")
    gm.click("Action")
    gm.will_answer(tmp_path / "night.yaml")
    gm.press("Ctrl+O")
    assert gm.encounter == morning
    assert "It is day 2 04:00" in gm.banner()


def test_a_scene_by_keyboard_alone(gm):
    gm.window.settings.last_game = "legends"
    gm.press("Ctrl+N")
    gm.press("Return", "A")
    gm.type("Vex")
    gm.press("Return", "B")
    while not gm.page.play.diagram.findChild(type(gm.window.focusWidget()), "hands").hasFocus():
        gm.press("Down")
    gm.press("Return")
    assert gm.menu()[:2] == ["Vex must be willing or defenceless.", "Pinned"]
    gm.press("Return", "Return")
    assert gm.wears("Vex") == ["rope@hands"]

    gm.tab_to(gm.cards()["Slip the rope · hands"].more)
    gm.press("Space", "Up", "Return")
    assert gm.of("Vex")["states"] == ["pinned", "concealed"]
    gm.press("Ctrl+Z", "E")
    assert gm.timers()[0].startswith("Vex: slip the rope, 1 min")
    gm.press("R")
    assert gm.timers()[0].startswith("Vex: slip the rope, 55 s")
    gm.press("N")
    assert gm.encounter.clock == 60
    assert not any("slip the rope," in timer for timer in gm.timers())


def test_a_party_in_irons_frees_one_another(gm):
    gm.open(IRONS)
    gm.click("Pick the manacles · hands")
    gm.type("19")
    gm.press("Return")
    assert gm.wears("Wren") == ["manacles@hands", "manacles@feet"]
    gm.click("Pick the manacles · hands")
    gm.type("20")
    gm.press("Return")
    assert gm.wears("Wren") == ["manacles@feet"]

    gm.select("Hodrick")
    assert "not trained" in gm.cards()["Pick the wooden pillory · neck"].detail
    gm.pick(gm.page.play.captors.acting, "Wren")
    assert gm.cards()["Pick the wooden pillory · neck"].value == "55%"  # +12 −2 against DC 20
    gm.click("Pick the wooden pillory")
    gm.type("24")
    gm.press("Return")
    assert gm.wears("Hodrick") == []


def test_the_clock_stops_and_asks_for_a_players_dice(gm):
    gm.open(IRONS)
    gm.click(gm.all_cards()["Slip the manacles · feet"])
    gm.click("Roll when due")
    gm.click("+ 1 h")
    assert gm.encounter.clock == 60
    gm.press("Tab")
    gm.type("21")
    gm.press("Return")
    assert gm.top.problem.text() == "d20 cannot show 21."
    gm.press("Ctrl+A")
    gm.type("14")
    gm.press("Return")
    assert gm.wears("Wren") == ["manacles@hands"]
    gm.click("Go on for 59 min")
    assert gm.encounter.clock == 3600


def test_an_action_hogtie_is_tied_and_cut(gm):
    gm.click("Action")
    gm.click("Add captives")
    gm.press("Return")
    for _ in range(3):
        gm.place("body", "Hogtie with rope")
    assert gm.wears("Captive") == ["rope@hands", "rope@feet", "rope@body"]
    assert [mark.look for mark in gm.page.play.diagram.figure().marks] == ["rope", "rope", "hogtie"]
    gm.place("ears", "Muffle")
    gm.place("feet", "Strike")
    gm.type("12")
    gm.press("Return")
    assert gm.of("Captive")["states"] == ["bound-arms", "muffled"]


def test_a_duelist_is_taken_alive(gm):
    gm.click("The bell tower")
    gm.command("prepare severin ambush")
    assert gm.page.play.column.contests.content.outcomes.roll.text().startswith("d10+1 (+1 preparation)")
    gm.command("set severin rolls=app")
    gm.command("press severin pin roll=7")
    assert gm.page.prompt.title.text().startswith("Clean success: what becomes of Severin Vale?")
    gm.click("Cornered")
    assert "pinned" not in gm.of("Severin Vale")["states"]
    while gm.page.prompt.isVisible():
        gm.press("Y")
    for requirement in ("Control", "Safety", "Means"):
        gm.click(requirement)
    assert "their leader Severin Vale" in gm.page.prompt.title.text()
    gm.click("The rest flee")
    gm.click("Question")
    assert {"captured", "decision"} <= set(gm.of("Severin Vale")["states"])
    gm.click("Food")
    assert any(timer.startswith("Severin Vale: Needs food, 12 h") for timer in gm.timers())
    gm.select("His second")
    gm.click("Stun")
    assert gm.encounter.prompts and "His second" in gm.log()[0]


@pytest.mark.parametrize(("name", "state"), [("5E (2014)", None), ("5E (2024)", "restrained")])
def test_fifth_edition_rope_at_the_feet(gm, name, state):
    gm.click(name)
    gm.click("Add captives")
    gm.press("Return")
    gm.click("Mark")
    gm.choose("Willing")
    gm.place("feet", "Rope")
    assert ("restrained" in gm.of("Captive")["states"]) == bool(state)
    assert gm.all_cards()["Burst the rope · feet"].value == ("5%" if state else "20%")


def test_a_game_that_the_window_has_never_heard_of(launch, monkeypatch, tmp_path):
    invented.install(monkeypatch)
    (tmp_path / "cobwebs.yaml").write_text("ruleset: cobwebs")
    gm = GM(launch(tmp_path / "cobwebs.yaml").windows[0])
    gm.click("Add captives")
    gm.press("Return")
    gm.place("hands", "Silk")
    assert [line.text for line in gm.page.play.column.effects.lines] == [
        "Cannot buzz off",
        "Sticky",
        "Dignity",
    ]
    assert gm.cards()["Slip the silk · hands"].value == "41.7%"  # 8 or more on 2d6
    gm.press("Ctrl+2")
    gm.fill("stat.wriggle", "7")
    gm.press("Return", "Ctrl+1")
    gm.click("Slip the silk")
    gm.click("Next timer")
    assert (gm.encounter.clock, gm.wears("Captive")) == (30, [])
    gm.save_as(tmp_path / "web.yaml")
    assert "ruleset: cobwebs" in (tmp_path / "web.yaml").read_text()


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.open().title)
def test_each_example_opens_untitled_and_plays(gm, example):
    gm.click(example.open().title)
    assert gm.document.path is None
    for who in gm.encounter.characters.values():
        gm.select(who.name)
        assert gm.page.play.name.text() == who.name
    gm.click("Next timer")
    assert gm.encounter.clock > 0


def test_prisoners_help_each_other_and_take_the_jailers_keys(gm):
    gm.click("Under the toll house")
    gm.click(gm.cards()["Slip the manacles · hands"].more)
    gm.choose("Helped by", "Brother Ash")
    gm.press("Tab")
    gm.type("12")  # +11, +5 for loose bonds and +2 for aid
    gm.press("Return")
    gm.type("30")  # to keep it from the sergeant
    gm.press("Return", "N")
    assert gm.wears("Wren") == ["manacles@feet"]

    gm.select("Jailer Mott")
    assert gm.page.play.secrets.text().startswith("has the keys for The cellar, Wren")
    gm.command("mark jailer unconscious")
    gm.more("Full search")
    gm.pick(gm.top.findChild(QComboBox, "by"), "Wren")
    gm.click("OK")
    gm.select("Hodrick")
    gm.click("Release all")
    gm.choose("By Wren")
    assert gm.wears("Hodrick") == []


def test_an_escort_with_a_morning_routine_says_what_matters_when_the_clock_stops(gm):
    gm.click("Legends")
    gm.command("add Bren, Kessa captor")
    gm.command("add Bandit count=5")
    for command in ("mark captives willing", "bind captives rope hands", "bind captives rope feet"):
        gm.command(command)
    gm.command("set captives tries=no")
    gm.press("Shift+W")
    gm.fill("from", "06:00")
    gm.fill("for", "2h")
    gm.press("Return", "Shift+E")
    gm.fill("when", "06:00")
    gm.pick(gm.top.form.editors["what"].widget, "Commands of my own")
    gm.click(gm.top.commands.viewport())
    gm.type("release captives at=feet")
    gm.click("OK")
    gm.command("slip bandit 3 result=success margin=10 now")
    gm.command("release bandit 5")
    gm.command("wait 12h")
    assert gm.banner().splitlines()[:2] == [
        "Stopped at 06:00",
        "Bren finds Bandit 3 loose.",
    ]
    assert "Bandit 5 has no restraint at the feet" in gm.banner()
    assert gm.page.cast.model.index(3).data() == "Bandit 3, Caught · loose"


def test_all_of_a_rolls_suggestions_are_taken_with_one_click(gm):
    gm.click("The bell tower")
    gm.command("press severin capture roll=6")
    assert len(gm.encounter.prompts) > 2
    gm.click("First choice for all")
    assert (gm.encounter.prompts, gm.page.prompt.isVisible()) == ((), False)
    assert "restrained" in gm.of("Severin Vale")["states"]


def test_the_rope_between_the_wrists_is_part_of_the_hands(gm):
    gm.click("The salt road")
    gm.select("Pim")  # who lies on his back
    diagram = gm.page.play.diagram
    gm.click_at(
        diagram, QPoint(diagram.place_rect("hands").center().x(), diagram.place_rect("body").center().y())
    )
    assert "Release hands: rope" in gm.menu()


def test_a_homebrew_restraint_is_made_worn_forecast_and_printed(gm, qtbot, tmp_path):
    gm.click("5E (2024)")
    gm.command("add Vex")
    gm.command("mark vex willing")
    gm.from_menu_bar("Edit", "Homebrew Gear")
    gm.fill("name", "Witch irons")
    gm.fill("slip", "11")
    gm.click("Save")
    gm.click("Close")
    gm.place("hands", "Witch irons")
    assert gm.cards()["Slip the witch irons · hands"].value == "50%"

    gm.press("Ctrl+3")
    qtbot.waitUntil(lambda: gm.page.prep.content.headline.chance.text().endswith("%"))
    gm.press("Ctrl+P")
    gm.will_answer(tmp_path / "sheet.pdf")
    gm.click("Export PDF")
    qtbot.waitUntil((tmp_path / "sheet.pdf").exists)
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")
