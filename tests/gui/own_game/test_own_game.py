"""A GM who has read nothing describes their game, and plays it."""

import subprocess
import sys

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLineEdit

from core.rules.ruleset import rules_of
from core.storage import folders
from core.storage.games import library, read_game, shipped_games, templates
from gui.own_game.draft import GameDraft

BY_HAND = """\
# Page 57 has these.
id: ironhold
Name: Ironhold
stats: {escape: 4, ST: 10, per: {label: Wits, default: 9}, luck: 3}
roll: {dice: 3d6, under: true, always: [3, 4]}
escapes:
  slip: {stat: escape, takes: [1 min, 10 min]}
  burst: {stat: st, tries: 1}
noticing: {stat: escape, against: per}
gear:
  - {id: cord, name: Cord, places: [hands], targets: {slip: 2, burst: /2}}
"""


def begin(gm, name="Dustfall"):
    gm.click("Your own game")
    gm.type(name)
    return gm.top


def odds(dialog, gear="rope", escape="slip"):
    return dialog.form.odds[gear, escape].text()


def with_file(gm, text):
    folders.games().mkdir(parents=True)
    (path := folders.games() / "mine.yaml").write_text(text)
    gm.press("Ctrl+N")
    return path


def add_tied(gm, name):
    gm.press("A", "Ctrl+A")
    gm.type(name)
    gm.click("Tied hand and foot")
    gm.click("OK")


def slip_card(gm):
    return next(card for title, card in gm.cards().items() if title.startswith("Slip"))


def test_from_the_first_screen_to_a_card_real_dice_and_the_forecast(gm, qtbot):
    dialog = begin(gm)
    gm.fill("Dice", "2d6")
    gm.fill("Stat to slip a bond", "Cool")
    gm.fill("Usual stat to slip a bond", "2")
    gm.fill("Rope, slip", "11")
    gm.fill("Rope, burst", "20")
    assert odds(dialog) == "27.8%"  # 9 or more on the dice: 10 in 36
    gm.click("Save and start")
    assert [game.name for game in library()] == ["Dustfall"]
    add_tied(gm, "Vex")
    card = slip_card(gm)
    assert card.value == "27.8%" and "Cool" in card.detail

    gm.press("Ctrl+3")
    prep = gm.page.prep.content
    qtbot.waitUntil(lambda: not (prep.worker.busy or prep.way_finder.busy), timeout=20_000)
    assert prep.headline.chance.text().startswith(("27.8", "28"))  # one try in a night

    gm.press("Ctrl+1")
    for roll, left in (("8", ["rope@hands", "rope@feet"]), ("9", ["rope@feet"])):
        gm.click(slip_card(gm).more)
        gm.choose("Real dice")
        gm.click(gm.top.edits["roll"])
        gm.type(roll)
        gm.press("Return")
        gm.command("wait 1 min")
        assert gm.wears("Vex") == left


def test_it_works_by_keyboard_and_takes_those_who_were_named(gm):
    gm.type("Vex")
    gm.tab_to(gm.window.welcome.cards["Your own game"])
    gm.press("Return")
    dialog = gm.top
    gm.type("Lantern")
    gm.press("Tab", "Down")  # under a stat
    for line in dialog.form.findChildren(QLineEdit):
        if line.isVisible():
            gm.press("Tab")
            assert dialog.focusWidget() is line
    gm.press("Return")
    gm.tab_to(gm.find("Tied hand and foot"))
    gm.press("Space", "Return")
    assert rules_of(gm.encounter).tables.roll.under
    assert slip_card(gm).value == "25.9%"  # 8 or less on 3d6: 56 in 216


@pytest.mark.parametrize(
    ("kind", "chance"), list(enumerate(("27.8%", "25.9%", "33.3%", "31.2%", "30.6%, needs 2")))
)
def test_each_kind_of_dice_keeps_the_names_and_gives_the_cards_odds(gm, kind, chance):
    dialog = begin(gm)
    gm.fill("Stat to slip a bond", "Cool")
    gm.pick(dialog.kind, templates()[kind].summary)
    assert odds(dialog) == chance
    gm.click("Save and start")
    add_tied(gm, "Vex")
    assert slip_card(gm).value == chance.partition(",")[0] and "Cool" in slip_card(gm).detail


@pytest.mark.parametrize(
    ("field", "typed", "named"),
    [
        ("Dice", "2d", "2d"),
        ("Dice", "99d6", "30"),
        ("Dice", " ", "dice"),
        ("Dice", "d(stat)", "Agility"),  # no die has one side
        ("Rope, slip", "hard", "Rope"),
        ("Usual stat to pick a lock", "x", "Lockpicking"),
        ("Stat to keep watch", " ", "keep watch"),
    ],
)
def test_a_mistake_is_told_at_once_and_cannot_be_saved(gm, field, typed, named):
    dialog = begin(gm)
    before = dialog.findChild(QLineEdit, field).text()
    gm.fill(field, typed)
    assert named in dialog.message.text() and "line" not in dialog.message.text()
    gm.press("Return")
    assert gm.top is dialog and not odds(dialog) and not library()
    gm.fill(field, before)
    assert odds(dialog) == "27.8%" and dialog.save.isEnabled()


