"""Progress through work that is made of parts."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from core.encounter import Record

T = TypeVar("T")
Progress = Callable[[float], None]  # hears the share done, often; it cancels the work by raising


class Meter(Record, frozen=True):
    progress: Progress | None = None
    done: float = 0.0
    share: float = 1.0

    def pulse(self) -> None:
        if self.progress:
            self.progress(self.done)

    def over(self, items: Sequence[T]) -> Iterator[tuple[T, "Meter"]]:
        """Each item, with the meter of its equal part of this work."""
        share = self.share / max(len(items), 1)
        for number, item in enumerate(items):
            part = Meter(self.progress, self.done + number * share, share)
            part.pulse()
            yield item, part
