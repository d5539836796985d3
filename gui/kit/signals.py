"""Connecting Qt's signals to plain Python callables."""

from collections.abc import Callable

from PySide6.QtCore import SignalInstance


def connect_plain(signal: SignalInstance, handler: Callable[[], object]) -> None:
    """Call `handler` with no arguments. PySide would fill an optional one with the signal's `checked`."""
    signal.connect(lambda: handler())
