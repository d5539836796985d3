"""The manual's first scene, step by step."""

from msgspec.structs import replace
from PySide6.QtWidgets import QComboBox

from core.model.times import HOUR
from core.views.public import public_view


def test_the_first_scene_of_the_manual_can_be_followed(gm, qtbot):
    gm.type("4 goblin warriors")
    gm.press("Return")
    gm.settle()
    gm.click("Tied hand and foot")
    gm.click("OK")
    gm.press("Ctrl+3")
    gm.click("Starts day 1 20:00")
    gm.type("22:00")
    gm.press("Return")
    gm.click("+ Add")
    gm.fill("name", "Brack, Sefa, Quill, Otto")
    gm.pick(gm.top.findChild(QComboBox, "role"), "Captor")
    gm.click("A player's character")
    gm.click("OK")
    gm.click("Journey or stay")
    gm.click("OK")
    assert [watch.start for watch in gm.encounter.watches[:4]] == [0, 2 * HOUR, 4 * HOUR, 6 * HOUR]
    assert gm.wears("Goblin Warrior 4") == ["rope@hands", "rope@feet"]
    assert not gm.encounter.log
    tab = gm.page.prep.content
    qtbot.waitUntil(lambda: not tab.worker.busy, timeout=30_000)
    assert "at once" in tab.headline.when.text()
    gm.command("set Quill perception=-1")
    qtbot.waitUntil(lambda: not tab.worker.busy, timeout=30_000)
    assert "Quill's watch" in tab.headline.when.text()
    gm.click(tab.rows.rows[0])
    qtbot.waitUntil(tab.rows.ways.isVisible)
    assert tab.advice.cards[0].isEnabled()

    gm.document.start(replace(gm.encounter, seed=1))
    gm.press("Ctrl+1")
    gm.select("Goblin Warrior 1")
    assert gm.cards()["Slip the rope · hands"].value == "40%"
    assert public_view(gm.encounter).on_watch == ("Brack",)
    gm.click("Until dawn")
    assert 4 * HOUR < gm.encounter.clock < 5 * HOUR
    assert gm.encounter.wait_until == 8 * HOUR
