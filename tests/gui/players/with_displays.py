"""Run by `test_displays.py`. An offscreen display cannot be unplugged, so it is left off Qt's list."""

import pytest
from PySide6.QtGui import QGuiApplication

TOGGLE = "Ctrl+Shift+P"


@pytest.fixture(scope="session")
def qapp_args():
    return ["gaoler", "-platform", "offscreen:configfile=displays.json"]


class Desk:
    def __init__(self, application, gm):
        self.application, self.gm = application, gm
        self._every_screen = QGuiApplication.screens
        self.plugged = ["laptop", "television"]

    @property
    def all(self):
        """Asked for each time, since PySide drops its hold on a screen along with a window that was on it."""
        return {screen.name(): screen for screen in self._every_screen()}

    def plug(self, name):
        self.plugged.append(name)
        self.application.screenAdded.emit(self.all[name])
        self.gm.settle()

    def unplug(self, name):
        self.plugged.remove(name)
        self.application.screenRemoved.emit(self.all[name])
        self.gm.settle()

    def move(self, window, name):
        window.move(self.all[name].geometry().topLeft())
        self.gm.settle()

    @property
    def players(self):
        window = self.gm.window.players
        if not window.isVisible():
            return "hidden"
        name = next(name for name in self.plugged if self.all[name].geometry().contains(window.geometry()))
        return f"{'fills' if window.isFullScreen() else 'framed on'} the {name}"


@pytest.fixture
def desk(qapp, gm, monkeypatch):
    """A laptop, with the player window open on a television."""
    desk = Desk(qapp, gm)
    monkeypatch.setattr(QGuiApplication, "screens", lambda: [desk.all[name] for name in desk.plugged])
    desk.move(gm.window, "laptop")
    gm.open("ruleset: legends\ncharacters: [{name: Vex}]")
    gm.press(TOGGLE)
    assert desk.players == "fills the television"
    return desk


def test_it_steps_aside_and_returns_up_to_date(desk, gm):
    desk.unplug("television")
    assert desk.players == "hidden"
    assert "waits for its display" in gm.page.status.text()
    gm.press("M")
    desk.plug("television")
    assert (desk.players, gm.window.players.view.clock) == ("fills the television", 60)
    assert "waits" not in gm.page.status.text()


def test_reopened_meanwhile_it_has_a_frame_until_its_display_returns(desk, gm):
    gm.press(TOGGLE)
    desk.unplug("television")
    gm.press(TOGGLE)
    assert desk.players == "framed on the laptop"
    desk.plug("television")
    assert desk.players == "fills the television"


def test_once_closed_it_stays_away(desk, gm):
    desk.unplug("television")
    gm.press(TOGGLE, TOGGLE)
    desk.plug("television")
    assert desk.players == "hidden"
    assert not gm.window.players_watching()


def test_it_can_be_closed_while_it_waits(desk, gm):
    desk.unplug("television")
    players = gm.window.players
    players.close()
    assert not players.placement.waiting


def test_it_moves_to_another_display_only_when_asked(desk, gm):
    desk.plug("projector")
    desk.unplug("television")
    assert desk.players == "hidden"
    gm.press(TOGGLE)
    assert desk.players == "fills the projector"


def test_a_mirror_of_the_gms_display_is_no_second_one(desk, gm):
    desk.unplug("television")
    desk.plug("mirror")
    gm.press(TOGGLE)
    assert desk.players == "framed on the laptop"


def test_it_gives_way_to_the_gms_window(desk, gm):
    desk.move(gm.window, "television")
    assert (desk.players, gm.window.isMinimized()) == ("hidden", False)
    desk.move(gm.window, "laptop")
    assert desk.players == "fills the television"


def test_a_closed_lid_does_not_show_the_gms_window_to_the_players(desk, gm):
    desk.move(gm.window, "television")  # as the system does
    desk.unplug("laptop")
    assert gm.window.isMinimized()


@pytest.mark.parametrize("lost", ["television", "projector"])
def test_the_gms_window_stays_up_when_another_display_goes(desk, gm, lost):
    desk.plug("projector")
    desk.unplug(lost)
    assert not gm.window.isMinimized()


def test_a_character_added_while_it_waits_is_not_shown_on_its_return(desk, gm):
    desk.unplug("television")
    gm.press("A")
    gm.fill("name", "Assassin")
    gm.press("Return")
    desk.plug("television")
    assert "assassin" in gm.encounter.characters
    assert [who.name for who in gm.window.players.view.characters] == ["Vex"]


def test_the_display_on_which_the_gm_puts_it_full_screen_becomes_its_own(desk, gm):
    players = gm.window.players
    gm.press("Esc", to=players)
    desk.plug("projector")
    assert desk.players == "framed on the television"
    desk.move(players, "projector")
    gm.press("F11", to=players)
    desk.unplug("projector")
    assert desk.players == "hidden"
    desk.plug("projector")
    assert desk.players == "fills the projector"
