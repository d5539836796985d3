"""Python's garbage collector, run only where it is safe to delete a Qt object."""

import gc
from time import monotonic

from PySide6.QtCore import QAbstractEventDispatcher, QObject

_LEAST_NEW_OBJECTS = 2000
_MIDDLE_EVERY = 10  # collections
_OLDEST_EVERY = 300  # seconds, since scanning everything can take several frames


class Collector(QObject):
    """Turns automatic collection off, and collects between turns of the event loop instead.

    An automatic collection starts wherever an object is made. That may be on the recovery copy's thread or
    the forecast's, where no Qt object may be deleted, or inside a QObject's destructor, where deleting
    another can wait for ever on a lock that the first one holds.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        self._collections = 0
        self._oldest_collected_at = monotonic()
        QAbstractEventDispatcher.instance().awake.connect(self._collect)

    def _collect(self) -> None:
        """Collect the young objects often and the old ones seldom."""
        if gc.get_count()[0] < _LEAST_NEW_OBJECTS:
            return
        self._collections += 1
        if monotonic() - self._oldest_collected_at >= _OLDEST_EVERY:
            self._oldest_collected_at = monotonic()
            gc.collect(2)
        elif self._collections % _MIDDLE_EVERY == 0:
            gc.collect(1)
        else:
            gc.collect(0)
