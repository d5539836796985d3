"""How far a long operation has come, and the button that gives it up."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QProgressBar, QVBoxLayout, QWidget

from gui.kit.text import button, label, shortened

_STEPS = 1000


class ProgressDialog(QDialog):
    """A progress bar with Cancel.

    Unlike in `QProgressDialog`, an Enter or space typed ahead does not cancel.
    """

    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Gaoler")
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.cancelled = False
        self.title = label(f"{shortened(title)}…", "strong")
        self.bar = QProgressBar()
        self.bar.setAccessibleName(title)
        self.bar.setRange(0, _STEPS)
        self.bar.setTextVisible(False)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addWidget(self.title)
        layout.addWidget(self.bar)
        layout.addWidget(label("If you cancel, nothing is changed.", "muted"))
        layout.addWidget(button("Cancel", self.reject), 0, Qt.AlignmentFlag.AlignRight)
        self.setMinimumWidth(22 * self.fontMetrics().height())
        self.setFocus()

    def show_share(self, share: float) -> None:
        self.bar.setValue(round(share * _STEPS))

    def reject(self) -> None:
        """Note the cancel, but stay up and block the windows until the operation has ended."""
        self.cancelled = True
