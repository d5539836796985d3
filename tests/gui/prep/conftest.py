import pytest

from gui.play.actions.runner import ActionRunner
from gui.prep.tab import PrepTab
from gui.session.document import Document
from gui.session.selection import Selection
from tests.scenes import scene

ESCORT = """
    ruleset: legends
    starts: 20:00
    characters:
      - {name: Vex, stats: {dex: 12}, restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]}
      - {name: Mara, role: captor}
      - {name: Tobin, role: captor}
"""


@pytest.fixture
def document(owner):
    document = Document(owner)
    document.start(scene(ESCORT))
    yield document
    document.close()


@pytest.fixture
def selection(document, owner):
    return Selection(document, owner)


@pytest.fixture
def tab(qtbot, document, selection, owner):
    tab = PrepTab(document, selection, ActionRunner(document, selection, lambda: False, owner))
    qtbot.addWidget(tab)
    tab.resize(780, 600)
    with qtbot.waitActive(tab):
        tab.show()
        tab.activateWindow()
    qtbot.waitUntil(lambda: not tab.worker.busy)
    return tab


@pytest.fixture
def settled(qtbot, tab):
    """Wait for the work, and give the chance that the tab shows."""

    def wait():
        qtbot.waitUntil(lambda: not (tab.worker.busy or tab.way_finder.busy), timeout=20_000)
        return tab.headline.chance.text()

    return wait
