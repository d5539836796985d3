from typing import get_args

import pytest

from core.views.effects import EffectLine, Sign
from gui.app.appearance import TEXT_SCALES
from gui.kit import theme
from gui.kit.marks import Mark, MarkedButton, mark_picture, mark_size
from gui.play.tab.effect_list import EffectList


def inked(image, colour):
    """The columns in which the image has this colour."""
    pixels = ((x, y) for x in range(image.width()) for y in range(image.height()))
    return {x for x, y in pixels if image.pixelColor(x, y).name() == colour}


def test_every_mark_has_a_look_of_its_own(qapp):
    looks = {bytes(mark_picture(mark, "#000000", 12, 1).toImage().constBits()) for mark in get_args(Mark)}
    assert len(looks) == len(get_args(Mark))
    assert set(get_args(Sign)) <= set(get_args(Mark))


def test_a_mark_has_the_detail_of_the_screen(qapp):
    picture = mark_picture("tick", "#000000", 12, 2)
    assert (picture.width(), picture.deviceIndependentSize().width()) == (24, 12)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_buttons_mark_follows_the_theme_and_the_text_size(gm, scheme):
    made = MarkedButton("", "dot", style="link")
    made.setParent(gm.window)
    gm.window.appearance.choose_scheme(scheme)
    widths = []
    for steps in (-len(TEXT_SCALES), len(TEXT_SCALES)):
        gm.window.appearance.step_text_size(steps)
        gm.settle()
        made.adjustSize()
        widths.append(len(inked(made.grab().toImage(), theme.current().link)))
    assert 0 < widths[0] < widths[1]


def test_a_mark_gets_room_beside_the_words(gm):
    made = MarkedButton("More", None)
    bare = made.sizeHint().width()
    made.set_mark("down")
    assert made.sizeHint().width() - bare > mark_size(made.font())


def test_an_effects_sign_is_drawn_in_its_colour(gm):
    effects = EffectList()
    effects.show_lines((EffectLine(kind="state", text="", tone="danger"),))
    assert inked(effects.grab().toImage(), theme.current().danger)
    effects.close()
