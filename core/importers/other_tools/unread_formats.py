"""Files that GMs have and Gaoler does not read, known just well enough to say so."""

import re
from typing import Any

from core.importers.facts import Skipped
from core.importers.values import as_mapping, as_records

PASTE_INSTEAD = "Copy a stat block as text, and paste that instead."
_FIGHT_CLUB = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<(?:compendium|pc|characters|campaign|data)[\s>]")


def _not_read(tool: str) -> Skipped:
    return Skipped(reason=f"Gaoler does not read {tool} files. {PASTE_INSTEAD}")


def reason_for_text(text: str) -> Skipped | None:
    return _not_read("Fight Club") if _FIGHT_CLUB.match(text) else None


def reason_for_record(record: dict[str, Any]) -> Skipped | None:
    """Say why a JSON record is not read, or return None if it is none of these tools'."""
    if "overrideStats" in record or any("statId" in stat for stat in as_records(record.get("stats"))):
        return _not_read("D&D Beyond")
    if "source" in record and not record.keys().isdisjoint(("str", "_copy", "entries")):
        return _not_read("5etools")
    if not as_mapping(record.get("build")).keys().isdisjoint(("ancestry", "abilities", "keyability")):
        return _not_read("Pathbuilder")
    return None
