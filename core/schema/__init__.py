"""YAML read against typed records, with every mistake reported at its line."""

from core.schema.problems import FileProblems, Problem
from core.schema.reader import read

__all__ = ["FileProblems", "Problem", "read"]
