"""Garbage is collected by the window's event loop, and nowhere else."""

import gc
import os
import subprocess
import sys
import weakref

from gui.app.collector import Collector

# Each cause of a collection is forced in the real application, with an orphan waiting to be collected.
FORCED = """
import gc, threading
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication
from gui.app.application import start_application

manager = start_application(None)
place = "the event loop"


def make_garbage():
    return [[] for _ in range(100_000)]


def collected():
    print(place)
    QTimer.singleShot(0, QApplication.exit)


orphan = QObject()
orphan.itself = orphan
orphan.destroyed.connect(collected)
del orphan

place = "a destructor"
dying = QObject()
dying.destroyed.connect(lambda: make_garbage())
del dying

place = "another thread"
thread = threading.Thread(target=make_garbage)
thread.start()
thread.join()

place = "the event loop"
kept = make_garbage()
QApplication.exec()
"""


def test_neither_a_destructor_nor_another_thread_collects_an_orphan():
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    run = subprocess.run(
        [sys.executable, "-c", FORCED], env=environment, capture_output=True, text=True, timeout=60
    )
    assert (run.returncode, run.stdout.strip()) == (0, "the event loop"), run.stderr


class Cycle:
    def __init__(self):
        self.itself = self


def test_garbage_that_has_grown_old_is_collected_too(qtbot, owner, monkeypatch):
    monkeypatch.setattr("gui.app.collector._OLDEST_EVERY", 0)
    monkeypatch.setattr("gui.app.collector._LEAST_NEW_OBJECTS", 0)
    cycle = Cycle()
    old = weakref.ref(cycle)
    gc.collect()
    del cycle
    try:
        Collector(owner)
        qtbot.waitUntil(lambda: old() is None, timeout=60_000)
    finally:
        gc.enable()
