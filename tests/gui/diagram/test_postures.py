"""Who lies down, how limbs are held, and where a tether begins and ends."""

from itertools import permutations

import pytest
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QFont

from core.model.encounter import BODIES
from core.model.restraints import PLACES
from core.rules.condition import effects_on
from core.views.diagram.body import figure_of
from core.views.diagram.figure import Figure, Mark
from core.views.public import public_view
from gui.diagram.composition import compose
from gui.diagram.layout import lay_out
from gui.diagram.palette import Palette
from gui.diagram.posing import site_of, spots_of
from gui.diagram.thumbnails import thumbnail
from gui.kit.theme import DARK
from tests.scenes import play, scene

pytestmark = pytest.mark.usefixtures("qapp")
every_body = pytest.mark.parametrize("body", BODIES)


def figure(encounter, key="vex"):
    who = encounter.characters[key]
    return figure_of(encounter, who, effects_on(encounter, who))


def vex(game, *commands):
    cast = "[{name: Vex, states: willing}, {name: Mott, role: captor, body: winged}]"
    return play(scene(f"ruleset: {game}\ncharacters: {cast}"), *commands)


@pytest.mark.parametrize(
    ("game", "command", "lying"),
    [
        ("srd35", "mark Vex unconscious", True),
        ("srd35", "bind Vex manacles feet", False),
        ("legends", "bind Vex rope feet", True),
        ("action", "bind Vex rope feet tight", True),
        ("action", "bind Vex rope feet loose", False),
    ],
)
def test_the_tables_say_who_lies_down(game, command, lying):
    encounter = vex(game, command)
    assert figure(encounter).lying == public_view(encounter).characters[0].figure.lying == lying


@every_body
def test_one_who_lies_is_wider_than_tall_even_in_a_thumbnail(body):
    standing, lying = Figure(body=body), Figure(body=body, lying=True)
    upright, flat = (compose(each, Palette(DARK)).bounds for each in (standing, lying))
    assert upright.height() > upright.width()
    assert flat.width() > 1.5 * flat.height()
    first, second = (thumbnail(each, QSize(33, 46), 1, DARK).toImage() for each in (standing, lying))
    assert first != second


def test_a_pillory_holds_up_the_unconscious():
    marks = (Mark(at="neck", look="pillory"),)
    assert compose(Figure(marks=marks, lying=True), Palette(DARK)).pose.body == "humanoid"


@every_body
def test_no_label_of_one_who_lies_covers_a_leader_or_the_body(body):
    lying = Figure(
        body=body, marks=tuple(Mark(at=at, look="rope", where="w " * 40) for at in PLACES), lying=True
    )
    callouts = lay_out(lying, compose(lying, Palette(DARK)), QRectF(0, 0, 400, 540), QFont()).callouts
    for one, other in permutations(callouts, 2):
        leader = QRectF(one.target.x(), one.target.y(), 1, one.rect.top() - one.target.y()).normalized()
        assert not any(other.rect.intersects(area) for area in (leader, *one.spots))


def gap_between(body, place, **mark):
    pose = compose(Figure(body=body, marks=(Mark(at=place, **mark),)), Palette(DARK)).pose
    first, second = site_of(pose, place).grips
    return abs(first.centre - second.centre) - first.radius - second.radius


@every_body
@pytest.mark.parametrize(("place", "behind"), [("hands", False), ("hands", True), ("feet", False)])
def test_bound_limbs_are_as_close_as_their_bond_keeps_them(body, place, behind):
    rope = gap_between(body, place, look="rope", behind=behind)
    irons, loose, bar = (
        gap_between(body, place, look="irons", style=style, behind=behind) for style in ("", "loose", "bar")
    )
    assert rope < 10 < irons < loose < bar


def test_each_end_of_a_tether_is_labelled_with_the_name_of_the_other():
    def title(encounter, key):
        shown = figure(encounter, key)
        callouts = lay_out(shown, compose(shown, Palette(DARK)), QRectF(0, 0, 600, 540), QFont()).callouts
        return next(callout.lines[0].text for callout in callouts if callout.place == "tether")

    led = vex("action", "bind Vex rope hands", "tether Vex Mott")
    assert (title(led, "vex"), figure(led, "mott").marks) == ("To Mott", ())
    assert title(play(led, "bind Mott rope feet force"), "mott") == "To Vex"
    assert title(play(led, "tether Vex wagon"), "vex") == "To wagon"


@every_body
@pytest.mark.parametrize("lying", [False, True])
def test_only_a_tether_to_an_object_has_a_post(body, lying):
    for to_someone in (False, True):
        led = Figure(body=body, marks=(Mark(at="tether", look="rope", to_someone=to_someone),), lying=lying)
        composition = compose(led, Palette(DARK))
        drawn = [sketch for sketch in composition.sketches if sketch in composition.owners]
        assert len(drawn) == (1 if to_someone else 2)
        assert all(composition.box.adjusted(-4, -4, 4, 6).contains(each.bounds) for each in drawn)


@pytest.mark.parametrize(
    ("bonds", "place"),
    [(["rope hands", "manacles feet"], "feet"), (["manacles feet", "manacles hands"], "hands")],
)
def test_a_chain_hangs_from_a_bond_and_from_metal_if_there_is_any(bonds, place):
    chained = figure(vex("srd35", *(f"bind Vex {bond} force" for bond in bonds), "tether Vex ring"))
    composition = compose(chained, Palette(DARK))
    [_, line] = (sketch for sketch, owner in composition.owners.items() if owner == "tether")
    reached = [at for at in ("hands", "feet") if spots_of(composition.pose, at)[-1].intersects(line.bounds)]
    assert reached[0] == chained.marks[-1].hangs_from == place


def test_a_long_label_under_a_lying_body_has_the_room_that_is_beside_it():
    gear = ("manacles hands", "blindfold", "gag", "dimensional-shackles feet")
    lying = figure(
        vex(
            "srd52", *(f"bind Vex {each} force" for each in gear), "mark Vex grappled", "mark Vex unconscious"
        )
    )
    font = QFont()
    font.setPixelSize(13)
    layout = lay_out(lying, compose(lying, Palette(DARK)), QRectF(0, 0, 360, 520), font)
    feet = next(callout for callout in layout.callouts if callout.place == "feet")
    assert feet.lines[0].text == "Dimensional shackles"
