"""Connecting Qt's signals and timers to plain Python callables."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, SignalInstance


def connect_plain(signal: SignalInstance, handler: Callable[[], object]) -> None:
    """Call `handler` with no arguments. PySide would fill an optional one with the signal's `checked`."""
    signal.connect(lambda: handler())


def single_shot(parent: QObject, milliseconds: int, slot: Callable[[], object]) -> QTimer:
    """A stopped timer that calls `slot` once after each start. Starting it again puts the call off."""
    timer = QTimer(parent)
    timer.setSingleShot(True)
    timer.setInterval(milliseconds)
    timer.timeout.connect(slot)
    return timer
