"""The log, while one change is adding to it."""

from bisect import bisect_left

from msgspec.structs import replace

from core.model.encounter import Entry, Weight


class Journal:
    """The lines that a change writes. `before` is the log that they follow. Both are in order of time."""

    def __init__(self) -> None:
        self.news: list[Entry] = []
        self._kept: list[Entry] | None = None  # a copy of `before`, made only if one of its lines may go
        self._carried: dict[tuple[int, str], int] = {}  # how much of a new line's count is from `before`

    @property
    def is_changed(self) -> bool:
        return bool(self.news) or self._kept is not None

    def after(self, before: tuple[Entry, ...]) -> tuple[Entry, ...]:
        """Return the whole log."""
        return (before if self._kept is None else tuple(self._kept)) + tuple(self.news)

    def own_news(self) -> tuple[Entry, ...]:
        """Return the new lines, each counting only the times that it happened in this change."""
        carried = ((entry, self._carried.get((entry.at, entry.text))) for entry in self.news)
        return tuple(
            replace(entry, count=max(entry.count - old, 1)) if old else entry for entry, old in carried
        )

    def take_since(self, moment: int) -> list[Entry]:
        """Take out the new lines of this second and after, to be written again."""
        start = _first_at(self.news, moment)
        taken = self.news[start:]
        del self.news[start:]
        return taken

    def strike(self, before: tuple[Entry, ...], text: str) -> None:
        """Take out every line that has this text."""
        self._kept = [entry for entry in (before if self._kept is None else self._kept) if entry.text != text]
        self.news[:] = [entry for entry in self.news if entry.text != text]

    def amend_last(self, weight: Weight, count: int | None = None) -> None:
        last = self.news[-1]
        self.news[-1] = replace(last, weight=weight, count=count or last.count)

    def count_last(self, before: tuple[Entry, ...], earlier: int) -> bool:
        """Take out the last line's like of that `earlier` second, and add up their counts."""
        last = self.news[-1]
        if self._kept is None and before and earlier <= before[-1].at:
            self._kept = list(before)
        for lines in (self._kept or [], self.news):
            for index in range(_first_at(lines, earlier), _first_at(lines, earlier + 1)):
                like = lines[index]
                if like is not last and (like.text, like.secret) == (last.text, last.secret):
                    del lines[index]
                    old = self._carried.pop((like.at, like.text), 0) if lines is self.news else like.count
                    self._carried[last.at, last.text] = old
                    self.news[-1] = replace(last, count=like.count + 1, detail="")
                    return True
        return False


def _first_at(lines: list[Entry], moment: int) -> int:
    return bisect_left(lines, moment, key=lambda entry: entry.at)
