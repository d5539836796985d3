"""The open windows, and what a launch brings back into them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication

from core.model.encounter import Encounter
from core.storage import disk
from core.storage.packs import load_packs
from core.storage.recovery import Orphan, orphans
from gui.app.appearance import Appearance
from gui.app.window import MainWindow
from gui.session import bugs
from gui.session.settings import Settings


def _worth_reopening(path: Path) -> bool:
    """Whether to try reopening a file. An unreachable one is tried, so that the GM learns why it failed."""
    return not (disk.is_missing(path) or disk.is_special(path))


class WindowManager(QObject):
    """Owns the main windows and what they share, from launch to quit."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self.settings = Settings(self)
        self.appearance = Appearance(application, self.settings, self)
        self.windows: list[MainWindow] = []

    def launch(self, path: Path | None = None) -> None:
        """Recover all that a crash left, without asking. Then open `path`, or what was open last.

        A failure stops nothing, and is reported in the last window.
        """
        problems: list[str] = []
        with self.appearance.building():
            for orphan in orphans(problems.append):
                problems += self._recover(orphan)
            reopened = [] if self.windows else self.settings.left_open
            for wanted in [path] if path else filter(_worth_reopening, dict.fromkeys(reopened)):
                if not self._window_of(wanted):
                    problems += self._open(wanted)
            if not self.windows:
                self.new_window().show_welcome()
        for window in self.windows:
            window.show()
        problems += [f"A gear pack was left out. {problem}" for problem in load_packs().problems]
        if problems:
            self.windows[-1].warn("\n".join(problems))

    def new_window(self) -> MainWindow:
        """Make an empty window, not yet shown."""
        window = MainWindow(self.settings, self.appearance)
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.quit_requested.connect(self.quit)
        window.closed.connect(self._window_closed)
        window.files.continued.connect(self._open_scene)
        self.windows.append(window)
        return window

    def open_file(self, path: Path) -> None:
        """Show a file that the system hands over: in its own window, or else an empty one, or a new one."""
        empty = next((window for window in self.windows if not window.document.is_open), None)
        window = self._window_of(path) or empty
        if window is None:
            problems, window = self._open(path), self.windows[-1]
            if problems:
                window.warn("\n".join(problems))
        elif window is empty:
            window.files.open(path)
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.show()
        window.raise_()
        window.activateWindow()

    def _window_of(self, path: Path) -> MainWindow | None:
        for window in self.windows:
            if window.document.path and disk.path_key(window.document.path) == disk.path_key(path):
                return window
        return None

    def _open_scene(self, encounter: Encounter) -> None:
        """Give a scene that carries on from another a window of its own, so that the old one is not lost."""
        with self._provisional_window() as window:
            window.document.start(encounter, unsaved=True)
            window.page.banner_controller.show_recap(
                "A new scene. The last one is still open in its own window"
            )
        window.show()

    @contextmanager
    def _provisional_window(self) -> Iterator[MainWindow]:
        """A new window, which is dropped if filling it raises anything, even in a slot."""
        window = self.new_window()
        try:
            with bugs.raised_from_slots():
                yield window
        except Exception:
            self.windows.remove(window)
            window.document.close()
            window.deleteLater()
            raise

    def _open(self, path: Path) -> list[str]:
        """Open a file in a new window. Returns any problems to report."""
        try:
            with self._provisional_window() as window:
                if not window.files.open(path):
                    window.show_welcome()
        except Exception as error:
            return [f"{path.name} cannot be opened. It has not been changed.", bugs.report(error)]
        return []

    def _recover(self, orphan: Orphan) -> list[str]:
        """Open a recovery copy in a new window, and take it over only if that works. Returns any problems."""
        try:
            with self._provisional_window() as window:
                window.document.start(orphan.encounter, orphan.file, unsaved=orphan.unsaved)
                title = "Your unsaved work is back" if orphan.unsaved else "Where you left off"
                window.page.banner_controller.show_recap(title)
        except Exception as error:
            bugs.report(error)
            return [orphan.copy.set_aside()]
        window.document.recovery.adopt(orphan.copy)
        try:
            window.document.storage.follow_file()
        except Exception as error:
            return [bugs.report(error)]
        return []

    def quit(self) -> None:
        """Close every window. Each asks about its own unsaved work, and one Cancel stops the rest."""
        paths = []
        for window in tuple(self.windows):
            if not window.close():
                return
            paths.append(window.document.path)
        self.settings.left_open = [path for path in paths if path]

    def flush_recovery_copies(self) -> None:
        """Write each window's recovery copy now, since it usually runs a moment behind."""
        for window in self.windows:
            if focused := window.focusWidget():
                focused.clearFocus()  # a field commits its text when it loses the focus
            window.document.recovery.flush()

    def _window_closed(self) -> None:
        window = self.sender()
        assert isinstance(window, MainWindow)
        self.windows.remove(window)
        self.settings.left_open = [window.document.path] if window.document.path else []

    def report_bug(self, _kind: object, error: BaseException, _trace: object) -> None:
        """Serve as `sys.excepthook`: log the exception, and warn in every window, which stays open."""
        if isinstance(error, KeyboardInterrupt):
            QApplication.exit(1)  # the recovery copies stay, as after a crash
            return
        message = bugs.report(error)
        for window in self.windows:
            window.warn(message)
