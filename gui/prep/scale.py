"""The stretch of game time that the timeline shows. Moments are seconds from now."""

from collections.abc import Iterator

from msgspec import Struct
from PySide6.QtGui import QColor

from core.model import times
from core.model.encounter import Encounter, Event, Watch
from core.model.times import DAY, HOUR, MINUTE
from core.rules import rota

_MARGIN = 0.035  # of the horizon, shown before now and after the end so that neither is an edge
_MOST_MARKS = 200  # more repeats than this run together
_DUSK, _NIGHT = 18 * HOUR, 12 * HOUR
_TICKS = (
    *(1, 5, 10, 30),
    *(minutes * MINUTE for minutes in (1, 2, 5, 10, 15, 30)),
    *(hours * HOUR for hours in (1, 2, 3, 6, 12)),
    *(days * DAY for days in (1, 2, 5, 10, 20, 50, 100, 200)),
)


def faded(colour: str | QColor, opacity: float) -> QColor:
    """The colour at an opacity."""
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


class Interval(Struct, frozen=True):
    """A stretch of the time axis."""

    start: float
    end: float
    density: float = 1.0  # the share of it that is filled, where repeats run together


class TimeScale(Struct, frozen=True):
    """The time axis from now to the horizon, and where watches, events and nights fall on it."""

    encounter: Encounter
    horizon: int

    def share(self, moment: float) -> float:
        """How far along the axis a moment lies, from 0 to 1."""
        return (moment / self.horizon + _MARGIN) / (1 + 2 * _MARGIN)

    def moment(self, share: float) -> float:
        """The moment that lies so far along the axis."""
        return (share * (1 + 2 * _MARGIN) - _MARGIN) * self.horizon

    def ticks(self, most: int) -> list[tuple[int, str]]:
        """About `most` moments at round times of day, each with its label."""
        clock, starts = self.encounter.clock, self.encounter.starts
        step = next((step for step in _TICKS if self.horizon <= step * most), _TICKS[-1])

        def text(moment: int) -> str:
            if (starts + moment) % DAY:
                return times.time_of_day(moment, starts)
            return f"Day {times.day_number(moment, starts)}"

        return [(m, text(clock + m)) for m in range(-(starts + clock) % step, self.horizon + 1, step)]

    def nights(self) -> list[Interval]:
        """The nights in view, unless there are too many to tell apart."""
        dusk = _DUSK - DAY - self.encounter.starts
        return [night for night in self._repeats(dusk, _NIGHT, DAY) if night.density == 1]

    def intervals(self, watch: Watch) -> list[Interval]:
        return list(self._repeats(watch.start, watch.length, watch.every))

    def firings(self, event: Event) -> list[Interval]:
        """The moments in view at which an event is still to fire."""
        first = rota.coming_firing(self.encounter, event)
        return [] if first is None else list(self._repeats(first, 0, event.every))

    def _repeats(self, first: int, length: int | None, every: int) -> Iterator[Interval]:
        start = first - self.encounter.clock
        if every and length is not None:
            start += max(-start // every, 0) * every
            if self.horizon - start > every * _MOST_MARKS:
                yield Interval(max(start, 0), self.horizon, min(max(length / every, 0.3), 0.99))
                return
        for begins in range(start, self.horizon + 1, every) if every else [start]:
            ends = self.horizon if length is None else begins + length
            in_view = 0 <= begins <= self.horizon if length == 0 else ends > 0 and begins < self.horizon
            if in_view:
                yield Interval(max(begins, 0), min(ends, self.horizon))
