from itertools import combinations

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont

from core.model.encounter import BODIES
from core.model.restraints import PLACES
from core.views.diagram.figure import Figure, Mark
from gui.diagram.composition import compose
from gui.diagram.labels import without_overlap
from gui.diagram.layout import lay_out
from gui.diagram.palette import Palette
from gui.kit.theme import DARK

pytestmark = pytest.mark.usefixtures("qapp")


def callouts(figure, size=(400, 540), pixels=13):
    font = QFont()
    font.setPixelSize(pixels)
    return lay_out(figure, compose(figure, Palette(DARK)), QRectF(0, 0, *size), font).callouts


@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize("size", [(280, 380), (400, 540), (900, 400)])
@pytest.mark.parametrize("pixels", [11, 13, 26])
@pytest.mark.parametrize("layers", [1, 5])
@pytest.mark.parametrize("lying", [False, True])
def test_crowded_labels_neither_overlap_nor_clip(body, size, pixels, layers, lying):
    marks = (
        Mark(at=place, look="rope", label="Masterwork manacles " * 9, where="W" * 400) for place in PLACES
    )
    placed = callouts(Figure(body=body, marks=tuple(marks) * layers, hold="bonds", lying=lying), size, pixels)
    assert len(placed) == len(PLACES) + 1
    assert all(QRectF(0, 0, *size).contains(callout.rect) for callout in placed)
    assert not any(first.rect.intersects(second.rect) for first, second in combinations(placed, 2))


def test_a_label_follows_the_font_size():
    figure = Figure(marks=(Mark(at="hands", look="rope", label="Rope"),))
    assert callouts(figure, pixels=20)[0].rect.height() > 1.5 * callouts(figure, pixels=10)[0].rect.height()


def test_layered_marks_are_each_named_with_the_title_in_bold():
    marks = (Mark(at="feet", look="rope", where="4 ft"), Mark(at="feet", look="irons", label="<b>Irons"))
    [callout] = callouts(Figure(marks=marks))
    said = [(line.text, line.font.bold()) for line in callout.lines]
    assert said == [("Rope", True), ("4 ft", False), ("<b>Irons", True)]


@pytest.mark.parametrize("facts", [(), ("behind",)])
def test_a_label_says_behind_once(facts):
    [callout] = callouts(Figure(marks=(Mark(at="hands", look="rope", facts=facts, behind=True),)))
    assert [line.text for line in callout.lines] == ["Rope", "behind"]


def test_labels_that_collide_give_way_equally_and_others_stay():
    assert without_overlap([50, 50, 150], [20, 20, 20], 0, 200) == [40, 60, 150]
    assert without_overlap([0, 0, 195], [20, 20, 20], 0, 200) == [0, 20, 180]
