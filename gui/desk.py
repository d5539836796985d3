"""The open windows, and what a launch brings back into them."""

from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication

from core.errors import BadInput
from core.storage.packs import load_packs
from core.storage.recovery import Orphan, orphans
from gui import faults
from gui.appearance import Appearance
from gui.settings import Settings
from gui.window import MainWindow


class Desk(QObject):
    def __init__(self, application: QApplication) -> None:
        super().__init__()
        self.settings = Settings()
        self.appearance = Appearance(application, self.settings)
        self.windows: list[MainWindow] = []

    def launch(self, path: Path | None = None) -> None:
        """Bring back all that a crash left, unasked. Then open `path`, or what was open last."""
        damaged: list[Path] = []
        with self.appearance.building():
            for orphan in orphans(damaged.append):
                self._recover(orphan)
            reopened = [] if self.windows else [left for left in self.settings.left_open if left.is_file()]
            recovered = {window.document.path.resolve() for window in self.windows if window.document.path}
            for wanted in [path] if path else reopened:
                if wanted.resolve() not in recovered:
                    self._open(wanted)
            if not self.windows:
                self.new_window().show_welcome()
        for window in self.windows:
            window.show()
        troubles = [f"A damaged recovery copy was set aside as {aside}." for aside in damaged]
        troubles += [f"A gear pack was left out. {problem}" for problem in load_packs().problems]
        if troubles:
            self.windows[-1].warn("\n".join(troubles))

    def new_window(self) -> MainWindow:
        window = MainWindow(self.settings, self.appearance)
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.quit_requested.connect(self.quit)
        window.closed.connect(self._window_closed)
        self.windows.append(window)
        return window

    def _open(self, path: Path) -> None:
        window = self.new_window()
        if not window.files.open(path):
            window.show_welcome()

    def _recover(self, orphan: Orphan) -> None:
        window, encounter, unsaved = self.new_window(), orphan.encounter, orphan.unsaved
        if orphan.file and not unsaved:
            try:
                encounter = orphan.file.load()
            except BadInput:  # the file has gone bad or missing since, so this copy is all there is
                unsaved = True
        window.document.adopt(orphan.copy)
        window.document.start(encounter, orphan.file, unsaved=unsaved)
        window.scene.announcer.welcome_back("Your unsaved work is back" if unsaved else "Where you left off")

    def quit(self) -> None:
        """Each window asks about its own unsaved work, and one Cancel stops the rest."""
        paths = []
        for window in tuple(self.windows):
            if not window.close():
                return
            paths.append(window.document.path)
        self.settings.left_open = [path for path in paths if path]

    def _window_closed(self) -> None:
        window = self.sender()
        assert isinstance(window, MainWindow)
        self.windows.remove(window)
        self.settings.left_open = [window.document.path] if window.document.path else []

    def report_fault(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """For `sys.excepthook`: a bug in any slot leaves the windows, and their encounters, as they were."""
        if isinstance(error, KeyboardInterrupt):
            QApplication.exit(1)  # the recovery copies stay, as after a crash
            return
        message = faults.report(error)
        for window in self.windows:
            window.warn(message)
