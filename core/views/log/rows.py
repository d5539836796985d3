"""The log as a list shows it: filtered, in passages, and with some of those unfolded."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import NamedTuple

from core.model.encounter import Entry, LineKind
from core.model.names import mentioned
from core.model.record import Record
from core.play.history import shared_start
from core.play.log.passages import Passage
from core.views.log.lines import holds_more

KINDS: Mapping[LineKind, str] = {
    "escape": "Escapes",
    "bonds": "Capture and bonds",
    "watch": "Guards and watches",
    "custody": "Cells and belongings",
    "state": "Conditions",
    "event": "Events",
    "note": "Notes and talk",
}


class LogFilter(Record, frozen=True, kw_only=True):
    """Which lines are wanted. What is not given does not matter."""

    who: str | None = None
    kind: LineKind | None = None

    def admits(self, entry: Entry) -> bool:
        return self.kind in (None, entry.kind) and (self.who is None or self.who in mentioned(entry.text))


class LogRow(NamedTuple):
    """A passage's own line, or one of the entries within it."""

    start: int  # where in the log the passage begins
    passage: Passage
    within: Entry | None = None


class LogRows:
    """The rows of a log, oldest first. It follows a change by redoing only the rows from there on."""

    def __init__(self, wanted: LogFilter) -> None:
        self.wanted = wanted
        self.rows: list[LogRow] = []
        self._log: tuple[Entry, ...] = ()
        self._unfolded: set[int] = set()  # the starts of those passages

    def follow(self, log: tuple[Entry, ...]) -> tuple[int, list[LogRow]]:
        """Return how many of `rows` stand for this log, and the rows that the caller must add to them."""
        old, self._log = self._log, log
        resume, kept = shared_start(old, log), len(self.rows)
        if resume < len(old):
            kept = self._rows_before(resume)
            if kept and self.rows[kept - 1].passage.entries[-1].at >= old[resume].at:  # it may reach so far
                resume = self.rows[kept - 1].start
                kept = self._rows_before(resume)
            self._unfolded = {start for start in self._unfolded if start <= resume}
        last = self.rows[kept - 1] if kept else None
        heads: list[LogRow] = []
        for index in range(resume, len(log)):
            if not self.wanted.admits(entry := log[index]):
                continue
            if not (last and last.passage.take(entry, routine=self.wanted.kind is None)):
                heads.append(last := LogRow(index, Passage(entry)))
            elif not heads:
                kept = self._rows_before(last.start)
                heads.append(last)
        return kept, [row for head in heads for row in (*self._rows_within(head), head)]

    def is_unfolded(self, row: LogRow) -> bool:
        return row.start in self._unfolded

    def toggle(self, head: LogRow) -> list[LogRow]:
        """Fold or unfold a passage. Returns the rows within it, for the caller to put in or take out."""
        self._unfolded ^= {head.start}
        return _within(head)

    def _rows_within(self, head: LogRow) -> list[LogRow]:
        return _within(head) if self.is_unfolded(head) and holds_more(head.passage) else []

    def _rows_before(self, start: int) -> int:
        return bisect_left(self.rows, start, key=lambda row: row.start)


def _within(head: LogRow) -> list[LogRow]:
    """Return a passage's rows. A group's are reversed, since the list shows the newest first."""
    entries = head.passage.entries
    in_order = reversed(entries) if head.passage.is_group else entries
    return [head._replace(within=entry) for entry in in_order]
