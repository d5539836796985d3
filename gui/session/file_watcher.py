"""Noticing that a file may have changed."""

import os
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal

from gui.kit.signals import single_shot

_SETTLING_DELAY = 150  # ms; editors save in several steps


class FileWatcher(QObject):
    """Watches one file, and signals once after each burst of changes to it or to its folder."""

    touched = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._path: Path | None = None
        self._timer = single_shot(self, _SETTLING_DELAY, self.touched.emit)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self.signal_soon)
        self._watcher.directoryChanged.connect(self.signal_soon)

    def watch(self, path: Path | None) -> None:
        """Watch this file in place of the last, and its folder too, since a safe save replaces the file."""
        self._path = path
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if path:
            real = Path(os.path.realpath(path))
            if readable := [str(each) for each in (real, real.parent) if os.access(each, os.R_OK)]:
                self._watcher.addPaths(readable)

    def signal_soon(self) -> None:
        """Act as if the file had just changed."""
        if self._path:
            self._timer.start()

    def stop(self) -> None:
        """Signal nothing more, not even a change that has been noticed."""
        self._timer.stop()
        self.watch(None)
