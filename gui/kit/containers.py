"""Layouts and scroll areas, set up as the whole window uses them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget


def flush_column(widget: QWidget, spacing: int = -1) -> QVBoxLayout:
    """Give a widget a vertical layout with no margins. The default spacing is the style's."""
    column = QVBoxLayout(widget)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(spacing)
    return column


class FixedRoom(QWidget):
    """Gives its content all of its own area, whatever size the content asks for.

    In a layout, each new size that the content asked for would lay out and repaint the whole tab.
    """

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content = content
        content.setParent(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._content.resize(event.size())


class ScrollPane(QScrollArea):
    """A scroll area that stretches its content, and leaves the focus to the controls in it."""

    def __init__(self, content: QWidget | None = None) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if content is not None:
            self.setWidget(content)
