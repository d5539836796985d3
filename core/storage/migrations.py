"""Bringing what an earlier release saved up to the present format, one version at a time.

A step changes the parsed text in place, before any of it is read as an encounter. So the rest of the code
knows only the newest format.
"""

from collections import Counter
from collections.abc import Callable, Container, Mapping
from typing import Any

from core.model.words import as_id, new_id
from core.schema.nodes import Node

Json = dict[str, Any]

FILE_FORMAT = 4
RECOVERY_FORMAT = 4


def _next_to_tie(bound: Container[str]) -> str:
    return next((place for place in ("hands", "feet", "body") if place not in bound), "hands")


def _custody(root: Node) -> None:
    """Format 1 kept points of tying for no one place, and did not say that an automatic attempt is quiet."""

    def each(node: Node, key: str) -> list[Node]:
        found = node.get(key)
        return found.items if found else []

    for who in each(root, "characters"):
        tallies = who.get("tallies")
        if tallies and isinstance(tallies.value, dict) and "tying" in tallies.value:
            bound = [str(at.value) for worn in each(who, "restraints") if (at := worn.get("at"))]
            tallies.value[f"tying-{_next_to_tie(bound)}"] = tallies.value.pop("tying")
        for timer in each(who, "timers"):
            automatic, action = timer.get("unbidden"), timer.get("action")
            if automatic and automatic.value == "true" and action and isinstance(action.value, dict):
                action.value.setdefault("quietly", Node("true", action.line, plain=True))


def _typed_records(encounter: Json) -> None:
    """Recovery 1 had one kind of timer, "" for nobody, and restraints with no ids.

    It also lacked what format 1 did.
    """
    for who in encounter.get("characters", {}).values():
        for timer in who.get("timers", ()):
            if timer["kind"] not in ("effort", "retry", "custom", "onset"):
                timer["kind"], timer["state"] = "state", timer["kind"]
            if timer.get("unbidden"):
                timer["action"]["args"]["quietly"] = True
        if "tying" in (tallies := who.get("tallies", {})):
            tallies[f"tying-{_next_to_tie([worn['at'] for worn in who.get('restraints', ())])}"] = (
                tallies.pop("tying")
            )
        taken: set[str] = set()
        for restraint in (*who.get("restraints", ()), *who.get("feigned", ())):
            restraint["id"] = new_id(f"{restraint['gear']} {restraint['at']}", taken)
            taken.add(restraint["id"])
            if restraint.get("key") == "":
                restraint["key"], restraint["key_lost"] = None, True


def _breaches(old: Json, in_secret_cell: bool) -> list[Json]:
    """A character's breaches, from the lists, the flag and the states that format 3 had in their place.

    `old` has those four under their old keys, with each bond as a name that tells it apart and its record.
    """
    feigned, states = dict(old["feigned"]), old["states"]
    found = [
        {"bond": bond, "known_to": "nobody", "concealed": "concealed" in states} for bond in feigned.values()
    ]
    known_to = "players" if old["unnoticed"] else "all"
    found += [{"bond": bond, "known_to": known_to} for name, bond in old["came_off"] if name not in feigned]
    hiding = not {"unseen", "concealed"}.isdisjoint(states)
    if "gone" in states and (hiding or (in_secret_cell and old["unnoticed"])):
        found.append({"known_to": "nobody"})
    return found


def _door_breach(feigned: bool, unnoticed: bool) -> Json | None:
    return {"known_to": "nobody" if feigned else "players"} if feigned or unnoticed else None


_FOILED = ("doing", "on", "at", "gear", "take")  # with which a sentry's roll resumed the attempt


