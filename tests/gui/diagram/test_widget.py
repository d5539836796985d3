import pytest
from PySide6.QtCore import QEvent, QPoint, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QIcon, QPalette, QShortcut, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QToolTip, QVBoxLayout, QWidget

import resources
from core.model.encounter import BODIES
from core.model.restraints import PLACES
from core.views.diagram.figure import Figure, Mark, Opening
from gui.diagram.widget import BodyDiagram

Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton
ROPE = Mark(at="hands", look="rope", label="Rope", where="5 ft", tip="Tied by <b>Mara</b> & Tobin")
OPENINGS = (Opening(at="feet", label="Bind feet", suggested=True), Opening(at="mouth", label="Gag"))
TIED = Figure(marks=(ROPE,), openings=OPENINGS)


def point_at(diagram, position):
    QTest.mouseMove(diagram.window().windowHandle(), diagram.mapToParent(position))


@pytest.fixture
def diagram(qtbot):
    """Between two other controls, the first of which has the focus."""
    window, diagram = QWidget(), BodyDiagram()
    qtbot.addWidget(window)
    layout = QVBoxLayout(window)
    for widget in (QLineEdit(objectName="before"), diagram, QLineEdit(objectName="after")):
        layout.addWidget(widget)
    diagram.set_figure(TIED)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    point_at(diagram, QPoint(1, 1))
    yield diagram


@pytest.fixture
def activated(diagram):
    places = []
    diagram.place_activated.connect(lambda place, _: places.append(place))
    return places


@pytest.fixture
def press(qtbot):
    def press(*keys):
        for key in keys:
            qtbot.keyClick(QApplication.focusWidget(), key)
        return QApplication.focusWidget().objectName()

    return press


@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize("size", [(280, 380), (400, 540)])
@pytest.mark.parametrize(
    "marks",
    [
        (),
        (Mark(at="neck", look="pillory"),),
        (Mark(at="body", look="straitjacket"),),
        (Mark(at="body", look="hogtie", behind=True),),
    ],
)
def test_a_click_on_any_place_or_its_label_reaches_it(qtbot, diagram, activated, body, size, marks):
    diagram.setFixedSize(*size)
    openings = tuple(Opening(at=place, label="Bind") for place in PLACES)
    diagram.set_figure(Figure(body=body, marks=marks, openings=openings))
    for rect_of in (diagram.place_rect, diagram.label_rect):
        for place in PLACES:
            qtbot.mouseClick(diagram, LEFT, pos=rect_of(place).center())
    assert activated == [*PLACES, *PLACES]


def test_a_click_gives_its_position_for_a_menu(qtbot, diagram):
    point = diagram.place_rect("hands").center()
    with qtbot.waitSignal(diagram.place_activated) as signal:
        qtbot.mouseClick(diagram.window().windowHandle(), LEFT, pos=diagram.mapToParent(point))
    assert signal.args == ["hands", diagram.mapToGlobal(point)]


def test_a_place_with_nothing_to_do_takes_no_click(qtbot, diagram, activated):
    point = diagram.place_rect("feet").center()
    diagram.set_figure(Figure(marks=(ROPE,), hold="arrows"))
    for position in (point, diagram.label_rect("hold").center()):
        qtbot.mouseClick(diagram, LEFT, pos=position)
    assert activated == []
    assert diagram.place_rect("feet").isEmpty()


def test_a_press_dragged_off_its_place_does_nothing(qtbot, diagram, activated):
    qtbot.mousePress(diagram, LEFT, pos=diagram.place_rect("hands").center())
    qtbot.mouseRelease(diagram, LEFT, pos=diagram.place_rect("feet").center())
    assert activated == []


def test_arrows_move_from_place_to_place_and_enter_or_space_activates(activated, press):
    press(Key.Key_Tab, Key.Key_Return, Key.Key_Down, Key.Key_Space, Key.Key_Down, Key.Key_Enter)
    press(Key.Key_Up, Key.Key_Up, Key.Key_Return)
    assert activated == ["hands", "feet", "mouth", "hands"]


def test_the_diagram_is_one_tab_stop_that_remembers_its_place(diagram, press):
    assert press(Key.Key_Tab, Key.Key_Up) == "mouth"
    assert press(Key.Key_Tab) == "after"
    assert press(Key.Key_Backtab) == "mouth"
    assert press(Key.Key_Backtab) == "before"


