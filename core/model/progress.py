"""Progress through work that is made of parts."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[float], None]  # hears the share done, often; it cancels the work by raising


def unwatched(_share: float) -> None:
    """The progress of work that nobody watches."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """Return the progress of the stage that takes the whole work from `start` to `end`."""
    return lambda share: progress(start + (end - start) * share)


def each_stage(items: Sequence[T], progress: Progress) -> Iterator[tuple[T, Progress]]:
    """Yield each item, with the progress of its equal part of the work. The start of each is reported."""
    for number, item in enumerate(items):
        part = stage(progress, number / len(items), (number + 1) / len(items))
        part(0)
        yield item, part
