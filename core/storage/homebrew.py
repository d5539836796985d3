"""Homebrew gear as it is typed, the same in a pack and in an encounter's own copy."""

from collections.abc import Iterable, Mapping

from core.model.restraints import Gear
from core.rules.equipment.gear import faults
from core.rules.ruleset import Ruleset
from core.schema.nodes import Node
from core.schema.problems import Problem

Homebrew = Mapping[str, Mapping[str, Gear]]  # by ruleset, then by id


def checked_gear(
    rules: Ruleset, pieces: Iterable[Gear], nodes: Iterable[Node]
) -> tuple[dict[str, Gear], list[Problem]]:
    """Return the pieces that were read from `nodes`, by id, and what is wrong with them."""
    found: dict[str, Gear] = {}
    problems = []
    for gear, node in zip(pieces, nodes, strict=True):
        problems += [Problem(node.line, fault) for fault in faults(rules, gear)]
        if found.setdefault(gear.id, gear) is not gear:
            problems.append(Problem(node.line, f'The gear "{gear.id}" is repeated.'))
    return found, problems