def _breaches_in_a_file(root: Node) -> None:
    def each(node: Node | None, key: str) -> list[Node]:
        found = node.get(key) if node else None
        return found.items if found else []

    def text(node: Node, key: str) -> str:
        return str(found.value) if (found := node.get(key)) else ""

    def take(node: Node, key: str) -> list[Node]:
        items = each(node, key)
        if isinstance(node.value, dict):
            node.value = {typed: value for typed, value in node.value.items() if as_id(typed) != key}
        return items

    def take_flag(node: Node, key: str) -> bool:
        return any(item.value == "true" for item in take(node, key))

    def take_bonds(node: Node, key: str) -> list[tuple[object, Node]]:
        seen: Counter[object] = Counter()
        named = ((text(bond, "gear"), text(bond, "at"), bond) for bond in take(node, key))
        return [((gear, at, seen.update([(gear, at)]) or seen[gear, at]), bond) for gear, at, bond in named]

    def put(node: Node, key: str, value: Any) -> None:
        if value and isinstance(node.value, dict):
            node.value[key] = _as_node(value, node.line)

    secret_cells = set()
    for cell in each(root, "cells"):
        if feigned := take_flag(cell, "feigned"):
            secret_cells.add(text(cell, "name"))
        put(cell, "breach", _door_breach(feigned, take_flag(cell, "unnoticed")))
    for who in each(root, "characters"):
        states = [str(state.value) for state in each(who, "states")]
        old = {"states": states, "unnoticed": take_flag(who, "unnoticed")}
        old |= {"feigned": take_bonds(who, "feigned"), "came_off": take_bonds(who, "came-off")}
        put(
            who,
            "breaches",
            _breaches(old, text(who, "cell") in secret_cells and text(who, "player") != "true"),
        )
        if not {"unseen", "concealed"}.isdisjoint(states):
            put(
                who,
                "states",
                [state for state in take(who, "states") if state.value not in ("unseen", "concealed")],
            )
    for choice in (choice for prompt in each(root, "prompts") for choice in each(prompt, "choices")):
        if (action := choice.get("action")) and text(action, "verb") == "notice":
            for key in _FOILED:
                take(action, key)


def _as_node(value: Any, line: int) -> Node:
    if isinstance(value, dict):
        return Node({key: _as_node(item, line) for key, item in value.items()}, line)
    if isinstance(value, list):
        return Node([_as_node(item, line) for item in value], line)
    return value if isinstance(value, Node) else Node(str(value).lower(), line, plain=True)


def _breaches_in_a_recovery_copy(encounter: Json) -> None:
    secret_cells = {key for key, cell in encounter.get("cells", {}).items() if cell.get("feigned")}
    for cell in encounter.get("cells", {}).values():
        cell["breach"] = _door_breach(cell.pop("feigned", False), cell.pop("unnoticed", False))
    for who in encounter.get("characters", {}).values():
        old = {key: [(bond["id"], bond) for bond in who.pop(key, ())] for key in ("feigned", "came_off")}
        old |= {"states": who.get("states", []), "unnoticed": who.pop("unnoticed", False)}
        who["breaches"] = _breaches(old, who.get("cell") in secret_cells and not who.get("player"))
        who["states"] = [state for state in who.get("states", ()) if state not in ("unseen", "concealed")]
    for _, action in (
        choice for prompt in encounter.get("prompts", ()) for choice in prompt.get("choices", ())
    ):
        if action["verb"] == "notice":
            action["args"] = {key: value for key, value in action["args"].items() if key not in _FOILED}


def _only_additions(_encounter: object) -> None:
    """The next format has new fields, whose defaults mean what their absence did."""


# Each step, by the version that it starts from.
FILE_STEPS: Mapping[int, Callable[[Node], None]] = {1: _custody, 2: _only_additions, 3: _breaches_in_a_file}
RECOVERY_STEPS: Mapping[int, Callable[[Json], None]] = {
    1: _typed_records,
    2: _only_additions,
    3: _breaches_in_a_recovery_copy,
}


def migrate_file(root: Node, version: int) -> None:
    for start in range(version, FILE_FORMAT):
        FILE_STEPS[start](root)


def migrate_recovery(encounter: Json, version: int) -> None:
    for start in range(version, RECOVERY_FORMAT):
        RECOVERY_STEPS[start](encounter)
