"""Layouts and scroll areas, set up as the whole window uses them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget


def flush_column(widget: QWidget, spacing: int = -1) -> QVBoxLayout:
    """Give a widget a vertical layout with no margins. The default spacing is the style's."""
    column = QVBoxLayout(widget)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(spacing)
    return column


class ScrollPane(QScrollArea):
    """A scroll area that stretches its content, and leaves the focus to the controls in it."""

    def __init__(self, content: QWidget | None = None) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if content is not None:
            self.setWidget(content)
