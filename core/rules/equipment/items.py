"""Hidden items, in words."""

from collections.abc import Iterable

from core.model.names import listed
from core.rules.ruleset import Ruleset


def items_text(rules: Ruleset, items: Iterable[str]) -> str:
    """Return items as a sentence has them, like "a knife and thieves' tools"."""
    return listed(rules.items[item].lower() for item in items)
