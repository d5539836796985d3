"""What stands in a panel that has nothing to show yet."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from gui.kit.text import StyleClass, button, label


class EmptyPage(QWidget):
    """A centred title, a line of advice and some buttons."""

    def __init__(self, title: str, advice: str) -> None:
        super().__init__()
        self._buttons = QHBoxLayout()
        self._buttons.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        layout.addStretch(2)
        layout.addWidget(label(title, "name"), 0, Qt.AlignmentFlag.AlignHCenter)
        layout.addWidget(label(advice, "muted"), 0, Qt.AlignmentFlag.AlignHCenter)
        layout.addLayout(self._buttons)
        layout.addStretch(3)

    def add_button(self, text: str, clicked: Callable[[], object], style: StyleClass = "") -> QPushButton:
        """Add a button to the row below the advice."""
        made = button(text, clicked, style)
        self._buttons.addWidget(made)
        return made
