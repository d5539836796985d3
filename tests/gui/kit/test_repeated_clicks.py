"""A GM who clicks again and again on one spot never gets something else."""

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton

from core.model.action import Action
from core.model.encounter import Prompt
from tests.gui.driver import words

CELL = """
ruleset: legends
characters:
  - {name: Vex, states: [pinned], tries: false, stats: {dex: 19}}
  - {name: Mara, role: captor, stats: {dex: 19}}
"""


def spot(gm, target):
    widget = gm.find(target) if isinstance(target, str) else target
    return widget.mapTo(gm.window, widget.rect().center())


def corners(gm):
    buttons = gm.page.play.captors.findChildren(QAbstractButton)
    return [button.mapTo(gm.window, QPoint()) for button in buttons if button.isVisible()]


def test_hurried_tying_moves_nothing_and_never_becomes_a_release(gm):
    gm.open(CELL)
    where, before = spot(gm, "Tie hands in haste"), corners(gm)
    for _ in range(40):
        gm.click_again(where)
        assert corners(gm) == before
    assert gm.wears("Vex") == ["rope@hands", "rope@feet", "rope@body"]
    assert not any("released" in line for line in gm.log())


def test_a_button_that_has_done_its_work_keeps_its_place_and_takes_no_repeated_click(gm):
    gm.open(CELL)
    gm.command("bind vex rope hands")
    release, before = gm.find("Release all"), corners(gm)
    where = spot(gm, release)
    gm.click_again(where)
    gm.click_again(where)
    assert (gm.wears("Vex"), gm.top, corners(gm), words(release)) == ([], gm.window, before, "Tie up")
    assert gm.document.history.undo_label.startswith("Release all")


def test_a_card_that_takes_anothers_place_waits_for_a_fresh_click(gm):
    gm.open(
        """
        ruleset: srd35
        characters:
          - name: Ogre
            stats: {str: 99}
            tries: false
            restraints: [{gear: manacles, at: hands}, {gear: manacles, at: feet}]
        """
    )
    where = spot(gm, next(card for title, card in gm.cards().items() if title.startswith("Burst")))
    gm.click_again(where)
    once = gm.encounter
    assert len(gm.wears("Ogre")) == 1
    for _ in range(3):
        gm.click_again(where)
    assert (gm.encounter, gm.top) == (once, gm.window)


def test_a_double_click_on_a_prompt_does_not_give_another_answer_to_the_next(gm):
    gm.open(CELL)
    prompts = tuple(
        Prompt(text="And now?", who="vex", choices=((label, Action(verb=verb, targets=("vex",))),))
        for label, verb in (("Guard", "guard"), ("Remove", "remove"))
    )
    gm.document.start(replace(gm.encounter, prompts=prompts))
    gm.settle()
    where = spot(gm, next(iter(gm.page.prompt.replies)))
    for _ in range(3):
        gm.click_again(where)
    assert (gm.encounter.prompts, words(gm.window.childAt(where))) == (prompts[1:], "Remove")
    gm.click_again(where, after=2000)
    assert "vex" not in gm.encounter.characters
