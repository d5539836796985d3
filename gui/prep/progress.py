"""The bar that shows long work, and stops or resumes it."""

from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QWidget

from gui.kit.text import ElidedLabel, button


class ProgressStrip(QWidget):
    """Says what is being worked out, and how far it has got."""

    def __init__(self) -> None:
        super().__init__()
        self.doing, self.bar = ElidedLabel(style="muted"), QProgressBar()
        self.bar.setTextVisible(False)
        self.bar.setFixedSize(90, 8)
        self.bar.setAccessibleName("Progress")
        self.cancel, self.resume = button("Cancel", style="link"), button("Go on", style="link")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addStretch()
        for widget in (self.doing, self.bar, self.cancel, self.resume):
            row.addWidget(widget)

    def show_progress(self, doing: str, done: float | None) -> None:
        """Show the share that is done. None means that the work is stopped."""
        self.doing.show_text(doing)
        self.bar.setValue(round((done or 0) * self.bar.maximum()))
        self.cancel.setVisible(done is not None)
        self.resume.setVisible(done is None)
        self.show()
