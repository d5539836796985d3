"""One time axis for the chance so far, the watches and the events."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QPen, QPolygonF, QRegion, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from core.forecast.explanation.words import chance_words
from core.forecast.outlook import Curve
from core.model.encounter import Event, Watch
from core.model.times import MINUTE
from core.rules import rota
from gui.kit import theme
from gui.kit.painting import LEFT, RIGHT, SMALL, draw_elided, fill_card
from gui.kit.text import scaled
from gui.prep.rota_marks import RotaMark
from gui.prep.scale import TimeScale, faded

_MIDNIGHT = "#05082a"
_CURVE_LINES = 4  # its height, in lines of text
_GAP = 3


class Timeline(QWidget):
    """Draws the hours and the chance so far, and packs a mark for each watch and event into lanes below."""

    edit_asked = Signal(object)  # a watch or an event
    removal_asked = Signal(object)

    def __init__(self, scale: TimeScale) -> None:
        super().__init__()
        self.marks: list[RotaMark] = []
        self.curve = Curve(())
        self._scale = scale
        self.setAccessibleName("The chance so far, with the watches and events")

    def show_scale(self, scale: TimeScale) -> None:
        """Show the rota of the scale's encounter over its stretch of time."""
        self._scale = scale
        wanted = len(rota.shifts(scale.encounter.watches)) + len(scale.encounter.events)
        while len(self.marks) < wanted:
            self.marks.append(self._new_mark())
        while len(self.marks) > wanted:
            self.marks[-1].hide()
            self.marks.pop().deleteLater()
        self._arrange()

    def show_curve(self, curve: Curve) -> None:
        """Draw the chance that someone has got away. A chance that stays at nothing takes no room."""
        self.curve = curve
        self._arrange()

    def _new_mark(self) -> RotaMark:
        mark = RotaMark(self)
        mark.clicked.connect(lambda: self.edit_asked.emit(mark.subject))
        mark.removal_asked.connect(lambda: self.removal_asked.emit(mark.subject))
        mark.show()
        return mark

    def _plot(self) -> QRectF:
        """Where the curve goes, under the hours."""
        line = self.fontMetrics().height()
        return QRectF(0, line + 3 * _GAP, self.width(), _CURVE_LINES * line if self.curve.free else 0)

    def _arrange(self) -> None:
        """Put each mark in the first lane that has room for it. Events go below the watches."""
        encounter, height = self._scale.encounter, self.fontMetrics().height() + 2 * _GAP
        top, marks = round(self._plot().bottom()) + _GAP, iter(self.marks)
        kinds: tuple[Sequence[Watch | Event], ...] = [*rota.shifts(encounter.watches)], encounter.events
        for subjects in kinds:
            lanes: list[QRegion] = []
            for subject, mark in zip(subjects, marks, strict=False):
                mark.resize(self.width(), height)
                mark.show_subject(self._scale, subject)
                clear = (number for number, taken in enumerate(lanes) if not taken.intersects(mark.mask()))
                lane = next(clear, len(lanes))
                if lane == len(lanes):
                    lanes.append(QRegion())
                lanes[lane] += mark.mask()
                mark.move(0, top + lane * (height + _GAP))
            top += len(lanes) * (height + _GAP)
        self.setFixedHeight(top + _GAP)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FontChange:
            self._arrange()
        elif isinstance(event, QHelpEvent) and self._plot().contains(event.pos()):
            QToolTip.showText(event.globalPos(), self.reading(event.x()), self)
            return True
        return super().event(event)

    def reading(self, x: int) -> str:
        """The chance so far at a point of the axis, in words."""
        scale, encounter = self._scale, self._scale.encounter
        ahead = min(max(round(scale.moment(x / self.width())), 0), scale.horizon)
        if scale.horizon > 30 * MINUTE:
            ahead = max(ahead - (encounter.starts + encounter.clock + ahead) % MINUTE, 0)
        when = rota.moment_words(encounter, encounter.clock + ahead, encounter.clock)
        return f"{chance_words(self.curve.at(ahead))} by {when}"

    def _x(self, ahead: float) -> float:
        return self._scale.share(ahead) * self.width()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            fill_card(painter, self.rect(), "panel")
            self._paint_nights(painter)
            self._paint_hours(painter)
            if self.curve.free:
                self._paint_curve(painter, self._plot())

    def _paint_nights(self, painter: QPainter) -> None:
        nights = self._scale.nights()
        shade = faded(_MIDNIGHT, 0.3 if theme.current().dark else 0.05)
        for night in nights if len(nights) > 1 else ():  # one alone would only darken the whole
            left = self._x(night.start)
            painter.fillRect(QRectF(left, 0, self._x(night.end) - left, self.height()), shade)

    def _paint_hours(self, painter: QPainter) -> None:
        font, top = scaled(self.font(), SMALL), self._plot().top() - _GAP
        room = self.fontMetrics().horizontalAdvance("00:00:00")
        for ahead, text in self._scale.ticks(max(self.width() // (room + 4 * _GAP), 1)):
            x = round(self._x(ahead))
            painter.fillRect(QRectF(x, top, 1, self.height() - top - _GAP), faded(theme.current().line, 0.6))
            box = QRectF(x - room / 2, _GAP, room, top - _GAP)
            draw_elided(painter, box, text, font, "muted", Qt.AlignmentFlag.AlignCenter)

    def _paint_curve(self, painter: QPainter, plot: QRectF) -> None:
        """Paint the chance as steps, from nothing at the foot of the plot to certainty at its top."""
        colour, ends = theme.current().danger, self._x(self._scale.horizon)
        # Of all the rises within one pixel, the last is enough.
        rises = {round(self._x(ahead)): chance for ahead, chance in self.curve.points}
        line = [QPointF(self._x(0), plot.bottom())]
        for x, chance in (*rises.items(), (ends, self.curve.free)):
            x = min(x, ends)
            line += (QPointF(x, line[-1].y()), QPointF(x, plot.bottom() - chance * plot.height()))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(colour, 0.13))
        painter.drawPolygon(QPolygonF([*line, QPointF(ends, plot.bottom())]))
        painter.setPen(QPen(theme.current().tone("danger"), 2, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline(line)
        # The words go where the line is not: at the top left, unless it is high from the start.
        box = QRectF(plot.topLeft(), QSizeF(ends, self.fontMetrics().height()))
        box.adjust(self._x(0) + 2 * _GAP, 0, -2 * _GAP, 0)
        if high := self.curve.at(self._scale.horizon / 2) > 0.6:
            box.moveBottom(plot.bottom() - _GAP)
        text = f"The chance so far, rising to {chance_words(self.curve.free)}"
        draw_elided(painter, box, text, scaled(self.font(), SMALL), "danger", RIGHT if high else LEFT)
