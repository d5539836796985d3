"""From a bestiary on disk to its painted preview."""

import json
import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from PySide6.QtWidgets import QApplication, QWidget

from core.model.encounter import Encounter
from gui.importing.dialog import ImportDialog, import_paths
from gui.session.document import Document

CREATURES = 3000
BUDGET = 2.0  # seconds
_ACTION = (
    "Melee Weapon Attack, +4 to hit, reach 5 ft., one target. It deals 5 (1d6 + 2) slashing damage. " * 4
)


def figures() -> Iterator[tuple[str, float, float, float, str]]:
    """What, measured, budget, allowed ratio and unit. Each is the best of three, in processor time."""
    application = QApplication.instance() or QApplication([])
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, GAOLER_HOME=folder):
        for kind, text in (("JSON", _json()), ("a note", _note()), ("a roster", _roster())):
            path = Path(folder, "bestiary")
            path.write_text(text, encoding="utf-8")
            what = f"Preview {CREATURES:,} creatures from {kind} of {len(text) / 2**20:.1f} MB"
            yield what, min(_preview(path) for _ in range(3)), BUDGET, 1, "s"
            application.processEvents()


def _preview(path: Path) -> float:
    window = QWidget()
    document = Document(window)
    document.start(Encounter(ruleset="srd51"))
    began = time.process_time()
    dialog = import_paths(document, [path], None)
    dialog.grab()
    took = time.process_time() - began
    assert isinstance(dialog, ImportDialog) and dialog.model.rowCount() == CREATURES
    dialog.close()
    document.close()
    return took


def _json() -> str:
    results = [
        {
            "name": f"Creature {number}",
            "size": "Medium",
            "strength": 1 + number % 29,
            "dexterity": 1 + number % 23,
            "armor_class": 12,
            "challenge_rating": "1/4",
            "speed": {"walk": 30, "swim": 20},
            "skills": {"athletics": 4, "stealth": 6},
            "actions": [{"name": f"Attack {each}", "desc": _ACTION} for each in range(8)],
        }
        for number in range(CREATURES)
    ]
    return json.dumps({"results": results})


def _note() -> str:
    actions = "".join(f"  - name: Attack {each}\n    desc: {_ACTION}\n" for each in range(8))
    return "".join(
        f"```statblock\nname: Creature {number}\nsize: Medium\nac: 12\nspeed: 30 ft., swim 20 ft.\ncr: 1/4\n"
        f"stats: [12, 14, 10, 10, 8, 8]\nskillsaves:\n  - athletics: 4\nactions:\n{actions}```\n"
        for number in range(CREATURES)
    )


def _roster() -> str:
    rows = (f"Creature {number};Captive;Medium;12;14;4;30;12\n" for number in range(CREATURES))
    return "Name;Role;Size;Str;Dex;Athletics;Speed;AC\n" + "".join(rows)
