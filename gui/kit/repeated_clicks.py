"""Keeps repeated clicks on one spot from reaching a control that has just moved there or changed its job."""

from typing import NamedTuple

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QPushButton, QWidget

_PAUSE = 1000  # ms; after this the GM has had time to see what is there now
_DRIFT = 6  # pixels; a hand that moves further has taken aim again
_NAME = "click memory"


class _Click(NamedTuple):
    position: QPoint
    time: int
    meaning: object

    def repeats(self, last: "_Click") -> bool:
        near = (self.position - last.position).manhattanLength() <= _DRIFT
        return near and 0 <= self.time - last.time < _PAUSE


class _ClickMemory(QObject):
    """Holds a window's latest click."""

    last: _Click | None = None


def is_intended(widget: QWidget, event: QMouseEvent, meaning: object) -> bool:
    """Whether to act on a click: not if it repeats one that landed on something with another meaning."""
    window = widget.window()
    memory = window.findChild(_ClickMemory, _NAME, Qt.FindChildOption.FindDirectChildrenOnly)
    if memory is None:
        memory = _ClickMemory(window)
        memory.setObjectName(_NAME)
    click, last = _Click(event.globalPosition().toPoint(), event.timestamp(), meaning), memory.last
    if last and click.repeats(last):
        click = click._replace(meaning=last.meaning)
    memory.last = click
    return click.meaning == meaning


class RepeatSafeButton(QPushButton):
    """A button that, once given a `meaning`, ignores a repeated click that began on something else."""

    meaning: object = None  # any value that stands for what a click does now

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if is_intended(self, event, self.meaning) or self.meaning is None:
            super().mousePressEvent(event)
