import pytest
from PySide6.QtCore import QSize

from core.model.encounter import BODIES
from core.views.diagram.figure import Figure, Mark, Opening
from gui.diagram.thumbnails import thumbnail
from gui.kit.theme import DARK, LIGHT

pytestmark = pytest.mark.usefixtures("qapp")
SIZE = QSize(28, 48)


def test_figures_that_differ_only_in_words_share_a_thumbnail():
    plain = Figure(marks=(Mark(at="hands", look="rope"),), hold="arrows")
    wordy = Figure(
        marks=(Mark(at="hands", look="rope", label="Rope", where="5 ft", tip="Tied by Mara"),),
        openings=(Opening(at="feet", label="Bind feet"),),
        hold="arrows",
        hold_label="Pinned by Mara",
    )
    assert thumbnail(plain, SIZE, 1, DARK).cacheKey() == thumbnail(wordy, SIZE, 1, DARK).cacheKey()


def test_a_thumbnail_follows_the_screen_and_the_theme():
    sharp = thumbnail(Figure(), SIZE, 2, DARK)
    assert (sharp.size(), sharp.devicePixelRatio()) == (SIZE * 2, 2)
    assert sharp.toImage() != thumbnail(Figure(), SIZE, 2, LIGHT).toImage()


@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize("place", ["hands", "feet", "body", "neck", "tether"])
@pytest.mark.parametrize("look", ["rope", "irons", "cuffs"])
@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=["dark", "light"])
def test_a_bond_stands_out_from_the_body_while_it_holds(body, place, look, theme):
    def vivid(*marks):
        image = thumbnail(Figure(body=body, marks=marks), SIZE, 1, theme).toImage()
        pixels = [image.pixelColor(x, y) for x in range(SIZE.width()) for y in range(SIZE.height())]
        return sum(pixel.alpha() > 128 and pixel.red() > pixel.blue() + 80 for pixel in pixels)

    assert vivid(Mark(at=place, look=look)) >= 4
    assert vivid() == vivid(Mark(at=place, look=look, feigned=True)) == 0
