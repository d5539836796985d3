"""Which display the player window is on, as displays come and go."""

from PySide6.QtCore import QObject, QRect, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from gui.kit.signals import single_shot

_USUAL_SIZE = QSize(1100, 640)
_FOCUS_DELAY = 200  # ms, within which a window manager gives a new window the keys


def _identity(screen: QScreen) -> tuple[str, ...]:
    """The names by which a display is known when it is plugged in again, which makes a new `QScreen`."""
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

    def __init__(self, window: QWidget, gm_window: QWidget) -> None:
        super().__init__(window)
        self._window, self._gm_window = window, gm_window
        self._display: tuple[str, ...] | None = None  # the players', whether or not it is plugged in
        self._is_open = False
        self._fills_display = False
        self._lost_a_display = False  # since it last looked
        self._focus_timer = single_shot(self, _FOCUS_DELAY, self._return_focus)
        window.resize(_USUAL_SIZE)
        self._follow_timer = single_shot(self, 0, self._follow)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self._screen_added)
        application.screenRemoved.connect(self._screen_removed)
        gm_window.windowHandle().screenChanged.connect(self._follow_soon)
        for screen in QGuiApplication.screens():
            self._screen_added(screen)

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
                self._move(self._gm_window.screen(), _frame_on(self._gm_window.screen()))
            self.showing.emit()
            self._window.show()
        self.changed.emit()

    def close(self) -> None:
        """Keep the window from coming back with its display."""
        self._window.hide()
        self._is_open = self._fills_display = False
        self.changed.emit()

    def adopt_display(self) -> None:
        """Take the display on which the GM has put the window full screen as the players'."""
        if not self._fills_display and self._window.screen() in self._free_screens():
            self._display, self._fills_display = _identity(self._window.screen()), True

    def leave_full_screen(self) -> None:
        """Make the player window an ordinary one, which is the GM's to move."""
        self._display, self._fills_display = None, False
        frame = _frame_on(self._window.screen())
        self._window.showNormal()
        self._window.setGeometry(frame)

    def _free_screens(self) -> list[QScreen]:
        """The displays that neither are the GM's nor mirror it."""
        taken = self._gm_window.screen().geometry()
        return [screen for screen in QGuiApplication.screens() if not screen.geometry().intersects(taken)]

    def _players_screen(self) -> QScreen | None:
        return next((screen for screen in self._free_screens() if _identity(screen) == self._display), None)

    def _screen_added(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._follow_soon)
        self._follow_soon()

    def _screen_removed(self) -> None:
        self._lost_a_display = True
        self._follow_soon()

    def _minimise_gm_windows(self) -> None:
        """Minimise the GM's windows that are on the players' display, where a closed lid sends them."""
        for window in QApplication.topLevelWidgets():
            is_shown = isinstance(window, QMainWindow) and window.isVisible()
            if is_shown and _identity(window.screen()) == self._display:
                window.showMinimized()

    def _follow_soon(self) -> None:
        """Follow a change of displays at the next turn of the event loop, when Qt has moved the windows."""
        self._follow_timer.start()

    def _follow(self) -> None:
        lost, self._lost_a_display = self._lost_a_display, False
        if not self._is_open:
            return
        if lost:
            self._minimise_gm_windows()
        if screen := self._players_screen():
            if not self._fills_display or self._window.geometry() != screen.geometry():
                self._fill(screen)
        elif self._fills_display:
            self._fills_display = False
            self._window.hide()
        self.changed.emit()

    def _fill(self, screen: QScreen) -> None:
        self._display, self._fills_display = _identity(screen), True
        self._move(screen, screen.geometry())
        self.showing.emit()
        self._window.showFullScreen()
        self._focus_timer.start()

    def _return_focus(self) -> None:
        if self._window.isActiveWindow():
            (QApplication.activeModalWidget() or self._gm_window).activateWindow()

    def _move(self, screen: QScreen, rect: QRect) -> None:
        """Make the window afresh on a display.

        A window manager holds a window that was full screen to its old display.
        """
        self._window.hide()
        self._window.destroy()  # only the system's window, and not the widget
        self._window.setWindowState(Qt.WindowState.WindowNoState)
        self._window.setScreen(screen)
        self._window.setGeometry(rect)
