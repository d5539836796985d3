"""Stopping the window from the terminal, with Ctrl+C or `kill`."""

import signal
from types import FrameType

from PySide6.QtCore import QObject, QSocketNotifier, QTimer
from PySide6.QtWidgets import QApplication

_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_AFTER_LAUNCH = 250  # ms


class Interruption(QObject):
    """Ends the event loop at a signal, with the exit code that a shell expects."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        for number in _SIGNALS:
            signal.signal(number, self._signalled)
        QTimer.singleShot(_AFTER_LAUNCH, self, self._listen)

    def _listen(self) -> None:
        """Have a signal wake Qt's event loop, since Python handles one only when it next runs."""
        import socket  # slow to import

        self._reader, self._writer = socket.socketpair()
        self._writer.setblocking(False)
        signal.set_wakeup_fd(self._writer.fileno())
        self._notifier = QSocketNotifier(self._reader.fileno(), QSocketNotifier.Type.Read, self)
        self._notifier.activated.connect(self._woken)

    def _woken(self) -> None:
        self._reader.recv(1)

    def _signalled(self, number: int, frame: FrameType | None) -> None:
        """Exit once any change in progress has finished. A second signal ends the process at once."""
        signal.signal(number, signal.SIG_DFL)
        QTimer.singleShot(0, self, lambda: QApplication.exit(128 + number))
