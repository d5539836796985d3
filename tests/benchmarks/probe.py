"""One fresh process with one window, measured from inside. `benchmarks.window` runs it.

Arguments: what to measure (launch, idle, actions, scene, waits or memory), and an encounter, or none for
the empty window that is the baseline. It imports little, so that the baseline is a fair one.
"""

import os
import sys
import time

if sys.argv[2:]:  # as the `gaoler` command does before it imports Qt
    from gui.app.terminal import preload_core

    preload_core()

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

# A turn of the table: each step changes the list, the diagram or the timers, and most write to the log.
_ROUTINE = (
    "guard {} by=Mara",
    "mark {} state=pinned",
    "bind {} gag",
    "release {} at=mouth",
    "leave {}",
    "slip {} result=failure now",
    "release {} at=feet",
    "bind {} rope feet force",
)


def resident_megabytes() -> float:
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)


def act(window: QMainWindow, count: int, *, waiting: bool = False) -> list[float]:
    """Milliseconds from each action to the end of the repaint that it causes."""
    from core.commands.grammar import parse_command

    document, spans = window.document, []  # type: ignore[attr-defined]
    for step in range(count):
        turn, command = divmod(step, len(_ROUTINE))
        name = f"Captive {turn % 4 + 1}"
        action = parse_command(
            document.encounter, "wait 1 round" if waiting else _ROUTINE[command].format(name)
        )
        if action.targets:
            window.selection.select(action.targets)  # type: ignore[attr-defined]
        QApplication.processEvents()
        began = time.perf_counter()
        assert document.do(action), action
        for _ in range(4):  # tables repaint a turn later than the rest
            QApplication.processEvents()
        spans.append((time.perf_counter() - began) * 1000)
    return spans


def measure(what: str, window: QMainWindow) -> None:
    if what == "launch":
        finish(time.time(), resident_megabytes())
    elif what == "idle":
        QTimer.singleShot(1500, lambda: _idle(time.process_time()))
    elif what == "memory":
        act(window, 1000)  # fills the undo history and the caches
        early = resident_megabytes()
        act(window, 9000)
        finish(early, resident_megabytes())
    else:
        if what == "scene":
            window.page.show_scene_tab()  # type: ignore[attr-defined]
        spans = sorted(act(window, 400, waiting=what == "waits"))
        finish(spans[len(spans) // 2], spans[len(spans) * 95 // 100])


def _idle(began: float) -> None:
    QTimer.singleShot(5000, lambda: finish((time.process_time() - began) * 1000))


def finish(*figures: float) -> None:
    print(*figures, flush=True)
    os._exit(0)


class FirstPaint(QObject):
    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and isinstance(window, QMainWindow):
            window.removeEventFilter(self)
            QTimer.singleShot(0, lambda: measure(sys.argv[1], window))  # once its children have painted too
        return False


def main() -> None:
    if sys.argv[2:]:
        from pathlib import Path

        from gui.app.application import start_application

        manager = start_application(Path(sys.argv[2]))
        window: QMainWindow = manager.windows[0]
    else:
        QApplication([])
        window = QMainWindow()
        window.resize(1366, 768)
        window.show()
    watcher = FirstPaint()
    window.installEventFilter(watcher)
    QApplication.exec()


if __name__ == "__main__":
    main()