def test_a_game_needs_a_name_that_no_other_of_the_gms_has(gm):
    with_file(gm, BY_HAND)
    dialog = begin(gm, "")
    gm.press("Return")
    assert gm.top is dialog
    gm.type("IRONHOLD")
    assert not dialog.save.isEnabled()
    gm.fill("Name", "Legends")  # as one that comes with Gaoler is called
    gm.press("Return")
    assert rules_of(gm.encounter).name == "Legends" and gm.encounter.game


def test_text_stays_text_and_two_uses_share_a_stat(gm):
    name, stat = "<b>R&D</b>: #1 ../x", "<i>Lock & Key"
    begin(gm, name)
    gm.fill("Stat to slip a bond", stat)
    gm.fill("Stat to pick a lock", stat)
    assert not gm.top.findChild(QLineEdit, "Usual stat to pick a lock").isVisible()
    gm.press("Return")
    rules = rules_of(gm.encounter)
    assert rules.name == name and library()[0].path.parent == folders.games()
    assert [field.title for field in rules.stats.values()] == [stat, "Strength", "Stealth", "Perception"]
    assert rules.tables.escapes["pick"].stat == rules.tables.escapes["slip"].stat


def test_an_edit_changes_the_library_but_no_encounter(gm, tmp_path):
    begin(gm)
    gm.press("Return")
    add_tied(gm, "Vex")
    gm.save_as(tmp_path / "night.yaml")
    gm.press("Ctrl+N")
    assert next(iter(gm.window.welcome.cards)) == "Dustfall"
    gm.tab_to(gm.find("Edit"))
    gm.press("Space")
    gm.fill("Name", "Dustfall II")
    gm.fill("Rope, slip", "8")
    gm.press("Return")
    add_tied(gm, "Odo")
    assert slip_card(gm).value == "58.3%"
    assert [path.name for path in folders.games().iterdir()] == ["dustfall.yaml"]
    gm.save_as(tmp_path / "later.yaml")
    gm.will_answer(tmp_path / "night.yaml")
    gm.press("Ctrl+O")
    assert slip_card(gm).value == "27.8%"


def test_a_game_is_listed_though_the_gm_stays_with_the_open_encounter(gm):
    gm.click("5E (2014)")
    add_tied(gm, "Vex")
    gm.press("Ctrl+N")
    begin(gm)
    gm.will_answer("Cancel")
    gm.top.setProperty("answered", True)
    gm.press("Return")
    assert gm.encounter.ruleset == "srd51" and "Dustfall" in gm.window.welcome.cards


def test_what_was_written_by_hand_outlives_an_edit(gm):
    path = with_file(gm, BY_HAND)
    path.write_text(written := BY_HAND.replace("luck: 3", "luck: 5"))  # after it was listed
    gm.click("Edit")
    assert odds(gm.top, "cord", "burst") == "4.6%"  # 5 or less on 3d6: 10 in 216
    gm.fill("Stat to burst a bond", "Brawn")
    gm.press("Return")
    rules = read_game(path.read_text())
    assert {f.title: f.default for f in rules.stats.values()} == {
        "Escape": "4",
        "Brawn": "10",
        "Wits": "9",
        "Luck": "5",
    }
    assert (rules.tables.roll.always, rules.tables.escapes["burst"].tries) == ((3, 4), 1)
    assert rules.gear == read_game(written).gear
    assert path.with_name("mine.yaml.bak").read_text() == written and len(library()) == 1


def test_a_rename_alone_changes_no_rule_of_a_large_game():
    text = next(game.text for game in shipped_games() if game.id == "pf2").replace("id: pf2", "id: mine")
    draft = GameDraft(text)
    rules = read_game(draft.text(replace(draft.answers, name="Mine"), "mine"))
    assert (rules.gear, rules.stats) == (draft.rules.gear, draft.rules.stats)
    assert (rules.tables.escapes, rules.tables.roll) == (draft.rules.tables.escapes, draft.rules.tables.roll)


@pytest.mark.parametrize("control", ["Ironhold", "Edit"])
def test_a_file_with_a_mistake_gives_its_line_and_can_be_found(gm, monkeypatch, control):
    shown = []
    monkeypatch.setattr(QDesktopServices, "openUrl", shown.append)
    with_file(gm, BY_HAND.replace("stat: st,", "stat: brawn,"))
    gm.click(control)
    assert gm.top is gm.window and "line 8" in gm.window.welcome.notice.body.text()
    gm.click("Show file")
    assert [url.toLocalFile() for url in shown] == [folders.games().as_posix()]


def test_the_first_screen_loads_neither_the_form_nor_a_game(gm):
    with_file(gm, BY_HAND)
    program = (
        "import sys; from PySide6.QtGui import QIcon; from PySide6.QtWidgets import QApplication;"
        "from gui.app.welcome_page import WelcomePage; app = QApplication();"
        "page = WelcomePage([], 'ironhold', QIcon(), can_go_back=False); assert 'Ironhold' in page.cards;"
        "print([name for name in sys.modules if name.startswith(('gui.own_game', 'core.games.'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
