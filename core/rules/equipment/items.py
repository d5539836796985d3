"""Belongings. Each is hidden or carried openly, and one that the rules know by name works either way."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from core.model.encounter import Character
from core.model.names import listed
from core.model.words import lowered
from core.rules.changes.facts import CharacterFacts
from core.rules.ruleset import Ruleset

KNIFE = "knife"  # the item that cuts rope
KEY = "key"  # the item that opens any keyed lock
_SMALL_BLADES = (KNIFE, "knives", "dagger", "daggers", "dirk", "razor")
HIDDEN = " (hidden)"  # marks a thing in a list of belongings


@lru_cache(maxsize=1024)
def _bare(thing: str) -> str:
    """Return a thing's name as an id, with no article or punctuation."""
    words = re.findall(r"\w+", re.sub(r"['’]|\(.*\)", "", thing.casefold()))
    return "-".join(words[1:] if words[1:] and words[0] in ("a", "an", "the") else words)


def _is_item(thing: str, item: str) -> bool:
    """A rusty knife is a knife, and so is a dagger, but a brass key is for some other lock."""
    name = _bare(thing)
    if item == KNIFE:
        return name.rpartition("-")[2] in _SMALL_BLADES
    return name == item or (item != KEY and name.endswith(f"-{item}"))


def has_item(who: Character, item: str) -> bool:
    return any(_is_item(thing, item) for thing in (*who.hides, *who.carries))


def item_named(rules: Ruleset, thing: str) -> str:
    """Return the id of the game's item that this thing is, or "" if it is none."""
    items = rules.items.items()
    return next((key for key, name in items if _is_item(thing, key) or _bare(thing) == _bare(name)), "")


def tools_of(rules: Ruleset, who: Character) -> tuple[str, ...]:
    """Return the ids of the game's items that a character has."""
    return tuple(
        dict.fromkeys(filter(None, (item_named(rules, each) for each in (*who.hides, *who.carries))))
    )


def things_called(rules: Ruleset, who: Character, names: Iterable[str]) -> list[str]:
    """Return those of a character's belongings that go by any of these names or ids."""
    wanted = set(map(_bare, names))
    things = (*who.hides, *who.carries)
    return [thing for thing in things if _bare(thing) in wanted or item_named(rules, thing) in wanted - {""}]


def without(who: Character, things: Collection[str]) -> CharacterFacts:
    """Return a character's belongings once these are gone."""
    hides, carries = (tuple(each for each in held if each not in things) for held in (who.hides, who.carries))
    return {"hides": hides, "carries": carries}


def thing_text(rules: Ruleset, thing: str) -> str:
    """Return a thing as a sentence has it. Past an article, the GM's own capitals are kept."""
    if thing in rules.items:
        return rules.items[thing].lower()
    return lowered(thing) if thing.startswith(("A ", "An ", "The ")) else thing


def items_text(rules: Ruleset, things: Iterable[str]) -> str:
    """Return things as a sentence has them, like "a knife and thieves' tools"."""
    return listed(thing_text(rules, thing) for thing in things)


def as_hidden(rules: Ruleset, thing: str) -> str:
    """Return a thing as `hides` keeps it: by its id, if it has the very name of one of the game's items."""
    return next((key for key, name in rules.items.items() if _bare(thing) in (key, _bare(name))), thing)


def belongings_of(rules: Ruleset, who: Character) -> tuple[str, ...]:
    """Return the one list of what a character has, as it is shown and typed."""
    return (*who.carries, *(rules.items.get(thing, thing) + HIDDEN for thing in who.hides))


def sorted_out(rules: Ruleset, belongings: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """Return the `carries` and `hides` of a list that is typed as `belongings_of` gives it."""
    parts = [re.subn(r"\s*\(hidden\)$", "", thing, flags=re.IGNORECASE) for thing in belongings]
    hides = dict.fromkeys(as_hidden(rules, thing) for thing, hidden in parts if hidden and thing)
    return {"carries": tuple(thing for thing, hidden in parts if not hidden), "hides": tuple(hides)}
