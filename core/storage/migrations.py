"""Bringing what an earlier release saved up to the present format, one version at a time.

A step changes the parsed text in place, before any of it is read as an encounter. So the rest of the code
knows only the newest format.
"""

from collections.abc import Callable, Mapping
from typing import Any

from core.model.words import new_id
from core.schema.nodes import Node

Json = dict[str, Any]

FILE_FORMAT = 1
RECOVERY_FORMAT = 2


def _typed_records(encounter: Json) -> None:
    """Recovery 1 had one kind of timer, "" for nobody, and restraints with no ids."""
    for who in encounter.get("characters", {}).values():
        for timer in who.get("timers", ()):
            if timer["kind"] not in ("effort", "retry", "custom", "onset"):
                timer["kind"], timer["state"] = "state", timer["kind"]
        taken: set[str] = set()
        for restraint in (*who.get("restraints", ()), *who.get("feigned", ())):
            restraint["id"] = new_id(f"{restraint['gear']} {restraint['at']}", taken)
            taken.add(restraint["id"])
            if restraint.get("key") == "":
                restraint["key"], restraint["key_lost"] = None, True


# Each step, by the version that it starts from.
FILE_STEPS: Mapping[int, Callable[[Node], None]] = {}
RECOVERY_STEPS: Mapping[int, Callable[[Json], None]] = {1: _typed_records}


def migrate_file(root: Node, version: int) -> None:
    for start in range(version, FILE_FORMAT):
        FILE_STEPS[start](root)


def migrate_recovery(encounter: Json, version: int) -> None:
    for start in range(version, RECOVERY_FORMAT):
        RECOVERY_STEPS[start](encounter)
