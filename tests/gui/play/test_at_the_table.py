"""Input budgets, rulings, the command bar and the player window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QComboBox

from core.views.public import public_view
from gui.players.arrangement import LOG_LINES
from tests.gui.driver import words

FORD = """
ruleset: legends
title: The secret ford
characters:
  - {name: Vex, alias: The stranger, stats: {dex: 12}, states: [pinned], hides: [lockpick], tries: false}
  - {name: Odo, player: true, restraints: [{gear: rope, at: hands}]}
  - name: Bram
    stats: {dex: 12}
    tries: false
    restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]
  - {name: Mara, role: captor}
  - {name: Lurker, role: captor, hidden: true}
"""


@pytest.fixture
def ford(gm):
    gm.open(FORD)
    return gm


def counted(gm, name):
    gm.select(name)
    gm.inputs = 0


def test_binding_a_place_takes_two_clicks(ford):
    counted(ford, "Vex")
    ford.place("hands", "Shackles")
    assert (ford.inputs, ford.wears("Vex")) == (2, ["shackles@hands"])


def test_starting_an_escape_takes_one_click_and_the_next_timer_one_key(ford):
    counted(ford, "Bram")
    ford.click("Slip the rope")
    assert (ford.inputs, ford.of("Bram")["timers"][0]["kind"]) == (1, "effort")
    ford.press("N")
    assert (ford.inputs, ford.encounter.clock) == (2, 60)


def test_a_players_total_takes_one_click_the_number_and_enter(gm):
    gm.open("ruleset: srd35\ncharacters: [{name: Kell, player: true, restraints: [{gear: rope, at: hands}]}]")
    counted(gm, "Kell")
    gm.click("Burst the rope")
    gm.type("23")
    gm.press("Return")
    assert (gm.inputs, gm.wears("Kell")) == (4, [])


def test_first_launch_to_a_bound_captive_with_odds_takes_at_most_eight_inputs(gm):
    gm.click("Legends")
    gm.click("Add captives")
    gm.press("Return")
    gm.place("hands", "Pinned", "Rope")
    assert gm.cards()["Slip the rope · hands"].value == "40%"
    assert gm.inputs == 6


def test_a_timed_state_takes_three_clicks(ford):
    counted(ford, "Bram")
    ford.click("Mark")
    ford.choose("For 2 rounds", "Stunned")
    assert ford.inputs == 3
    assert ford.timers()[0].startswith("Bram is no longer stunned, 10 s")


def test_slipping_free_unseen_takes_one_click(ford):
    counted(ford, "Bram")
    ford.click("Slips free in secret")
    assert (ford.inputs, ford.of("Bram")["states"]) == (1, ["concealed"])


def test_one_click_lets_go_of_a_pinned_captive(ford):
    ford.click("Held by Mara")
    assert (ford.of("Vex")["states"], words(ford.page.play.guarded)) == ([], "Unguarded")


def test_a_barred_action_stays_visible_and_offers_the_step_that_lifts_it(ford):
    ford.select("Bram")
    ford.press("G")
    card = ford.cards()["Slip the rope"]
    assert card.detail == "Mara is within arm's reach."
    ford.click(card.link)
    assert card.value == "16.5%"


def test_any_refusal_can_be_overruled_and_is_logged_as_a_ruling(ford):
    ford.select("Odo")
    ford.place("feet", "Overrule", "Rope")
    assert ford.wears("Odo") == ["rope@hands", "rope@feet"]
    assert ford.log()[0].endswith("ruling")


def test_releasing_the_feet_says_that_it_cancels_the_wait(ford):
    ford.command("slip bram result=failure now")
    ford.select("Bram")
    ford.place("feet")
    assert "Release feet: rope\tcancels the wait to try again" in ford.menu()


def test_repeating_gives_the_same_dice_and_a_reroll_gives_others(ford):
    ford.command("slip bram now")
    first = ford.log()[0]
    ford.press("Ctrl+Z")
    ford.command("slip bram now")
    assert ford.log() == [first]
    rerolled = set()
    for _ in range(4):
        ford.press("Ctrl+R")
        rerolled.add(*ford.log())
    assert rerolled - {first}


def test_undo_is_named_in_the_menu(ford):
    ford.press("H")
    assert words(ford.window.menus.actions["undo"]) == "Undo: Wait 1 h"


def test_a_timer_is_cancelled_from_its_menu(ford):
    ford.command("timer vex 10 min label=Torch")
    timers = ford.page.timers
    point = timers.visualRect(timers.model().index(0)).center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, timers.mapToGlobal(point))
    QApplication.sendEvent(timers.viewport(), event)
    ford.choose("Cancel")
    assert ford.timers() == []


def test_a_house_rule_is_changed_in_the_window(ford):
    ford.from_menu_bar("Edit", "House Rules")
    ford.fill("retry-wait", "soon")
    assert not ford.find("OK").isEnabled()
    ford.fill("retry-wait", "2h")
    ford.pick(ford.top.findChild(QComboBox, "escape-frees"), "One degree")
    ford.click("OK")
    assert ford.encounter.options == {"retry-wait": 7200, "escape-frees": "one"}


def test_the_sheet_edits_in_place_and_keeps_a_bad_value_out(ford):
    ford.press("Ctrl+2")
    ford.fill("stat.dex", "high")
    ford.press("Return")
    assert "not a whole number" in ford.banner()
    ford.fill("name", "Vexa")
    ford.click("Arcanist")
    ford.click(ford.page.sheet.content.notes)
    ford.type("Knows the way")
    ford.select("Odo")
    vex = ford.of("Vexa")
    assert (vex["stats"]["dex"], vex["traits"], vex["notes"]) == (12, ("arcanist",), "Knows the way")
    assert ford.of("Odo")["notes"] == ""


def test_a_letter_in_a_drop_down_list_does_not_pass_time(ford):
    ford.press("Ctrl+2")
    ford.tab_to(ford.page.sheet.content.editors["body"].widget)
    ford.press("W", "H")
    assert (ford.encounter.clock, ford.top) == (0, ford.window)


def test_the_filter_narrows_the_list_and_enter_selects_what_is_left(ford):
    ford.press("Ctrl+F")
    ford.type("RA")
    ford.press("Return")
    assert ford.window.selection.ids == ("vex", "bram", "mara")  # Vex by her alias


def test_the_command_bar_completes_previews_and_remembers(ford):
    bar = ford.page.command_bar
    ford.click("Held by Mara")
    ford.press("Ctrl+K")
    ford.type("gu")
    assert bar.inline_completion == "ard"
    ford.press("Tab")
    ford.type("v")
    ford.press("Tab")
    ford.type("ma")
    assert (bar.text(), bar.inline_completion, bar.preview) == ("guard Vex ma", "ra", "Mara guards Vex.")
    assert ford.of("Vex")["guards"] == []
    ford.press("Return")
    assert ford.of("Vex")["guards"] == ["Mara"]

    ford.type("bind odo rope feet")
    assert bar.preview == "Odo must be willing or defenceless."
    ford.press("Return")
    assert bar.text() == "bind odo rope feet"
    ford.press("Up")
    assert bar.text() == "guard Vex ma"


def test_the_preview_gives_the_odds_and_not_the_dice(ford):
    ford.press("Ctrl+K")
    ford.type("slip bram now")
    assert ford.page.command_bar.preview.startswith("Slip the rope · 16.5% · Bram: 2d20")


def test_undo_in_an_empty_command_bar_undoes_the_command(ford):
    ford.press("Ctrl+K")
    ford.type("wait 1h")
    ford.press("Return", "Ctrl+Z")
    assert ford.encounter.clock == 0


def test_the_player_window_shows_no_secret_in_any_frame(ford, monkeypatch):
    ford.click("Player window")
    players, frames = ford.window.players, []
    show = players.show_view
    monkeypatch.setattr(players, "show_view", lambda view: (frames.append(view), show(view)))
    before = players.grab().toImage()
    ford.command("slip bram result=success margin=10")
    ford.command("wait 8h")
    assert (ford.encounter.clock, ford.wears("Bram")) == (60, [])
    assert players.grab().toImage() == before
    ford.command("guard bram by=mara")
    assert players.grab().toImage() != before
    assert frames[-1] == public_view(ford.encounter, LOG_LINES)
    assert [who.name for who in players.view.characters if who.held] == ["The stranger", "Odo", "Bram"]
    for secret in ("Vex", "lockpick", "Lurker", "secret ford"):
        assert secret not in repr(frames) + players.windowTitle() + players.accessibleDescription()
    ford.press("F11", to=players)
    assert players.windowState() & Qt.WindowState.WindowFullScreen


def test_captives_are_copied_to_another_encounter_with_their_bonds_and_timers(ford):
    ford.command("slip bram result=failure now")
    ford.press("H")
    ford.select("Bram")
    ford.press("Ctrl+C", "Ctrl+N")
    ford.will_answer("Discard")
    ford.click("Legends")
    ford.press("Ctrl+V")
    assert ford.wears("Bram") == ["rope@hands", "rope@feet"]
    assert ford.timers()[0].startswith("Bram may try again, 11 h")


def test_a_scene_starts_as_an_untitled_copy_with_fresh_dice(ford, tmp_path):
    ford.save_as(tmp_path / "ford.yaml")
    prepared = ford.encounter
    ford.from_menu_bar("File", "Start as a Copy")
    assert ford.document.path is None
    assert ford.encounter.characters == prepared.characters
    assert ford.encounter.seed != prepared.seed


def test_the_log_is_copied_as_text(ford):
    ford.command("guard vex")
    ford.from_menu_bar("Edit", "Copy the Log")
    assert QApplication.clipboard().text() == "day 1 00:00:00  Mara guards Vex."


def test_a_pasted_roster_is_imported(ford):
    QApplication.clipboard().setText("Name\tDEX\nZoë\t11\n")
    ford.press("Ctrl+V", "Return")
    assert ford.of("Zoë")["stats"]["dex"] == 11
