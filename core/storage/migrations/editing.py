"""Reading and changing parsed text that is not yet known to be well formed."""

from typing import Any

from core.model.words import as_id
from core.schema.nodes import Node

Json = dict[str, Any]


def take(node: Node, key: str) -> list[Node]:
    """Remove a key, and return its items."""
    items = node.items_at(key)
    if isinstance(node.value, dict):
        node.value = {typed: value for typed, value in node.value.items() if as_id(typed) != key}
    return items


def take_flag(node: Node, key: str) -> bool:
    return any(item.value == "true" for item in take(node, key))


def put(node: Node, key: str, value: Any) -> None:
    """Set a key to this value, unless the value is empty."""
    if value and isinstance(node.value, dict):
        node.value[key] = _as_node(value, node.line)


def _as_node(value: Any, line: int) -> Node:
    if isinstance(value, dict):
        return Node({key: _as_node(item, line) for key, item in value.items()}, line)
    if isinstance(value, list):
        return Node([_as_node(item, line) for item in value], line)
    return value if isinstance(value, Node) else Node(str(value).lower(), line, plain=True)
