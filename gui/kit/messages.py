"""Questions, and dialogs that only show text."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QPlainTextEdit, QVBoxLayout, QWidget

from gui.kit.signals import connect_plain
from gui.kit.text import escape_mnemonics, label

ButtonRole = QMessageBox.ButtonRole


def ask(parent: QWidget, question: str, detail: str, answers: Sequence[tuple[str, ButtonRole]]) -> str | None:
    """Ask a question, and return the answer or None for Cancel.

    The first is the default, so it must be safe.
    """
    box = QMessageBox(QMessageBox.Icon.Question, "Gaoler", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{detail}")
    buttons = {box.addButton(escape_mnemonics(text), role): text for text, role in answers}
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(next(iter(buttons)))
    box.exec()
    box.deleteLater()
    return next((text for button, text in buttons.items() if button is box.clickedButton()), None)


class TextDialog(QDialog):
    """A heading over text that can be scrolled and copied, such as all the mistakes in a file."""

    def __init__(self, parent: QWidget, title: str, summary: str, text: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.text = QPlainTextEdit(text)
        self.text.setReadOnly(True)
        self.text.setTabChangesFocus(True)
        self.text.setAccessibleName(title)
        self._buttons = buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(label(summary, "strong", wrap=True))
        layout.addWidget(self.text)
        layout.addWidget(buttons)
        line = self.fontMetrics().height()
        self.resize(44 * line, line * min(12 + len(text) // 70 + text.count("\n"), 32))

    def add_button(self, text: str, clicked: Callable[[], object]) -> None:
        """Add a button that closes the dialog and then calls `clicked`."""
        button = self._buttons.addButton(escape_mnemonics(text), QDialogButtonBox.ButtonRole.ActionRole)
        button.clicked.connect(self.accept)
        connect_plain(button.clicked, clicked)
