from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QPdfWriter

from core.model.encounter import BODIES
from core.model.looks import LOOKS
from core.model.restraints import PLACES
from core.views.diagram.figure import Figure, Mark
from gui.diagram.holds import HOLDS
from gui.diagram.looks import DRAWINGS
from gui.diagram.palette import INK
from gui.diagram.pictures import paint_figure
from gui.diagram.posing import pose_for, site_of
from gui.kit.theme import LIGHT

HOME = dict.fromkeys(LOOKS, "hands") | {
    **dict.fromkeys(("link", "hogtie", "straitjacket", "net", "contortion"), "body"),
    **dict.fromkeys(("blindfold", "blinders"), "eyes"),
    "gag": "mouth",
    "muffle": "ears",
    "stocks": "feet",
    "pillory": "neck",
}
BONDS = ("rope", "irons", "cuffs", "chain", "keyless", "arcane")
STYLES = ("", "tight", "loose", "bar")
every_body = pytest.mark.parametrize("body", BODIES)


def wearing(body, look, at="", **details):
    return Figure(body=body, marks=(Mark(at=at or HOME[look], look=look, **details),))


def alike(images):
    """The pairs of names whose images match once colour is taken away."""
    greys = {name: image.convertToFormat(QImage.Format.Format_Grayscale8) for name, image in images.items()}
    return [(first, second) for first, second in combinations(greys, 2) if greys[first] == greys[second]]


def test_every_look_has_a_drawing():
    assert DRAWINGS.keys() == LOOKS.keys()


@every_body
@pytest.mark.parametrize("monochrome", [False, True])
def test_no_two_looks_are_alike_even_in_one_material(render, body, monochrome):
    figures = {look: wearing(body, look, material="iron") for look in LOOKS} | {"bare": Figure(body=body)}
    assert alike({name: render(figure, monochrome=monochrome) for name, figure in figures.items()}) == []


@every_body
@pytest.mark.parametrize("look", BONDS)
def test_each_style_differs_in_front_behind_and_at_the_feet(render, body, look):
    images = {
        (style, at, behind): render(wearing(body, look, at, style=style, behind=behind))
        for style in STYLES
        for at, behind in (("hands", False), ("hands", True), ("feet", False))
        if style or look not in ("rope", "chain")  # which are tight unless the game says otherwise
        if not (behind and body == "serpentine")  # which has no back to put them behind
    }
    assert alike(images) == []


@every_body
@pytest.mark.parametrize("place", ["hands", "feet"])
def test_tight_draws_the_limbs_together_and_a_bar_holds_them_apart(body, place):
    def span(style):
        first, second = site_of(pose_for(body, [Mark(at=place, look="irons", style=style)]), place).grips
        return abs(first.centre - second.centre)

    assert span("tight") < span("") < span("loose") < span("bar")


@every_body
def test_each_hold_differs(render, body):
    assert (
        alike({hold: render(Figure(body=body, hold=hold), monochrome=True) for hold in (None, *HOLDS)}) == []
    )


@every_body
@pytest.mark.parametrize("look", LOOKS)
def test_wear_a_jam_and_a_feint_show_in_print(render, body, look):
    states = [{}, {"wear": 0.1}, {"wear": 0.9}, {"jammed": True}, {"feigned": True}]
    assert (
        alike({str(state): render(wearing(body, look, **state), monochrome=True) for state in states}) == []
    )


def test_materials_differ_in_print(render):
    materials = ("steel", "iron", "wood", "silk", "coral", "quartz", "adamant", "moonglass")
    assert (
        alike(
            {name: render(wearing("humanoid", "irons", material=name), monochrome=True) for name in materials}
        )
        == []
    )


def test_a_material_is_known_within_a_longer_name(render):
    cold_iron, iron = (wearing("humanoid", "irons", material=name) for name in ("Cold Iron", "iron"))
    assert render(cold_iron) == render(iron)


@every_body
def test_any_look_shows_at_any_place_and_stays_in_its_rectangle(render, body):
    bare, margin = render(Figure(body=body), margin=12), 12
    inside = bare.rect().adjusted(margin, margin, -margin, -margin)
    for look in LOOKS:
        for place in PLACES:
            image = render(wearing(body, look, place), margin=margin)
            assert image != bare, (look, place)
            with QPainter(image) as painter:
                painter.drawImage(inside, bare, inside)
            assert image == bare, (look, place)


def test_a_second_restraint_at_a_place_does_not_hide_the_first(render):
    irons = Mark(at="feet", look="irons")
    over = {name: Figure(marks=(Mark(at="feet", look=name), irons)) for name in ("cuffs", "rope", "irons")}
    assert (
        alike({name: render(figure) for name, figure in over.items()} | {"": render(Figure(marks=(irons,)))})
        == []
    )


MARKS = st.builds(
    Mark,
    at=st.sampled_from([*PLACES, "tail"]),
    look=st.sampled_from([*LOOKS, "webbing"]),
    label=st.text(max_size=30),
    where=st.text(max_size=30),
    style=st.sampled_from([*STYLES, "odd"]),
    material=st.text(max_size=6),
    behind=st.booleans(),
    wear=st.floats(0, 2),
    jammed=st.booleans(),
    feigned=st.booleans(),
)


@settings(max_examples=80)
@given(st.sampled_from(BODIES), st.lists(MARKS, max_size=8), st.sampled_from([None, *HOLDS]))
def test_ink_has_no_colour_whatever_the_figure(render, body, marks, hold):
    figure = Figure(body=body, marks=tuple(marks), hold=hold)
    assert render(figure, monochrome=True).allGray()
    assert render(figure, size=(280, 380), labels=True) != render(
        figure, size=(280, 380), theme=LIGHT, labels=True
    )


def test_a_page_gets_vector_art(qapp, tmp_path):
    path = tmp_path / "sheet.pdf"
    writer = QPdfWriter(str(path))
    with QPainter(writer) as painter:
        figure = wearing("winged", "irons", label="Irons")
        paint_figure(painter, QRectF(0, 0, 4000, 5000), figure, INK, qapp.font())
    assert b"/Subtype /Image" not in path.read_bytes()
