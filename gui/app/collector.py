"""Python's garbage collector, run only where it is safe to delete a Qt object."""

import gc

from PySide6.QtCore import QObject, QTimer

_INTERVAL = 100  # ms
_LEAST_NEW_OBJECTS = 2000
_OLDER_EVERY = 10  # collections of one generation for each of the next


class Collector(QObject):
    """Turns automatic collection off, and collects from the event loop instead.

    An automatic collection starts wherever an object is made. That may be on the recovery copy's thread or
    the forecast's, where no Qt object may be deleted, or inside a QObject's destructor, where deleting
    another can wait for ever on a lock that the first one holds.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        self._collections = 0
        timer = QTimer(self)
        timer.timeout.connect(self._collect)
        timer.start(_INTERVAL)

    def _collect(self) -> None:
        """Collect the young objects often and the old ones seldom, as Python would."""
        if gc.get_count()[0] < _LEAST_NEW_OBJECTS:
            return
        self._collections += 1
        if self._collections % _OLDER_EVERY**2 == 0:
            gc.collect(2)
        elif self._collections % _OLDER_EVERY == 0:
            gc.collect(1)
        else:
            gc.collect(0)
