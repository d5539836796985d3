"""The columns of a roster, each with a choice of what it holds."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QScrollArea, QSizePolicy, QWidget

from core.importers.facts import Column, ColumnKey
from core.rules.fields import Field
from gui.kit.signals import connect_plain
from gui.kit.text import ElidedLabel

_MOST_COLUMNS = 200  # the sheets of a workbook may have thousands between them
_WIDTH = 26  # letters


class _MeaningBox(QComboBox):
    """A choice that leaves the wheel to the strip, so that scrolling changes no column."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class ColumnStrip(QScrollArea):
    """Shows each column's heading and first cell over the field that it fills."""

    meaning_chosen = Signal(object, str)  # the column's key, and a field's id or "" to leave it out

    def __init__(self, columns: Sequence[Column], fields: Iterable[Field], parent: QWidget) -> None:
        super().__init__(parent)
        self.boxes: dict[ColumnKey, QComboBox] = {}
        self._fields = sorted(fields, key=lambda field: (field.id != "name", field.title.casefold()))
        content = QWidget(self)
        self._grid = QGridLayout(content)
        self._grid.setContentsMargins(0, 0, 0, 4)
        self._grid.setVerticalSpacing(2)
        for column in columns:
            if column.key not in self.boxes and len(self.boxes) < _MOST_COLUMNS:
                self._add(column, content)
        self._grid.setColumnStretch(len(self.boxes), 1)
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(content.sizeHint().height() + self.horizontalScrollBar().sizeHint().height())

    def _add(self, column: Column, content: QWidget) -> None:
        title = column.key[1] or "No heading"
        box = _MeaningBox(content)
        box.setAccessibleName(f"What the column {title} holds")
        box.addItem("Leave out", "")
        for field in self._fields:
            box.addItem(field.title, field.id)
        box.setMaxVisibleItems(16)
        box.setFixedWidth(_WIDTH * self.fontMetrics().averageCharWidth())
        box.view().setMinimumWidth(2 * box.width())
        connect_plain(box.activated, partial(self._announce, column.key))
        for row, widget in enumerate(
            (ElidedLabel(title, "strong"), ElidedLabel(column.example, "small"), box)
        ):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._grid.addWidget(widget, row, len(self.boxes))
        self._grid.setColumnMinimumWidth(len(self.boxes), box.width())
        self.boxes[column.key] = box

    def content_width(self) -> int:
        return self._grid.sizeHint().width()

    def _announce(self, key: ColumnKey) -> None:
        self.meaning_chosen.emit(key, self.boxes[key].currentData())

    def show_meanings(self, columns: Sequence[Column]) -> None:
        """Set each choice to what its column was read as."""
        for column in columns:
            if (box := self.boxes.get(column.key)) is not None:
                box.setCurrentIndex(box.findData(column.meaning))
