"""Homebrew gear as it is typed, the same in a pack and in an encounter's own copy."""

from collections.abc import Iterable, Mapping

from core.model.restraints import Gear
from core.rules.equipment.gear import faults
from core.rules.ruleset import Ruleset
from core.schema import Problem
from core.schema.nodes import Node

Homebrew = Mapping[str, Mapping[str, Gear]]  # by ruleset, then by id


def checked_gear(
    rules: Ruleset, pieces: Iterable[Gear], listing: Node
) -> tuple[dict[str, Gear], list[Problem]]:
    """Return the pieces that were read from `listing`, by id, and what is wrong with them."""
    found: dict[str, Gear] = {}
    problems = []
    for gear, node in zip(pieces, listing.items, strict=True):
        problems += [Problem(node.line, fault) for fault in faults(rules, gear)]
        if found.setdefault(gear.id, gear) is not gear:
            problems.append(Problem(node.line, f'The gear "{gear.id}" is repeated.'))
    return found, problems
