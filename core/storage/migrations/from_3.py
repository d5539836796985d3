"""The step from format 3 to format 4, in which one record of an escape replaced lists, flags and states."""

from collections import Counter
from collections.abc import Container, Mapping

from core.schema.nodes import Node
from core.storage.migrations.editing import Json, put, take, take_flag

_HIDING = ("unseen", "concealed")  # states that are now derived
_FOILED = ("doing", "on", "at", "gear", "take")  # with which a sentry's roll resumed the attempt
Bonds = Mapping[str, object]  # each record, by a name that tells it from the others


def _breaches(
    feigned: Bonds, came_off: Bonds, states: Container[str], *, unnoticed: bool, by_secret_door: bool
) -> list[Json]:
    """Return a character's breaches. One who is gone has run if they, or their door, had a secret."""
    concealed, hiding = "concealed" in states, any(state in states for state in _HIDING)
    found: list[Json] = [
        {"bond": bond, "known_to": "nobody", "concealed": concealed, "by_another": not hiding}
        for bond in feigned.values()
    ]
    known_to = "players" if unnoticed else "all"
    found += [{"bond": bond, "known_to": known_to} for name, bond in came_off.items() if name not in feigned]
    if "gone" in states and (hiding or (by_secret_door and unnoticed)):
        found.append({"known_to": "nobody"})
    return found


def _door_breach(*, feigned: bool, unnoticed: bool) -> Json | None:
    return {"known_to": "nobody" if feigned else "players"} if feigned or unnoticed else None


def _take_bonds(who: Node, key: str) -> Bonds:
    seen, found = Counter[str](), {}
    for bond in take(who, key):
        name = f"{bond.text_at('gear')} {bond.text_at('at')}"
        seen[name] += 1
        found[f"{name} {seen[name]}"] = bond
    return found


def migrate_file(root: Node) -> None:
    secret_cells = set()
    for cell in root.items_at("cells"):
        if feigned := take_flag(cell, "feigned"):
            secret_cells.add(cell.text_at("name"))
        put(cell, "breach", _door_breach(feigned=feigned, unnoticed=take_flag(cell, "unnoticed")))
    for who in root.items_at("characters"):
        states = [str(state.value) for state in who.items_at("states")]
        breaches = _breaches(
            _take_bonds(who, "feigned"),
            _take_bonds(who, "came-off"),
            states,
            unnoticed=take_flag(who, "unnoticed"),
            by_secret_door=who.text_at("cell") in secret_cells and who.text_at("player") != "true",
        )
        put(who, "breaches", breaches)
        if any(state in _HIDING for state in states):
            put(who, "states", [state for state in take(who, "states") if state.value not in _HIDING])
    for choice in (choice for prompt in root.items_at("prompts") for choice in prompt.items_at("choices")):
        if (action := choice.get("action")) and action.text_at("verb") == "notice":
            for key in _FOILED:
                take(action, key)


def migrate_recovery(encounter: Json) -> None:
    cells = encounter.get("cells", {})
    secret_cells = {key for key, cell in cells.items() if cell.get("feigned")}
    for cell in cells.values():
        cell["breach"] = _door_breach(
            feigned=cell.pop("feigned", False), unnoticed=cell.pop("unnoticed", False)
        )
    for who in encounter.get("characters", {}).values():
        states = who.get("states", [])
        who["breaches"] = _breaches(
            {bond["id"]: bond for bond in who.pop("feigned", ())},
            {bond["id"]: bond for bond in who.pop("came_off", ())},
            states,
            unnoticed=who.pop("unnoticed", False),
            by_secret_door=who.get("cell") in secret_cells and not who.get("player"),
        )
        who["states"] = [state for state in states if state not in _HIDING]
    for prompt in encounter.get("prompts", ()):
        for _, action in prompt.get("choices", ()):
            if action["verb"] == "notice":
                action["args"] = {key: value for key, value in action["args"].items() if key not in _FOILED}
