"""Playing a game that is one file."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tests.gui.driver import GM
from tests.own_games import carrying


def opened(launch, tmp_path, text):
    (tmp_path / "night.yaml").write_text(text, encoding="utf-8")
    return GM(launch(tmp_path / "night.yaml").windows[0])


def test_a_player_picks_a_lock_of_several_successes_with_real_dice(launch, tmp_path):
    vex = "name: Vex, player: true, hides: thieves-tools, stats: {thievery: 7}"
    gm = opened(
        launch, tmp_path, f"ruleset: pf2\ncharacters: [{{{vex}, restraints: {{gear: manacles, at: feet}}}}]"
    )
    for die, left in (("15", 1), ("20", 0)):
        gm.click("Pick the manacles")
        gm.type(die)
        gm.press("Return")
        assert len(gm.wears("Vex")) == left


def test_a_games_words_are_shown_as_they_were_typed(launch, tmp_path):
    cast = "characters: [{name: Vex, restraints: {gear: rope, at: feet}}]"
    gm = opened(launch, tmp_path, f"ruleset: sink\n{carrying('sink')}{cast}")
    assert any(title.startswith("Slip the rope {0} {} {x <b>") for title in gm.cards())
    marked_up = [each for each in gm.window.findChildren(QLabel) if "<b>&amp;" in each.text()]
    assert marked_up and all(each.textFormat() == Qt.TextFormat.PlainText for each in marked_up)
