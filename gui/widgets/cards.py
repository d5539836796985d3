"""A large button with a title, a figure and a line of explanation."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from gui.widgets.painting import fill_card
from gui.widgets.text import ElidedLabel, label, set_role


class Card(QAbstractButton):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._greyed = False
        self.title, self.figure, self.detail = ElidedLabel(), label(), label(role="small", wrap=True)
        self.top, self.bottom = QHBoxLayout(), QHBoxLayout()
        self.top.addWidget(self.title, 1)
        self.top.addWidget(self.figure)
        self.bottom.addWidget(self.detail, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(11, 4, 6, 5)
        layout.setSpacing(0)
        layout.addLayout(self.top)
        layout.addLayout(self.bottom)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.detail.setMinimumWidth(1)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def describe(self, title: str, detail: str, figure: str = "", *, greyed: bool = False) -> None:
        self.title.show_text(title)
        self.detail.setText(detail)
        self.figure.setText(figure)
        set_role(self.title, "muted" if greyed else "strong")
        set_role(self.figure, "muted" if greyed else "title")
        self.setAccessibleName(f"{title} {figure}".strip())
        self.setAccessibleDescription(detail)
        if greyed != self._greyed:
            self._greyed = greyed
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        fill = (
            "selected" if self.isDown() else "hover" if self.underMouse() else "" if self._greyed else "card"
        )
        with QPainter(self) as painter:
            fill_card(painter, self.rect(), fill, "text" if self.hasFocus() else "line" * self._greyed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)
