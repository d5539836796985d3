"""A game's named results, such as a critical success, and what the dice can force."""

from collections.abc import Mapping

from msgspec.structs import replace

from core.model.record import Record
from core.model.words import as_id

UP, DOWN = "up", "down"
_STEPS = {UP: 1, DOWN: -1}


class Result(Record, frozen=True, kw_only=True):
    """One way that a roll can come out."""

    name: str
    margin: int | None = None  # the least that brings it. The worst result has none
    progress: int | None = None  # None is one where the target is met, and else none
    divides: int = 0  # what the figure to roll under is divided by, as a margin of /2 says

    def under(self, figure: int) -> "Result":
        """Return it with the margin that it has in a roll under this figure."""
        return replace(self, margin=figure - figure // self.divides) if self.divides > 0 else self

    @property
    def id(self) -> str:
        return as_id(self.name)

    @property
    def gain(self) -> int:
        """The progress that it makes."""
        return int(self.margin is not None and self.margin >= 0) if self.progress is None else self.progress


PLAIN_RESULTS = (Result(name="Success", margin=0), Result(name="Failure"))


class Scale(Record, frozen=True, kw_only=True, cache_hash=True):
    """Results, best first. Each has a grade: 0 is the least that makes progress, and −1 the best failure."""

    results: tuple[Result, ...] = PLAIN_RESULTS
    always: tuple[int, ...] = ()
    never: tuple[int, ...] = ()
    naturals: tuple[tuple[int, str], ...] = ()  # what the dice show, and `UP`, `DOWN` or a result's id

    @property
    def best(self) -> int:
        return sum(result.gain > 0 for result in self.results) - 1

    @property
    def grades(self) -> Mapping[int, Result]:
        return dict(zip(range(self.best, self.best - len(self.results), -1), self.results, strict=True))

    @property
    def reads_the_dice(self) -> bool:
        """Whether a total alone does not tell the result."""
        return bool(self.always or self.never or self.naturals)

    def under(self, figure: int) -> "Scale":
        """Return the scale of a roll under this figure."""
        if not any(result.divides for result in self.results):
            return self
        return replace(self, results=tuple(result.under(max(figure, 0)) for result in self.results))

    def grade_of(self, identifier: str) -> int:
        return next(grade for grade, result in self.grades.items() if result.id == identifier)

    def margin_for(self, grade: int) -> int:
        """Return a margin that brings this grade."""
        own = self.grades[grade].margin
        return (self.grades[grade + 1].margin or 0) - 1 if own is None else own

    def grade(self, margin: int, shown: int | None = None) -> int:
        """Return the grade of a roll with this margin, in which the dice showed this."""
        grades = self.grades
        grade = next(key for key, each in grades.items() if each.margin is None or margin >= each.margin)
        for face, natural in self.naturals:
            if face == shown:
                grade = grade + _STEPS[natural] if natural in _STEPS else self.grade_of(natural)
        least, most = 0 if shown in self.always else min(grades), -1 if shown in self.never else max(grades)
        return max(least, min(grade, most))
