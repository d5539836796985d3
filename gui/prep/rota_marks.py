"""A watch or an event on the timeline: a button in the shape of its shifts or its moments."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QPen, QPolygonF, QRegion
from PySide6.QtWidgets import QWidget

from core.model import times
from core.model.encounter import Character, Encounter, Event, Watch
from core.model.names import listed
from core.rules import rota
from core.rules.checks import signed
from gui.kit import theme
from gui.kit.card import PaintedButton
from gui.kit.painting import SMALL, draw_elided, fill_card
from gui.kit.text import plain_tooltip, scaled
from gui.kit.theme import Tone
from gui.prep.scale import TimeScale, faded

_PADDING, _NARROWEST, _DIAMOND = 6, 3, 5
_WIDEST_CAPTION = 0.45  # of the axis


def _on_duty(encounter: Encounter, watch: Watch) -> list[Character]:
    together = rota.shifts(encounter.watches).get(watch, [watch])
    return [who for each in together if not (who := encounter.characters[each.who]).absent]


def _keepers(encounter: Encounter, watch: Watch) -> str:
    present = _on_duty(encounter, watch) or [encounter.characters[watch.who]]
    return listed((who.name for who in present), most=4)


def _repeat_words(every: int) -> str:
    """How often something repeats, to follow its time."""
    known = {0: "", times.DAY: ", daily", times.HOUR: ", hourly"}
    return known.get(every, f", every {times.duration_text(every)}")


def shift_text(encounter: Encounter, watch: Watch) -> str:
    """Who keeps a watch and when, like "Mara: 20:00 to 00:00, daily"."""
    words, name = rota.shift_words(encounter, watch), _keepers(encounter, watch)
    if "to" in words:
        return f"{name}: {words['from']} to {words['to']}{_repeat_words(watch.every)}"
    if "for" in words:
        return f"{name}: {words['for']} from {words['from']}{_repeat_words(watch.every)}"
    return f"{name}: from {words['from']} on"


def watch_text(encounter: Encounter, watch: Watch) -> str:
    """Who keeps a watch, when, and over whom."""
    stands = "Within reach" if watch.reach == "arm" else "In sight"
    detail = f"{stands} of {rota.wards_text(encounter, watch, 3)}"
    if watch.bonus and watch.reach == "sight":
        detail += f", {signed(watch.bonus)} to notice"
    if not _on_duty(encounter, watch):
        detail = "Not there to stand it"
    return f"{shift_text(encounter, watch)}. {detail}"


def event_text(encounter: Encounter, event: Event) -> str:
    """When an event falls, and what happens."""
    passed = " (passed)" if rota.coming_firing(encounter, event) is None else ""
    when = rota.moment_words(encounter, event.when) + _repeat_words(event.every)
    return f"{'Quiet event' if event.quiet else 'Event'}: {when}{passed}. {event.caption}"


class RotaMark(PaintedButton):
    """One watch or event. It spans the axis, masked to its own parts so that others can share its lane."""

    removal_asked = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.subject: Watch | Event | None = None
        self._boxes: list[tuple[QRectF, float]] = []  # each with how densely it is filled
        self._caption, self._is_inside = "", False
        self._caption_boxes: list[QRectF] = []
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleDescription("Enter edits it, and Delete removes it")

    def show_subject(self, scale: TimeScale, subject: Watch | Event) -> None:
        """Take the shape of a watch or an event on this scale, across the present width."""
        self.subject, encounter = subject, scale.encounter
        if isinstance(subject, Watch):
            self._caption, summary = _keepers(encounter, subject), watch_text(encounter, subject)
            intervals = scale.intervals(subject) if _on_duty(encounter, subject) else []
        else:
            intervals, self._caption = scale.firings(subject), subject.caption
            summary = event_text(encounter, subject)
        self.setAccessibleName(summary)
        self.setToolTip(plain_tooltip(f"{summary}\nClick to edit"))
        self._boxes = []
        for interval in intervals:
            left, right = (scale.share(moment) * self.width() for moment in (interval.start, interval.end))
            box = QRectF(left, 0, max(right - left - 1, _NARROWEST), self.height())
            if isinstance(subject, Event):  # its diamond is centred on the moment
                box.adjust(-_DIAMOND, 0, _DIAMOND - _NARROWEST, 0)
            self._boxes.append((box, interval.density))
        if not intervals:  # it is out of view, so only words can stand for it
            self._caption = summary
        self._place_captions()
        region = QRegion()
        for box in (*self._caption_boxes, *(box for box, _ in self._boxes)):
            region += box.toRect()
        self.setMask(region)
        self.update()

    def _place_captions(self) -> None:
        """Put the caption in each shift that it fits, or else where there are no marks."""
        wanted = QFontMetrics(scaled(self.font(), SMALL)).horizontalAdvance(self._caption) + 2 * _PADDING + 1
        width = min(wanted, _WIDEST_CAPTION * self.width())
        inside = [box.left() for box, density in self._boxes if box.width() >= width and density == 1]
        places = [(left, width) for left in inside] or [self._clear_place(width)]
        self._caption_boxes = [QRectF(left, 0, room, self.height()) for left, room in places]
        self._is_inside = bool(inside)

    def _clear_place(self, width: float) -> tuple[float, float]:
        """The left and the width of a caption beside a mark. It covers marks only where no gap holds half."""
        marks = [box for box, _ in self._boxes]
        ends = (*(box.left() for box in marks), self.width())
        after = [
            (box.right(), min(width, end - box.right())) for box, end in zip(marks, ends[1:], strict=True)
        ]
        before = max(ends[0] - width, 0), min(width, ends[0])
        best = max((*after, before), key=lambda place: round(place[1]))
        return best if best[1] >= width / 2 else (min(marks[0].right(), self.width() - width), width)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removal_asked.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for box, density in self._boxes:
                if isinstance(self.subject, Watch):
                    _paint_shift(painter, box, density, near=self.subject.reach == "arm")
                else:
                    _paint_firing(painter, box, density)
            for box in self._caption_boxes:
                self._paint_caption(painter, box)

    def _paint_caption(self, painter: QPainter, box: QRectF) -> None:
        tone: Tone = "text" if self._boxes else "muted"
        if self.underMouse() or self.hasFocus():
            fill_card(painter, box.toRect(), "hover", "text" if self.hasFocus() else None, radius=4)
        elif self._is_inside:
            tone = "canvas" if isinstance(self.subject, Watch) and self.subject.reach == "arm" else tone
        elif any(mark.intersects(box.adjusted(1, 0, -1, 0)) for mark, _ in self._boxes):
            fill_card(painter, box.toRect(), "panel", radius=4)
        room = box.adjusted(_PADDING, 0, 1 - _PADDING, 0)
        draw_elided(painter, room, self._caption, scaled(self.font(), SMALL), tone)


def _paint_shift(painter: QPainter, box: QRectF, density: float, *, near: bool) -> None:
    """Paint a shift: solid if it is within reach, and pale if only in sight."""
    colour = theme.current().info
    painter.setPen(Qt.PenStyle.NoPen if near else QPen(faded(colour, 0.55), 1))
    painter.setBrush(faded(colour, density * (1 if near else 0.16)))
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), min(4, box.width() / 3), 4)


def _paint_firing(painter: QPainter, box: QRectF, density: float) -> None:
    """Paint a diamond, or a band where the firings run together."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(theme.current().secret, density))
    if density < 1:
        painter.drawRect(box.adjusted(0, box.height() / 3, 0, -box.height() / 3))
    else:
        corners = ((0, -_DIAMOND), (_DIAMOND, 0), (0, _DIAMOND), (-_DIAMOND, 0))
        painter.drawPolygon(QPolygonF([box.center() + QPointF(*corner) for corner in corners]))
