"""A large button with a title, a value and a line of explanation."""

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from gui.kit import theme
from gui.kit.painting import RIGHT, SMALL, draw_elided, fill_card, wrapped
from gui.kit.repeated_clicks import is_intended
from gui.kit.text import elided, scaled, starred
from gui.kit.theme import Tone

_SIDE = 11


class PaintedButton(QAbstractButton):
    """The base of buttons that paint themselves. It follows the pointer, and Enter clicks it."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class Card(PaintedButton):
    """A large button that paints its own text, since several are refilled at every change."""

    def __init__(self, padding: int = 5) -> None:
        super().__init__()
        self.title = self.value = self.detail = ""
        self._greyed = False
        self._value_tone: Tone = "text"
        self._padding = padding
        self._least_lines = 1
        self._may_grow = True
        self._heights: dict[int, int] = {}  # by width, since a layout asks dozens of times for each change
        self._corners: tuple[QWidget, ...] = ()  # small controls at the right of the two lines
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def set_corners(self, upper: QWidget, lower: QWidget) -> None:
        """Put a small control at the right of each of the two lines."""
        self._corners = (upper, lower)
        for corner in self._corners:
            corner.setParent(self)

    def describe(
        self, title: str, detail: str, value: str = "", *, greyed: bool = False, value_tone: Tone = "text"
    ) -> None:
        """Set the card's text. A greyed card looks unavailable but still takes clicks."""
        self._value_tone = value_tone
        self.title, self.detail, self.value, self._greyed = title, starred(detail), value, greyed
        self.setAccessibleName(f"{title} {value}".strip())
        self.setAccessibleDescription(detail)
        self._heights.clear()
        self._place_corners()
        if self.heightForWidth(self.width()) != self.height():
            self.updateGeometry()
        self.update()

    def _corner_width(self, line: int) -> int:
        """The upper corner's control keeps its room while it is hidden, so that the value holds still."""
        has_room = self._corners and not (line and self._corners[line].isHidden())
        return self._corners[line].sizeHint().width() if has_room else 0

    def _title_rect(self) -> QRect:
        width = self.width() - 2 * _SIDE - self._corner_width(0)
        return QRect(_SIDE, self._padding, width, self.fontMetrics().height() + 5)

    def _detail_lines(self, width: int) -> tuple[str, ...]:
        return wrapped(self.detail, scaled(self.font(), SMALL), max(width - 2 * _SIDE, 40))

    def _lines_for(self, width: int) -> int:
        """The number of lines that the detail takes at a width.

        The lower corner's control stands beside the last line if there is room, and otherwise adds one.
        """
        lines = self._detail_lines(width)
        if not (lines and self._corner_width(1)):
            return len(lines)
        last = QFontMetrics(scaled(self.font(), SMALL)).horizontalAdvance(lines[-1])
        return len(lines) + (last + self._corner_width(1) > width - 2 * _SIDE)

    def _painted_detail(self) -> str:
        lines, last = list(self._detail_lines(self.width())), self._least_lines - 1
        if not self._may_grow and lines[last:]:
            room = self.width() - 2 * _SIDE - self._corner_width(1)
            lines[last:] = [elided(" · ".join(lines[last:]), QFontMetrics(scaled(self.font(), SMALL)), room)]
        return "\n".join(lines)

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            lines = max(self._lines_for(width) if self._may_grow else 0, self._least_lines)
            line = QFontMetrics(scaled(self.font(), SMALL)).lineSpacing()
            self._heights[width] = self._title_rect().bottom() + lines * line + self._padding + 5
        return self._heights[width]

    def hold_height(self, *, held: bool, may_grow: bool = True) -> None:
        """Keep the card from shrinking when its text next changes, or else let it.

        One that may not grow either cuts its detail short.
        """
        held &= self.isVisible()  # or it may have no true width yet
        lines = self._lines_for(self.width()) if self._may_grow else 0
        self._least_lines = max(self._least_lines, lines) if held else 1
        self._may_grow = may_grow or not held
        self._heights.clear()

    def sizeHint(self) -> QSize:
        return QSize(120, 2 * self.fontMetrics().height() + 2 * self._padding)

    def _place_corners(self) -> None:
        for line, corner in enumerate(self._corners):
            size = corner.sizeHint()
            top = self.height() - size.height() - 3 if line else self._padding
            corner.setGeometry(self.width() - size.width() - 5, top, size.width(), size.height())

    def changeEvent(self, event: QEvent) -> None:
        self._heights.clear()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_corners()

    def _fill(self) -> Tone | None:
        if self.isDown():
            return "selected"
        if self.underMouse():
            return "hover"
        return None if self._greyed else "card"

    def _outline(self) -> Tone | None:
        if self.hasFocus():
            return "text"
        return "line" if self._greyed else None

    def paintEvent(self, event: QPaintEvent) -> None:
        font, top = self.font(), self._title_rect()
        detail = self._painted_detail()
        dimmed = self._greyed or not self.isEnabled()
        tone: Tone = "muted" if dimmed else "text"
        value_tone: Tone = "muted" if dimmed else self._value_tone
        with QPainter(self) as painter:
            fill_card(painter, self.rect(), self._fill(), self._outline())
            taken = draw_elided(painter, top, self.value, scaled(font, 1.2, bold=True), value_tone, RIGHT)
            draw_elided(painter, top.adjusted(0, 0, -taken - 6, 0), self.title, scaled(font, bold=True), tone)
            painter.setFont(scaled(font, SMALL))
            painter.setPen(theme.current().tone("muted"))
            painter.drawText(self.rect().adjusted(_SIDE, top.bottom() + 1, -_SIDE, 0), detail)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if is_intended(self, event, self.title):
            super().mousePressEvent(event)