def test_a_diagram_with_nothing_to_do_is_no_tab_stop(diagram, press):
    diagram.set_figure(Figure())
    assert press(Key.Key_Tab) == "after"


def test_a_window_shortcut_does_not_take_space_from_a_focused_place(diagram, activated, press):
    QShortcut(Key.Key_Space, diagram.window())
    press(Key.Key_Tab, Key.Key_Space)
    assert activated == ["hands"]


def test_the_focus_stays_in_the_diagram_when_its_place_goes(diagram, press):
    assert press(Key.Key_Tab, Key.Key_Down) == "feet"
    diagram.set_figure(Figure(marks=(ROPE,)))
    assert press() == "hands"


def test_focus_and_hover_each_show(diagram, press):
    at_rest = diagram.grab().toImage()
    point_at(diagram, diagram.place_rect("hands").center())
    hovered = diagram.grab().toImage()
    press(Key.Key_Tab)
    assert at_rest != hovered != diagram.grab().toImage()


def test_the_place_under_the_pointer_and_the_one_with_the_focus_name_themselves(diagram, press, monkeypatch):
    def named():
        tags = {}
        monkeypatch.setattr(
            "gui.diagram.widget.paint_name", lambda _, at, point, *__: tags.update({at: point})
        )
        diagram.grab()
        return tags

    assert named() == {}
    for place in ("hands", "feet", "mouth"):
        point_at(diagram, point := diagram.place_rect(place).center())
        assert named() == {place: point.toPointF()}
    point_at(diagram, QPoint(1, 1))
    press(Key.Key_Tab, Key.Key_Down)
    assert list(named()) == ["feet"]


def test_a_tooltip_shows_the_tip_as_plain_text(diagram):
    point = diagram.place_rect("hands").center()
    QApplication.sendEvent(diagram, QHelpEvent(QEvent.Type.ToolTip, point, diagram.mapToGlobal(point)))
    shown = QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()
    QToolTip.hideText()
    assert shown.splitlines() == ["Rope", "5 ft", ROPE.tip]


def test_a_screen_reader_can_name_and_press_each_place(diagram, activated):
    worn = Mark(at="hands", look="irons", wear=0.5, jammed=True)
    diagram.set_figure(Figure(marks=(ROPE, worn), openings=OPENINGS))
    buttons = [button for button in diagram.findChildren(QAbstractButton) if button.isVisible()]
    names = [button.accessibleName() for button in buttons]
    assert names == ["Mouth: Gag", "Hands: Rope, 5 ft; Irons, jammed · damaged", "Feet: Bind feet"]
    buttons[-1].click()
    assert activated == ["feet"]


def test_an_equal_figure_is_not_painted_again(qapp, qtbot):
    class Counting(BodyDiagram):
        paints = 0

        def paintEvent(self, event):
            self.paints += 1

    qtbot.addWidget(diagram := Counting())
    diagram.show()
    counts = []
    for figure in (TIED, Figure(marks=(ROPE,), openings=OPENINGS), Figure()):
        diagram.set_figure(figure)
        qapp.processEvents()
        counts.append(diagram.paints)
    assert counts[0] == counts[1] < counts[2]


def test_the_art_follows_the_palette(qapp, diagram):
    original, chests = qapp.palette(), []
    for colour in ("black", "white"):
        qapp.setPalette(QPalette(QColor(colour)))
        chests.append(diagram.grab().toImage().pixelColor(diagram.width() // 2 - 12, diagram.height() // 3))
    qapp.setPalette(original)
    assert chests[0].lightness() + 50 < chests[1].lightness()


def test_labels_follow_the_widget_font(diagram):
    before, font = diagram.label_rect("hands").height(), diagram.font()
    font.setPixelSize(28)
    diagram.setFont(font)
    assert diagram.label_rect("hands").height() > before


def test_the_app_icon_draws_at_sixteen_pixels(qapp):
    image = QIcon(str(resources.ROOT / "icons" / "gaoler.svg")).pixmap(QSize(16, 16)).toImage()
    lightness = [image.pixelColor(x, y).lightness() for x in range(2, 14) for y in range(2, 14)]
    assert max(lightness) - min(lightness) > 150
