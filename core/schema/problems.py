"""The mistakes in a file, gathered so that the GM sees them all at once."""

from collections.abc import Iterable
from typing import NamedTuple

from core.model.errors import BadInput

MOST_PROBLEMS = 200  # finding each nearest word is slow, and nobody reads further


class Problem(NamedTuple):
    """One mistake, at its line."""

    line: int
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


class RepeatedKey(Problem):
    """A key that a mapping gives twice. Only its first value is kept."""


class FileProblems(BadInput):
    """Every mistake that was found in a file."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        found = list(problems)
        self.found = found  # with repeats, which count towards the most that are looked for
        self.problems = tuple(sorted(dict.fromkeys(found), key=lambda problem: problem.line))
        lines = [str(problem) for problem in self.problems]
        if len(found) >= MOST_PROBLEMS:
            lines.append("There may be more. Mend these first.")
        super().__init__("\n".join(lines))


def problem_at(line: int, message: str) -> FileProblems:
    return FileProblems([Problem(line, message)])


def note(problems: list[Problem], error: BadInput, line: int) -> None:
    """Add an error, at `line` unless it has lines of its own. Gives up when there are too many."""
    problems += error.found if isinstance(error, FileProblems) else [Problem(line, str(error))]
    if len(problems) >= MOST_PROBLEMS:
        raise FileProblems(problems) from None
