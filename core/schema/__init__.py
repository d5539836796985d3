"""YAML read against typed records, with every mistake reported at its line."""

from core.schema.problems import FileProblems

__all__ = ["FileProblems"]
