"""Progress through work that goes in stages of unequal length."""

from core.meter import Progress


def unwatched(_share: float) -> None:
    """The progress of work that nobody watches."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """The progress of the stage that takes the whole work from `start` to `end`."""
    return lambda share: progress(start + (end - start) * share)
