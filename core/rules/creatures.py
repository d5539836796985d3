"""The creatures of a game's book, whose figures a new character can start from."""

from collections.abc import Mapping
from functools import cache

import resources
from core.model.record import Record
from core.model.words import as_id


class Creature(Record, frozen=True, kw_only=True):
    """One row of a table in `resources/creatures`, which `.ci/creatures.py` makes."""

    name: str
    body: str
    size: str
    traits: tuple[str, ...]
    spells: tuple[str, ...]  # by name, from every feature that casts one
    stats: Mapping[str, int]  # a skill that is only the ability's modifier is left out, and so follows it


@cache
def creatures(ruleset_id: str) -> Mapping[str, Creature]:
    """Return a game's creatures by id. The table is read on first use, and most games have none."""
    import csv

    table, found = resources.ROOT / "creatures" / f"{ruleset_id}.csv", {}
    for row in csv.DictReader(table.read_text(encoding="utf-8").splitlines() if table.exists() else ()):
        name, body, size, traits, spells = (
            row.pop(key) for key in ("name", "body", "size", "traits", "spells")
        )
        stats = {key: int(figure) for key, figure in row.items() if figure}
        found[as_id(name)] = Creature(
            name=name,
            body=body,
            size=size,
            traits=tuple(traits.split()),
            spells=tuple(spells.split("; ")) if spells else (),
            stats=stats,
        )
    return found


def creatures_like(ruleset_id: str, typed: str) -> list[str]:
    """The ids of the creatures with a word that begins as typed. Those whose first word does come first."""
    start = as_id(typed)
    found = (key for key in creatures(ruleset_id) if start and f"-{start}" in f"-{key}")
    return sorted(found, key=lambda key: not key.startswith(start))
