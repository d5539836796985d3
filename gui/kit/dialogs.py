"""What every dialog shares, and the dialogs that only ask a question or show text."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QPlainTextEdit, QVBoxLayout, QWidget

from gui.kit.signals import connect_plain
from gui.kit.text import escape_mnemonics, label

ButtonRole = QMessageBox.ButtonRole


class Dialog(QDialog):
    """A titled dialog that deletes itself when it closes."""

    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)

    def button_box(self, standard: QDialogButtonBox.StandardButton) -> QDialogButtonBox:
        """Make a row of standard buttons, in which Cancel or Close dismisses the dialog."""
        buttons = QDialogButtonBox(standard)
        buttons.rejected.connect(self.reject)
        return buttons


def read_only_text(name: str, text: str = "") -> QPlainTextEdit:
    """Make a box of text that can be scrolled and copied. `name` is for screen readers."""
    box = QPlainTextEdit(text)
    box.setReadOnly(True)
    box.setTabChangesFocus(True)
    box.setAccessibleName(name)
    return box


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


class TextDialog(Dialog):
    """A heading over text that can be scrolled and copied, such as all the mistakes in a file."""

    def __init__(self, parent: QWidget, title: str, summary: str, text: str) -> None:
        super().__init__(title, parent)
        self.text = read_only_text(title, text)
        self._buttons = self.button_box(QDialogButtonBox.StandardButton.Close)
        layout = QVBoxLayout(self)
        layout.addWidget(label(summary, "strong", wrap=True))
        layout.addWidget(self.text)
        layout.addWidget(self._buttons)
        line = self.fontMetrics().height()
        self.resize(44 * line, line * min(12 + len(text) // 70 + text.count("\n"), 32))

    def add_button(self, text: str, clicked: Callable[[], object]) -> None:
        """Add a button that closes the dialog and then calls `clicked`."""
        button = self._buttons.addButton(escape_mnemonics(text), QDialogButtonBox.ButtonRole.ActionRole)
        button.clicked.connect(self.accept)
        connect_plain(button.clicked, clicked)
