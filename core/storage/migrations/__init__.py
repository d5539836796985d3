"""Bringing what an earlier release saved up to the present format, one version at a time.

A step changes the parsed text in place, before any of it is read as an encounter. So the rest of the code
knows only the newest format.
"""

from collections.abc import Callable, Mapping

from core.schema.nodes import Node
from core.storage.migrations import from_1, from_3
from core.storage.migrations.editing import Json

FILE_FORMAT = 4
RECOVERY_FORMAT = 4


def _only_additions(_encounter: object) -> None:
    """The next format has new fields, whose defaults mean what their absence did."""


# Each step, by the version that it starts from.
FILE_STEPS: Mapping[int, Callable[[Node], None]] = {
    1: from_1.migrate_file,
    2: _only_additions,
    3: from_3.migrate_file,
}
RECOVERY_STEPS: Mapping[int, Callable[[Json], None]] = {
    1: from_1.migrate_recovery,
    2: _only_additions,
    3: from_3.migrate_recovery,
}


def migrate_file(root: Node, version: int) -> None:
    for start in range(version, FILE_FORMAT):
        FILE_STEPS[start](root)


def migrate_recovery(encounter: Json, version: int) -> None:
    for start in range(version, RECOVERY_FORMAT):
        RECOVERY_STEPS[start](encounter)
