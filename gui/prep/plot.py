"""The forecast's plot. pyqtgraph reads most labels as HTML, so names go only in `readout`."""

from collections.abc import Sequence
from itertools import takewhile

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QGraphicsItem, QWidget

from core.forecast.gaps import Gap
from core.forecast.wording import chance_words
from core.model import times
from core.model.encounter import Watch
from gui.kit import theme
from gui.kit.painting import SMALL
from gui.kit.text import scaled
from gui.kit.theme import Tone
from gui.prep.lines import MOST_LINES, PlotLine
from gui.prep.scale import Interval, TimeScale, faded
from gui.prep.timeline import tick_count

_TOPS = {0.2: 0.05, 0.5: 0.1, 1.0: 0.25}  # the top of the axis, and the step of its lines
_KEY_STEPS = 48  # presses of an arrow key from one end to the other

# Its clean-up at exit disconnects signals that Qt has already dropped, and warns of it.
pg.setConfigOption("exitCleanup", False)


class _Bands(pg.GraphicsObject):  # type: ignore[misc]
    """Stretches of time shaded from floor to ceiling. One item draws them all, as there can be hundreds."""

    def __init__(self) -> None:
        super().__init__()
        self._bands: list[tuple[Interval, QBrush]] = []
        self._bounds = QRectF()

    def show_bands(self, bands: list[tuple[Interval, QBrush]], bounds: QRectF) -> None:
        self.prepareGeometryChange()
        self._bands, self._bounds = bands, bounds
        self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: object) -> None:
        transform = painter.transform()
        painter.resetTransform()  # so that hatching keeps its size, and a moment is a pixel wide
        for interval, brush in self._bands:
            box = transform.mapRect(
                QRectF(interval.start, 0, interval.end - interval.start, self._bounds.height())
            )
            box.setWidth(max(box.width(), 1))
            painter.setOpacity(interval.density)
            painter.fillRect(box, brush)


