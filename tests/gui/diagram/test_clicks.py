"""Whatever is drawn takes the click. Where it is drawn is read from the painted pixels."""

import re
from functools import cache

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest

from core.model.encounter import BODIES
from core.model.looks import LOOKS
from core.model.restraints import PLACES
from core.rules.equipment.gear import catalog
from core.rules.ruleset import SHIPPED
from core.views.diagram.figure import Figure, Mark, Opening
from gui.diagram import composition, looks, painting
from gui.diagram.composition import compose
from gui.diagram.palette import Palette
from gui.diagram.sketch import Sketch
from gui.diagram.widget import BodyDiagram
from gui.kit import theme
from tests.scenes import scene as encounter_of

DYE = QColor("magenta")
MOST_CLICKS = 120


@cache
def places_of(look):
    """Wherever any game's gear wears it."""
    gear = [g for game in SHIPPED for g in catalog(encounter_of(f"ruleset: {game}")).values()]
    return sorted({place for g in gear if g.look == look for place in g.places}) or ["hands"]


@pytest.fixture
def diagram(qtbot):
    made = BodyDiagram()
    qtbot.addWidget(made)
    made.resize(380, 520)
    made.show()
    return made


def show(diagram, body, *marks, lying=False):
    bare = [place for place in PLACES if all(mark.at != place for mark in marks)]
    openings = tuple(Opening(at=place, label="Bind", suggested=place == bare[0]) for place in bare)
    diagram.set_figure(Figure(body=body, marks=marks, openings=openings, lying=lying))


def opened(diagram, points):
    places = []
    connection = diagram.place_activated.connect(lambda place, _: places.__setitem__(-1, place))
    for point in points:
        places.append("nothing")
        QTest.mouseClick(diagram, Qt.MouseButton.LeftButton, pos=point)
    diagram.disconnect(connection)
    return set(places)


def dyed_pixels(diagram):
    """Both ends of each run of dye."""
    palette = Palette(theme.current())
    image = QImage(diagram.size(), QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        painting.paint_layout(painter, compose(diagram.figure(), palette), diagram._layout, palette)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for callout in diagram._layout.callouts:  # a plus lies on top
            painting.paint_hint(painter, callout, palette)
    runs = re.finditer(rb"(?:\xff\x00\xff\xff)+", bytes(image.constBits()))
    ends = [at // 4 for run in runs for at in (run.start(), run.end() - 4)]
    return [QPoint(at % image.width(), at // image.width()) for at in ends]


def thinned(points):
    return points[:: len(points) // MOST_CLICKS | 1]


@pytest.fixture
def dye(monkeypatch):
    """Paints in magenta the restraints that pass a test."""
    draw, paint, stamp, marks, dyed = looks.draw, Sketch.paint, Sketch.stamp, {}, []

    def noting(mark, *more):
        art = draw(mark, *more)
        marks[art.under] = marks[art.over] = mark
        return art

    def stamping(sketch, painter, origin, scale):
        if not (sketch in marks and dyed[-1](marks[sketch])):
            return stamp(sketch, painter, origin, scale)
        layer = QImage(painter.device().size(), QImage.Format.Format_ARGB32_Premultiplied)
        layer.fill(0)
        with QPainter(layer) as inner:
            inner.setRenderHint(QPainter.RenderHint.Antialiasing)
            inner.translate(origin.toPoint())
            inner.scale(scale, scale)
            paint(sketch, inner)
            inner.resetTransform()
            inner.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            inner.fillRect(layer.rect(), DYE)
        return painter.drawImage(0, 0, layer)

    composition._compose.cache_clear()
    monkeypatch.setattr(looks, "draw", noting)
    monkeypatch.setattr(Sketch, "stamp", stamping)
    dyed.append(lambda mark: False)
    return dyed.append


@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize("lying", [False, True])
def test_every_look_and_its_label_open_their_own_place(diagram, dye, body, lying):
    dye(lambda mark: True)
    wrong = {}
    for look in LOOKS:
        for place in places_of(look):
            show(diagram, body, Mark(at=place, look=look), lying=lying)
            places = opened(diagram, thinned(dyed_pixels(diagram)))
            if places != {place} or opened(diagram, [diagram.label_rect(place).center()]) != places:
                wrong[look, place] = places
    assert wrong == {}


@pytest.mark.parametrize("body", BODIES)
def test_where_restraints_cross_the_one_on_top_opens(diagram, dye, body):
    worn = {"neck": "pillory", "hands": "irons", "feet": "rope", "body": "net", "tether": "chain"}
    show(diagram, body, *(Mark(at=place, look=look) for place, look in worn.items()))
    for place in worn:
        dye(lambda mark, place=place: mark.at == place)
        assert opened(diagram, dyed_pixels(diagram)) == {place}


@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize("size", [(280, 380), (380, 520)])
@pytest.mark.parametrize("lying", [False, True])
def test_every_plus_opens_its_own_place(diagram, monkeypatch, body, size, lying):
    middles = {}

    class Noting:
        def __init__(self, painter, place):
            self.painter, self.place = painter, place

        def __getattr__(self, name):
            return getattr(self.painter, name)

        def drawEllipse(self, middle, *radii):
            middles[self.place] = middle.toPoint()

    monkeypatch.setattr(
        "gui.diagram.widget.paint_hint",
        lambda painter, callout, palette: painting.paint_hint(
            Noting(painter, callout.place), callout, palette
        ),
    )
    diagram.setFixedSize(*size)
    rim = [QPoint(0, 0), QPoint(4, 0), QPoint(-4, 0), QPoint(0, 4), QPoint(0, -4)]
    for marks in ([], *([Mark(at=places_of(look)[0], look=look)] for look in LOOKS)):
        middles.clear()
        show(diagram, body, *marks, lying=lying)
        diagram.grab()
        assert len(middles) == len(PLACES) - len(marks) - 1
        for place, middle in middles.items():
            assert opened(diagram, [middle + step for step in rim]) == {place}, marks


def test_in_the_window_the_plus_by_the_eyes_offers_a_blindfold(gm):
    gm.open("ruleset: srd35\ncharacters: {name: Vex, states: [helpless]}")
    diagram = gm.page.play.diagram
    spot = diagram.place_rect("eyes")
    left = diagram.label_rect("eyes").center().x() < spot.center().x()
    gm.click_at(diagram, QPoint(spot.left() - 9 if left else spot.right() + 9, spot.center().y()))
    assert any("Blind" in item for item in gm.menu())
