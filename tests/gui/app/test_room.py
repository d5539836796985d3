"""At 1366×768 nothing wraps or is cut short while there is room beside it."""

import pytest
from PySide6.QtCore import QSize

from core.views.scene import NO_CELL, occupant_view
from gui.play.tab.captor_bar import CaptorBar
from gui.scene.arrangement import Arrangement
from tests.gaols import gaol


@pytest.mark.parametrize("game", ["legends", "srd35", "srd51", "srd52", "action", "nonlethal"])
def test_the_captors_buttons_keep_to_one_row_in_a_scene_with_cells(gm, game):
    gm.window.resize(1366, 768)
    gm.document.start(gaol(game, 2))
    gm.select("Wren")
    assert gm.find("Release all").y() == gm.page.findChild(CaptorBar).mark_button.y()
    assert not game.startswith("srd5") or gm.find("Knock out").y() == gm.find("Release all").y()


def test_captives_who_are_alone_in_their_cells_have_the_whole_width():
    board = Arrangement({"pit": ["vex"], "cage": ["odo"], NO_CELL: []}, QSize(540, 600), 16)
    assert board.rect_of(1).width() > 500


def test_a_tile_gives_the_degree_once():
    night = gaol("legends", 2)
    tile = occupant_view(night, night.characters["ash"])
    assert f"{tile.bonds} {tile.penalties}".lower().count("degree") == 1


def test_prep_names_a_plain_tether_once(gm):
    gm.document.start(gaol("srd52", 2))
    gm.select("Wren")
    gm.press("Ctrl+3")
    assert gm.page.prep.content.setup.worn.text() == "Wren: manacles (hands), tether"