class ForecastPlot(pg.PlotWidget):  # type: ignore[misc]
    """Plots the chance of being loose over time, with a readout that follows the pointer or keys."""

    def __init__(self, scale: TimeScale, parent: QWidget | None = None) -> None:
        self._ready = False
        super().__init__(parent, enableMenu=False)
        # pyqtgraph gives these no parent, and the garbage collector could delete them at any moment.
        self.getPlotItem().ctrlMenu.setParent(self, Qt.WindowType.Popup)
        self.getPlotItem().stateGroup.setParent(self)
        self._scale, self._top = scale, 1.0
        self._lines: Sequence[PlotLine] = ()
        self._watches: Sequence[Watch] = ()
        self._gap: Gap | None = None
        self._moment: int | None = None
        self._bands = _Bands()
        self.curves = [pg.PlotCurveItem(antialias=True) for _ in range(MOST_LINES)]
        self._cursor = pg.InfiniteLine()
        self._dots = pg.ScatterPlotItem(size=7, antialias=True)
        self._median = pg.ScatterPlotItem(size=9, symbol="d", antialias=True)
        self._captions = [pg.TextItem(anchor=anchor) for anchor in ((0, 0),) * 3]
        self.readout = pg.TextItem()
        layers: list[QGraphicsItem] = [self._bands, *reversed(self.curves), self._median, *self._captions]
        for item in (*layers, self._cursor, self._dots, self.readout):
            self.addItem(item, ignoreBounds=True)
        self.setMouseEnabled(x=False, y=False)
        self.hideButtons()
        self.getPlotItem().layout.setContentsMargins(0, 0, 0, 0)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Chance of being loose over time")
        self._ready = True
        self._draw()

    def show_forecast(
        self, scale: TimeScale, lines: Sequence[PlotLine], watches: Sequence[Watch], gap: Gap | None
    ) -> None:
        """Plot the lines, over bands for the watches and for the gap between them."""
        self._scale, self._lines, self._watches, self._gap = scale, lines, watches, gap
        self._top = next(top for top in _TOPS if all(line.curve.free <= top for line in lines))
        self._draw()

    def sizeHint(self) -> QSize:
        return QSize(0, 14 * self.fontMetrics().height())

    def _draw(self) -> None:
        colours, scale = theme.current(), self._scale
        self.setMinimumHeight(self.sizeHint().height())
        self.setBackground(colours.canvas)
        self.setRange(
            xRange=(scale.left, scale.right), yRange=(-0.06 * self._top, 1.12 * self._top), padding=0
        )
        self._draw_axes()
        self._draw_bands()
        for number, item in enumerate(self.curves):
            item.setVisible(number < len(self._lines))
            if number < len(self._lines):
                line = self._lines[number]
                fill = {"fillLevel": 0, "brush": faded(line.pen().color(), 0 if line.style else 0.08)}
                item.setData(*_outline(line, scale.horizon), pen=line.pen(), **fill)
        even = [line for line in self._lines if line.curve.median and line.curve.median <= scale.horizon]
        self._median.setData(
            [{"pos": (line.curve.median, 0.5), "brush": line.pen().color()} for line in even],
            pen=colours.canvas,
        )
        self._cursor.setPen(colours.muted)
        self.readout.fill, self.readout.border = QBrush(QColor(colours.card)), pg.mkPen(colours.line)
        self.readout.setColor(colours.text)
        self.readout.setFont(scaled(self.font(), 0.92))
        self._point_at(None)

    def _draw_axes(self) -> None:
        colours, step, metrics = theme.current(), _TOPS[self._top], self.fontMetrics()
        chances = [(n * step, f"{n * step:.0%}") for n in range(round(self._top / step) + 1)]
        margin = metrics.horizontalAdvance("100%") + 6
        moments = self._scale.ticks(tick_count(self.width() - margin, metrics))
        for side, ticks in (("left", chances), ("bottom", moments)):
            axis = self.getAxis(side)
            axis.setPen(QPen(Qt.PenStyle.NoPen))
            axis.setTickPen(colours.line)
            axis.setTextPen(colours.muted)
            axis.setStyle(tickFont=scaled(self.font(), SMALL), tickLength=0, hideOverlappingLabels=False)
            axis.setTicks([ticks])
            axis.setZValue(-1000)
        self.getAxis("left").setGrid(140)
        self.getAxis("left").setWidth(margin)
        self.getAxis("bottom").setHeight(metrics.height() + 4)

    def _draw_bands(self) -> None:
        colours, scale, clock = theme.current(), self._scale, self._scale.encounter.clock
        near = QBrush(faded(colours.info, 0.13))
        far = QBrush(faded(colours.info, 0.22), Qt.BrushStyle.BDiagPattern)
        bands = [
            (interval, near if w.reach == "arm" else far)
            for w in self._watches
            for interval in scale.intervals(w)
        ]
        watched = [interval for interval, brush in bands if brush is near]
        gaps = []
        if self._gap and watched and self._gap.start - clock < scale.right:
            gaps = [
                Interval(
                    self._gap.start - clock, min((self._gap.end or scale.right + clock) - clock, scale.right)
                )
            ]
        bands += [(interval, QBrush(faded(colours.danger, 0.07))) for interval in gaps]
        for event in scale.encounter.events:
            bands += [(s, QBrush(faded(colours.secret, 0.7))) for s in scale.firings(event) if s.density == 1]
        self._bands.show_bands(bands, QRectF(scale.left, 0, scale.right - scale.left, 1.12 * self._top))
        captions: tuple[tuple[list[Interval], str, Tone], ...] = (
            (watched, "guarded", "info"),
            (gaps, "gap", "danger"),
            ([interval for interval, brush in bands if brush is far], "in sight", "info"),
        )
        taken = set[float]()  # a gap may begin with a sentry's watch, and one caption would hide the other
        for caption, (intervals, text, tone) in zip(self._captions, captions, strict=True):
            room = (self.fontMetrics().horizontalAdvance(text) + 4) / max(self.getViewBox().width(), 1)
            wide = [
                s
                for s in intervals
                if s.density == 1
                and scale.share(s.end) - scale.share(s.start) > room
                and s.start not in taken
            ]
            taken.update(interval.start for interval in wide)
            caption.setText(text if wide else "", colours.tone(tone))
            caption.setFont(scaled(self.font(), SMALL))
            caption.setPos(min((interval.start for interval in wide), default=0), 1.13 * self._top)

    def _point_at(self, moment: float | None) -> None:
        """Show the values at this moment. Between the samples of a curve, it is the sample before."""
        shown = moment is not None and bool(self._lines)
        for item in (self._cursor, self._dots, self.readout):
            item.setVisible(shown)
        if moment is None or not shown:
            self._moment = None
            return
        scale, encounter = self._scale, self._scale.encounter
        self._moment = moment = round(min(max(moment, 0), scale.horizon))
        if scale.horizon > 2 * times.HOUR:
            moment = max(moment - (encounter.starts + encounter.clock + moment) % times.MINUTE, 0)
        moment = min(
            (line.curve.latest(moment)[0] for line in self._lines if not line.curve.stepped), default=moment
        )
        values = [(line, line.curve.latest(moment)[1]) for line in self._lines]
        when = times.moment_text(encounter.clock + moment, encounter.starts).capitalize()
        self.readout.setText(
            "\n".join(
                (
                    when,
                    *(f"{line.name}: {chance_words(chance, line.curve.margin)}" for line, chance in values),
                )
            )
        )
        self.readout.setAnchor((1.05 if moment > scale.horizon / 2 else -0.05, 0))
        self.readout.setPos(moment, 1.1 * self._top)
        self._cursor.setPos(moment)
        spots = [{"pos": (moment, chance), "brush": line.pen().color()} for line, chance in values]
        self._dots.setData(spots, pen=theme.current().canvas)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place: QPointF = self.mapToScene(event.position().toPoint())
        box = self.getViewBox()
        self._point_at(box.mapSceneToView(place).x() if box.sceneBoundingRect().contains(place) else None)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def wheelEvent(self, event: QEvent) -> None:
        event.ignore()  # it is the page that scrolls

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._point_at(self._scale.horizon)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(event.key())
        if way is None:
            event.ignore()
        else:
            self._point_at((self._moment or 0) + way * max(self._scale.horizon / _KEY_STEPS, 1))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._ready:
            self._draw_axes()
            self._draw_bands()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if self._ready and event.type() in (
            QEvent.Type.PaletteChange,
            QEvent.Type.FontChange,
            QEvent.Type.StyleChange,
        ):
            self._draw()


def _outline(line: PlotLine, horizon: int) -> tuple[list[float], list[float]]:
    """A staircase through a curve's steps, or straight lines through its samples."""
    points: list[tuple[float, float]] = [(0, 0)]
    for moment, chance in takewhile(lambda point: point[0] <= horizon, line.curve.points):
        if line.curve.stepped:
            points.append((moment, points[-1][1]))
        points.append((moment, chance))
    points.append((horizon, points[-1][1]))
    return [moment for moment, _ in points], [chance for _, chance in points]
