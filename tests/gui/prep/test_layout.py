"""The tab keeps its shape as its contents come and go."""

from PySide6.QtCore import QEvent, QObject

from tests.scenes import play, scene

GANG = play(
    scene("ruleset: legends\ncharacters: [{name: Mara, role: captor}]"),
    "add Thug count=5 helps=false",
    "wear thug* rope hands",
    'wear "Thug 1" shackles feet',
    'wear "Thug 2" gag',
    'wear "Thug 3" blindfold',
    'wear "Thug 4" rope feet',
)


class Heights(QObject):
    """Notes each height that a widget is given."""

    def __init__(self, widget):
        super().__init__(widget)
        self.seen = [widget.height()]
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Resize:
            self.seen.append(event.size().height())
        return False


def test_the_plot_is_not_squeezed_while_the_page_grows(tab, document, settled, qapp):
    plot = tab.outlook.plot
    tab.resize(780, 400)
    tab.advice.forget()
    qapp.processEvents()
    heights = Heights(plot)
    document.start(GANG)
    settled()
    qapp.processEvents()
    assert min(heights.seen) >= plot.sizeHint().height()


def test_another_encounter_opens_at_the_top(tab, document, settled, qtbot):
    bar = tab.scroller.verticalScrollBar()
    tab.resize(780, 300)
    qtbot.waitUntil(lambda: bar.maximum() > 0)
    bar.setValue(bar.maximum())
    tab.hide()
    document.start(GANG)
    tab.show()
    settled()
    assert bar.value() == 0 < bar.maximum()


def test_what_a_group_wears_keeps_to_one_line_and_is_whole_in_its_tooltip(tab, document, selection, settled):
    height = tab.setup.height()
    document.start(GANG)
    selection.select([f"thug-{number}" for number in range(1, 6)])
    settled()
    assert tab.setup.height() == height
    assert "rope (feet) on 1" in tab.setup.worn.toolTip()
