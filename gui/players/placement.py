"""Which display the player window is on, as displays come and go."""

from PySide6.QtCore import QObject, QRect, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from gui.kit.timers import single_shot

_USUAL_SIZE = QSize(1100, 640)
_SETTLING = 200  # ms, within which a window manager gives a new window the keys


def _identity(screen: QScreen) -> tuple[str, ...]:
    """What stays the same when a display is plugged in again, which makes a new `QScreen` of it."""
    return screen.name(), screen.model(), screen.serialNumber()


def _frame_on(screen: QScreen) -> QRect:
    """The place for an ordinary window, in the middle of a display."""
    room = screen.availableGeometry()
    frame = QRect(room.topLeft(), _USUAL_SIZE.boundedTo(room.size() * 0.9))
    frame.moveCenter(room.center())
    return frame


class Placement(QObject):
    """Keeps a window full screen on the players' display, and hidden while that is gone or is the GM's.

    It never picks another display by itself, as there is no telling who can see that one.
    """

    showing = Signal()  # the window is about to be shown
    changed = Signal()  # it was shown, hidden or closed

    def __init__(self, window: QWidget, gms: QWidget) -> None:
        super().__init__(window)
        self._window, self._gms = window, gms
        self._display: tuple[str, ...] | None = None  # the players', whether or not it is plugged in
        self._is_open = False
        self._is_there = False  # whether the window fills the players' display
        self._lost_a_display = False  # since it last looked
        self._keys_timer = single_shot(self, _SETTLING, self._give_back_the_keys)
        window.resize(_USUAL_SIZE)
        self._follow_timer = single_shot(self, 0, self._follow)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self._notice)
        application.screenRemoved.connect(self._notice_loss)
        gms.windowHandle().screenChanged.connect(self._follow_soon)
        for screen in QGuiApplication.screens():
            self._notice(screen)

    @property
    def waiting(self) -> bool:
        """Whether the window has stepped aside, and will be back with its display."""
        return self._is_open and self._window.isHidden()

    def open(self) -> None:
        """Show the window: full screen on a display other than the GM's, or else as an ordinary one."""
        self._is_open = True
        if screen := self._players_screen() or next(iter(self._free_screens()), None):
            self._fill(screen)
        else:
            if self._window.isFullScreen() or not QGuiApplication.screenAt(self._window.geometry().center()):
                self._move(self._gms.screen(), _frame_on(self._gms.screen()))
            self.showing.emit()
            self._window.show()
        self.changed.emit()

    def close(self) -> None:
        """Keep the window from coming back with its display."""
        self._window.hide()
        self._is_open = self._is_there = False
        self.changed.emit()

    def adopt_display(self) -> None:
        """Take the display on which the GM has put the window full screen as the players'."""
        if not self._is_there and self._window.screen() in self._free_screens():
            self._display, self._is_there = _identity(self._window.screen()), True

    def leave_full_screen(self) -> None:
        """Make it an ordinary window, which is the GM's to move."""
        self._display, self._is_there = None, False
        frame = _frame_on(self._window.screen())
        self._window.showNormal()
        self._window.setGeometry(frame)

    def _free_screens(self) -> list[QScreen]:
        """The displays that neither are the GM's nor mirror it."""
        taken = self._gms.screen().geometry()
        return [screen for screen in QGuiApplication.screens() if not screen.geometry().intersects(taken)]

    def _players_screen(self) -> QScreen | None:
        return next((screen for screen in self._free_screens() if _identity(screen) == self._display), None)

    def _notice(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._follow_soon)
        self._follow_soon()

    def _notice_loss(self) -> None:
        self._lost_a_display = True
        self._follow_soon()

    def _put_away_strays(self) -> None:
        """Minimise the GM's windows that are on the players' display, where a closed lid sends them."""
        for window in QApplication.topLevelWidgets():
            is_shown = isinstance(window, QMainWindow) and window.isVisible()
            if is_shown and _identity(window.screen()) == self._display:
                window.showMinimized()

    def _follow_soon(self) -> None:
        """Qt is still moving windows when it tells of a change."""
        self._follow_timer.start()

    def _follow(self) -> None:
        lost, self._lost_a_display = self._lost_a_display, False
        if not self._is_open:
            return
        if lost:
            self._put_away_strays()
        if screen := self._players_screen():
            if not self._is_there or self._window.geometry() != screen.geometry():
                self._fill(screen)
        elif self._is_there:
            self._is_there = False
            self._window.hide()
        self.changed.emit()

    def _fill(self, screen: QScreen) -> None:
        self._display, self._is_there = _identity(screen), True
        self._move(screen, screen.geometry())
        self.showing.emit()
        self._window.showFullScreen()
        self._keys_timer.start()

    def _give_back_the_keys(self) -> None:
        if self._window.isActiveWindow():
            (QApplication.activeModalWidget() or self._gms).activateWindow()

    def _move(self, screen: QScreen, rect: QRect) -> None:
        """Start afresh there. A window manager holds a window that was full screen to its old display."""
        self._window.hide()
        self._window.destroy()  # only the system's window, and not the widget
        self._window.setWindowState(Qt.WindowState.WindowNoState)
        self._window.setScreen(screen)
        self._window.setGeometry(rect)
