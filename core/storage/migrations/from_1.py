"""The step from format 1 to format 2."""

from collections.abc import Container

from core.model.words import new_id
from core.schema.nodes import Node
from core.storage.migrations.editing import Json


def _next_to_tie(bound: Container[str]) -> str:
    return next((place for place in ("hands", "feet", "body") if place not in bound), "hands")


def migrate_file(root: Node) -> None:
    """Format 1 kept points of tying for no one place, and did not say that an automatic attempt is quiet."""
    for who in root.items_at("characters"):
        tallies = who.get("tallies")
        if tallies and isinstance(tallies.value, dict) and "tying" in tallies.value:
            bound = [worn.text_at("at") for worn in who.items_at("restraints")]
            tallies.value[f"tying-{_next_to_tie(bound)}"] = tallies.value.pop("tying")
        for timer in who.items_at("timers"):
            action = timer.get("action")
            if timer.text_at("unbidden") == "true" and action and isinstance(action.value, dict):
                action.value.setdefault("quietly", Node("true", action.line, plain=True))


def migrate_recovery(encounter: Json) -> None:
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
            bound = [worn["at"] for worn in who.get("restraints", ())]
            tallies[f"tying-{_next_to_tie(bound)}"] = tallies.pop("tying")
        taken: set[str] = set()
        for restraint in (*who.get("restraints", ()), *who.get("feigned", ())):
            restraint["id"] = new_id(f"{restraint['gear']} {restraint['at']}", taken)
            taken.add(restraint["id"])
            if restraint.get("key") == "":
                restraint["key"], restraint["key_lost"] = None, True
