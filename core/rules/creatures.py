"""The creatures of a game's book, whose figures a new character can start from."""

import re
from collections.abc import Mapping
from functools import cache

import resources
from core.model.quoting import unquoted
from core.model.record import Record
from core.model.words import as_id, raised

# With the ability of each. The game and the importers both read it, and an importer may import no game.
FIFTH_EDITION_SKILLS = {
    "athletics": "str",
    "acrobatics": "dex",
    "sleight-of-hand": "dex",
    "stealth": "dex",
    "perception": "wis",
}
# The endings of plurals, each with that of its singular. Without a book to ask, the first that fits is taken.
_PLURALS = (
    *(("thieves", "thief"), ("lves", "lf"), ("arves", "arf"), ("men", "man"), ("sses", "ss"), ("ches", "ch")),
    *(("ies", "y"), ("ss", "ss"), ("s", ""), ("es", ""), ("", "")),
)
_SHORTEST_STEM = 4  # "cult" stands for "cultist", but "Al" for nothing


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
    """Return the ids of the creatures whose words begin as typed. Those whose first word does come first."""
    words = as_id(typed).split("-")
    pattern = re.compile(r"\b" + "[^-]*-".join(map(re.escape, words)))
    found = (key for key in creatures(ruleset_id) if words[0] and pattern.search(key))
    return sorted(found, key=lambda key: not pattern.match(key))


def _close_match(ruleset_id: str, name: str) -> Creature | None:
    """Return the one creature whose name differs only in the endings of words before the last."""
    *first, last = as_id(name).split("-")
    if not first or min(map(len, first)) < _SHORTEST_STEM:
        return None
    like = creatures_like(ruleset_id, name)
    found = [key for key in like if key.split("-")[len(first) :] == [last]]
    return creatures(ruleset_id)[found[0]] if len(found) == 1 else None


class Group(Record, frozen=True):
    """Newcomers who share a name."""

    name: str
    count: int
    creature: Creature | None


def group_named(ruleset_id: str, typed: str, *, by_name: bool) -> Group:
    """Read "Vex", "cult fanatic" or "3 bandits". `by_name` lets a creature's very name stand for it."""
    name, count = " ".join(unquoted(typed).split()), 1
    names = [name]
    if counted := re.fullmatch(r"([1-9][0-9]{0,5}) ?[x×]? (.+)", " ".join(typed.split())):
        count, name = int(counted[1]), raised(unquoted(counted[2]))
        endings = ((many, one) for many, one in _PLURALS if count > 1 and name.lower().endswith(many))
        names = [*filter(None, (raised(name[: len(name) - len(many)] + one) for many, one in endings)), name]
    book = creatures(ruleset_id) if by_name else {}
    creature = next((book[as_id(each)] for each in names if as_id(each) in book), None)
    if book and not creature:
        creature = next(filter(None, (_close_match(ruleset_id, each) for each in names)), None)
    return Group(creature.name if creature else names[0], count, creature)
