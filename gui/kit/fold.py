"""A part of a page that is folded to one line until it is wanted."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from gui.kit.containers import flush_column
from gui.kit.marks import MarkedButton
from gui.kit.text import ElidedLabel, escape_mnemonics


class Fold(QWidget):
    """A link that shows and hides its body. While it is shut, a summary beside it says what is inside."""

    def __init__(self, title: str, body: QWidget) -> None:
        super().__init__()
        self._title, self._body, self._summary = title, body, ""
        self.link = MarkedButton("", "right", self._toggle, "link")
        self.summary = ElidedLabel(style="muted")
        head = QHBoxLayout()
        head.setSpacing(4)
        head.addWidget(self.link)
        head.addWidget(self.summary, 1)
        column = flush_column(self, spacing=4)
        column.addLayout(head)
        column.addWidget(body)
        self.set_open(False)

    @property
    def is_open(self) -> bool:
        return not self._body.isHidden()

    def set_open(self, opened: bool) -> None:
        self._body.setVisible(opened)
        self._show_head()

    def describe(self, title: str, summary: str = "") -> None:
        """Set the words of the link, and those that stand for the body while it is hidden."""
        if (title, summary) != (self._title, self._summary):
            self._title, self._summary = title, summary
            self._show_head()

    def _toggle(self) -> None:
        self.set_open(not self.is_open)

    def _show_head(self) -> None:
        self.link.meaning = self._title
        self.link.setText(escape_mnemonics(self._title))
        self.link.set_mark("down" if self.is_open else "right")
        self.link.setAccessibleName(self._title)
        self.link.setAccessibleDescription("Unfolded" if self.is_open else "Folded")
        self.summary.show_text("" if self.is_open else self._summary)
