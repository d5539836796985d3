"""A message with buttons that sits in the page, where a dialog would interrupt."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout

from gui.kit.flow_layout import FlowLayout
from gui.kit.marks import MarkedButton
from gui.kit.repeated_clicks import RepeatSafeButton
from gui.kit.text import escape_mnemonics, label, set_style_class, set_text, shortened, star_tooltip
from gui.kit.widget_pool import WidgetPool

Reply = tuple[str, Callable[[], object]]


class _ReplyButton(RepeatSafeButton):
    def __init__(self) -> None:
        super().__init__()
        self.reply: Callable[[], object] = lambda: None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._clicked)

    def _clicked(self) -> None:
        self.reply()


class Notice(QFrame):
    """A title, a few lines and some replies, the first of which is as a rule the suggested one."""

    def __init__(self, dismissed: Callable[[], object] | None = None) -> None:
        super().__init__()
        set_style_class(self, "notice")
        self._topic = ""
        self.title, self.body = label(style="strong", wrap=True), label(wrap=True)
        self.hint = label(style="small", wrap=True)
        self.dismiss = MarkedButton("", "cross", dismissed or self.hide, "link")
        self.dismiss.setAccessibleName("Dismiss")
        self.dismiss.meaning = id(self)  # a banner moves up into the place of a dismissed prompt
        flow, top = FlowLayout(spacing=4), QHBoxLayout()
        self.replies = WidgetPool(flow, _ReplyButton)
        top.addWidget(self.title, 1)
        top.addWidget(self.dismiss, 0, Qt.AlignmentFlag.AlignTop)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(10, 6, 6, 8)
        layout.setSpacing(4)
        layout.addLayout(top)
        layout.addWidget(self.body)
        layout.addLayout(flow)
        layout.addWidget(self.hint)
        for text in (self.title, self.body, self.hint):
            text.setMinimumWidth(1)
        self.hide()

    def show_message(
        self,
        title: str,
        lines: Iterable[str] = (),
        replies: Iterable[Reply] = (),
        *,
        alarm: bool = False,
        suggests: bool = True,
        hint: str = "",
        topic: str = "",
    ) -> None:
        """Show a message in place of the last. `alarm` colours its title as a warning, and `hint` ends it."""
        self._topic = topic
        set_text(self.title, shortened(title, 240))
        set_style_class(self.title, "danger" if alarm else "strong")
        set_text(self.body, "\n".join(shortened(line, 160) for line in lines))
        self.body.setVisible(bool(self.body.text()))
        self.hint.setText(hint)
        self.hint.setVisible(bool(hint))
        for position, (widget, (text, reply)) in enumerate(self.replies.pair(replies)):
            widget.setText(escape_mnemonics(shortened(text, 34)))
            widget.setToolTip(star_tooltip(text))
            widget.reply = widget.meaning = reply
            set_style_class(widget, "primary" if suggests and not position else "")
        self.setAccessibleName(title)
        self.show()

    def withdraw(self, topic: str) -> None:
        """Hide the message if it was shown with this topic, since it is no longer true."""
        if topic == self._topic:
            self.hide()
