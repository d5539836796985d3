"""Homebrew gear as it is typed, the same in a pack and in an encounter's own copy."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from core.model.restraints import Effect, Gear
from core.model.words import as_id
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
    for typed, node in zip(pieces, listing.items, strict=True):
        gear = _with_ids(typed)
        problems += [Problem(node.line, fault) for fault in faults(rules, gear)]
        if found.setdefault(gear.id, gear) is not gear:
            problems.append(Problem(node.line, f'The gear "{gear.id}" is repeated.'))
    return found, problems


def _ids(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(as_id, words))


def _with_ids(gear: Gear) -> Gear:
    """Turn the typed words into ids, so that they match in any letter case."""

    def effect(typed: Effect) -> Effect:
        return replace(
            typed,
            modifier=as_id(typed.modifier),
            cap=as_id(typed.cap),
            forbid=_ids(typed.forbid),
            grant=_ids(typed.grant),
            when={key: _ids(accepted) for key, accepted in typed.when.items()},
        )

    return replace(
        gear,
        id=as_id(gear.id),
        name=" ".join(gear.name.split()),
        kind=as_id(gear.kind),
        look=as_id(gear.look),
        places=_ids(gear.places),
        details=_ids(gear.details),
        effects=tuple(map(effect, gear.effects)),
    )
