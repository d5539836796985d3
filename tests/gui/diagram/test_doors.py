from itertools import combinations

import pytest
from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter

from core.views.diagram.door import DoorFigure, surround_of
from gui.diagram.doors import door_thumbnail, paint_door
from gui.kit.theme import DARK, LIGHT

pytestmark = pytest.mark.usefixtures("qapp")
LOOKS = ("wooden-door", "strong-door", "iron-door", "bars")
STATES = (
    {},
    {"keyed": False},
    {"open": True},
    {"broken": True},
    {"open": True, "broken": True},
    {"open": True, "feigned": True},
    {"jammed": True},
    {"wear": 0.2},
    {"wear": 0.5},
    {"wear": 0.7},
    {"wear": 1},
    {"material": "adamant"},
    *({"surround": surround} for surround in ("timber", "cage", "wagon", "pit")),
    {"surround": "pit", "open": True, "broken": True},
    {"broken": True, "feigned": True, "jammed": True, "wear": 1},
)
DOORS = tuple(DoorFigure(look=look, **state) for look in LOOKS for state in STATES)


def picture(door, size=(150, 200), *, theme=DARK, margin=0):
    image = QImage(size[0] + 2 * margin, size[1] + 2 * margin, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        paint_door(painter, QRectF(margin, margin, *size), door, theme=theme)
    return image


def is_blank_outside(image, rect):
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
        painter.fillRect(rect, QColor("black"))
    return not any(bytes(image.constBits()))


@pytest.mark.parametrize("size", [(27, 36), (150, 200)])
@pytest.mark.parametrize("theme", [DARK, LIGHT])
def test_every_look_and_state_differs_from_every_other(size, theme):
    images = {door: picture(door, size, theme=theme) for door in DOORS}
    assert [(one, other) for one, other in combinations(DOORS, 2) if images[one] == images[other]] == []


@pytest.mark.parametrize("size", [(27, 36), (48, 64), (300, 400), (200, 40), (40, 200), (0, 0)])
def test_nothing_is_painted_outside_the_rect(size):
    for door in DOORS:
        assert is_blank_outside(picture(door, size, margin=12), QRect(12, 12, *size)), door


def test_a_door_keeps_its_shape_in_the_middle_of_a_wide_rect():
    assert is_blank_outside(picture(DOORS[0], (350, 200)), QRect(100, 0, 150, 200))


@pytest.mark.parametrize(
    ("name", "surround"),
    [
        ("North cell", "stone"),
        ("Penance", "stone"),
        ("Cell by the pit", "stone"),
        ("Well-guarded place", "stone"),
        ("The cart shed", "timber"),
        ("Cage 3", "cage"),
        ("Slave pens", "cage"),
        ("Prison WAGON", "wagon"),
        ("The pit under the tower", "pit"),
    ],
)
def test_a_cell_is_built_as_its_name_says(name, surround):
    assert surround_of(name) == surround


def test_what_is_unknown_is_drawn_as_usual():
    assert picture(DoorFigure(look="hatch", material="oak", wear=-1)) == picture(DOORS[0])


def test_a_thumbnail_is_cached_and_follows_the_screen_and_the_theme():
    size = QSize(28, 48)
    sharp = door_thumbnail(DOORS[0], size, 2, DARK)
    assert (sharp.size(), sharp.devicePixelRatio()) == (size * 2, 2)
    assert sharp.cacheKey() == door_thumbnail(DoorFigure(look=LOOKS[0]), size, 2, DARK).cacheKey()
    assert sharp.toImage() != door_thumbnail(DOORS[0], size, 2, LIGHT).toImage()
    assert door_thumbnail(DOORS[0], QSize(), 1, DARK).isNull()
