"""The body diagram as a control."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QToolTip, QWidget

from core.views.diagram.figure import Figure
from gui.diagram import wording
from gui.diagram.composition import compose
from gui.diagram.hit_testing import HitTester
from gui.diagram.layout import Callout, Layout, lay_out
from gui.diagram.painting import paint_highlight, paint_hint, paint_layout, paint_name
from gui.diagram.palette import Palette
from gui.diagram.wording import HOLD
from gui.kit import theme

_TOP_TO_BOTTOM = ("eyes", "ears", "mouth", "neck", "body", "hands", "feet", "tether")
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1}
_REARRANGING = (QEvent.Type.Show, QEvent.Type.Resize, QEvent.Type.FontChange)
_ACTIVATING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class _PlaceButton(QAbstractButton):
    """Stands for a place to the keyboard and to screen readers.

    The diagram paints it and takes its clicks.
    """

    def __init__(self, place: str, diagram: QWidget) -> None:
        super().__init__(diagram)
        self._diagram = diagram
        self.setObjectName(place)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        pass

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._diagram.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._diagram.update()


class BodyDiagram(QWidget):
    """A figure whose places can be clicked. It is one tab stop, and the arrow keys move between places."""

    place_activated = Signal(str, QPoint)  # and the global position for a menu

    def __init__(self) -> None:
        super().__init__()
        self._figure = Figure()
        self._layout = Layout(QPointF(), 1, [])
        self._callouts: dict[str, Callout] = {}
        self._hit_tester: HitTester | None = None
        self._hovered = self._pressed = self._current = ""
        self._pointer = QPointF()
        self._buttons = {place: _PlaceButton(place, self) for place in _TOP_TO_BOTTOM}
        for button in self._buttons.values():
            button.clicked.connect(self._button_clicked)
        self.setAccessibleName("Body diagram")
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(400, 540)

    def minimumSizeHint(self) -> QSize:
        return QSize(280, 380)

    def figure(self) -> Figure:
        return self._figure

    def set_figure(self, figure: Figure) -> None:
        """Show a figure, keeping the focus on the same place if it is still there."""
        if figure != self._figure:
            self._figure = figure
            self._arrange()

    def place_rect(self, place: str) -> QRect:
        """The area in which a click reaches a place: its spot, or its label if something covers that.

        The area is empty if nothing can be done at the place.
        """
        if place not in self._places():
            return QRect()
        spot = self._callouts[place].spots[0].toRect()
        return spot if self._place_at(QPointF(spot.center())) == place else self.label_rect(place)

    def label_rect(self, place: str) -> QRect:
        """The area of a place's label, or of the plus that it has instead."""
        if (callout := self._callouts.get(place)) is None:
            return QRect()
        area = callout.rect if callout.hint is None else QRectF(-4, -4, 8, 8).translated(callout.hint)
        return area.toRect()

    def _places(self) -> list[str]:
        return [place for place in _TOP_TO_BOTTOM if place in self._callouts]

    def _arrange(self) -> None:
        if not self.isVisible():  # its size and font are not yet settled, and it is arranged when shown
            return
        composition = compose(self._figure, Palette(theme.current()))
        self._layout = lay_out(self._figure, composition, QRectF(self.rect()), self.font())
        self._callouts = {callout.place: callout for callout in self._layout.callouts}
        self._hit_tester = HitTester(composition, self._layout, self.size())
        places, focused = self._places(), self._focused()
        for place in places:
            button = self._buttons[place]
            button.setGeometry(self._callouts[place].spots[0].toRect())
            button.setAccessibleName(wording.accessible_name(self._figure, place))
            button.setAccessibleDescription(wording.accessible_description(self._figure, place))
            button.show()
        # Focus moves before its button hides, or Qt would pass it out of the diagram.
        wanted = [place for place in (focused, self._current, "hands", *places) if place in places]
        self._move_to(wanted[0] if wanted else "", focus=bool(focused))
        for place in self._buttons.keys() - places:
            self._buttons[place].hide()
        hold = wording.accessible_name(self._figure, HOLD) if self._figure.hold else ""
        self.setAccessibleDescription(hold)
        self._hover(self._hovered if self._hovered in places else "")
        self.update()

    def _focused(self) -> str:
        return next((place for place, button in self._buttons.items() if button.hasFocus()), "")

    def _move_to(self, place: str, *, focus: bool) -> None:
        if place != self._current:
            if self._current:
                self._buttons[self._current].setFocusPolicy(Qt.FocusPolicy.NoFocus)
            if place:
                self._buttons[place].setFocusPolicy(Qt.FocusPolicy.TabFocus)
                self.setFocusProxy(self._buttons[place])
            self._current = place
        if place and focus:
            self._buttons[place].setFocus(Qt.FocusReason.TabFocusReason)

    def _place_at(self, point: QPointF) -> str:
        return self._hit_tester.place_at(point) if self._hit_tester else ""

    def _hover(self, place: str) -> None:
        place = "" if place == HOLD else place
        if place or self._hovered:
            self._hovered = place
            self.setCursor(Qt.CursorShape.PointingHandCursor if place else Qt.CursorShape.ArrowCursor)
            self.update()

    def _activate(self, place: str) -> None:
        self.place_activated.emit(place, self.mapToGlobal(self.place_rect(place).bottomLeft()))

    def _button_clicked(self) -> None:
        self._activate(self.sender().objectName())

    def event(self, event: QEvent) -> bool:
        if event.type() in _REARRANGING:
            self._arrange()
        elif isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            place = self._place_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), wording.tooltip(self._figure, place), self)
            return True
        elif event.type() == QEvent.Type.ShortcutOverride and self._takes(event):
            event.accept()
            return True
        return super().event(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover("")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self._hover(self._place_at(self._pointer))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._place_at(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, ""
        wanted = event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton)
        if wanted and pressed in self._buttons and pressed == self._place_at(event.position()):
            self._move_to(pressed, focus=bool(self._focused()))
            self.place_activated.emit(pressed, event.globalPosition().toPoint())

    def _takes(self, event: QEvent) -> bool:
        """Whether the event is of a key that moves between places or opens one."""
        if not isinstance(event, QKeyEvent):
            return False
        plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        return plain and bool(self._current) and (event.key() in _STEPS or event.key() in _ACTIVATING)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._takes(event):
            super().keyPressEvent(event)
            return
        places, place = self._places(), self._focused() or self._current
        if event.key() in _STEPS:
            self._move_to(places[(places.index(place) + _STEPS[event.key()]) % len(places)], focus=True)
        else:
            self._activate(place)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, focused = Palette(theme.current()), self._focused()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_layout(painter, compose(self._figure, palette), self._layout, palette)
            for place, callout in self._callouts.items():
                paint_hint(painter, callout, palette)
                if place in (self._hovered, focused):
                    paint_highlight(painter, callout, palette, focused=place == focused)
            if focused in self._callouts and focused != self._hovered:
                corner = max(self._callouts[focused].spots, key=QRectF.right).topRight()
                paint_name(painter, focused, corner, QRectF(self.rect()), palette)
            if self._hovered:
                paint_name(painter, self._hovered, self._pointer, QRectF(self.rect()), palette)
