"""Finding the creatures in a JSON file, whatever list, page or export they are wrapped in."""

import json
import re
from collections.abc import Iterator
from typing import Any

from core.importers.facts import Finding, Skipped
from core.importers.other_tools import (
    fantasy_statblocks,
    foundry,
    improved_initiative,
    open_data,
    unread_formats,
)
from core.importers.values import name_of
from core.model.errors import BadInput
from core.schema.nodes import DEEPEST

_SPACE = re.compile(r"\s*")
_TOO_DEEP = f"The nesting is deeper than the limit of {DEEPEST} levels."


def read_json(source: str, ruleset_id: str) -> list[Finding]:
    """Read every creature in the text. Raises `BadInput`."""
    return list(_findings(foundry.current_documents(_documents(source)), ruleset_id, 0))


def _documents(source: str) -> list[Any]:
    """Decode each document in the text. A Foundry compendium has one on each line."""
    decoder, found, position = json.JSONDecoder(strict=False), [], 0
    try:
        while (space := _SPACE.match(source, position)) and space.end() < len(source):
            document, position = decoder.raw_decode(source, space.end())
            found.append(document)
    except json.JSONDecodeError as error:
        raise BadInput(f"line {error.lineno}: This JSON is damaged or cut short: {error.msg}.") from None
    except RecursionError:
        raise BadInput(_TOO_DEEP) from None
    except ValueError:
        raise BadInput("This JSON holds a number too long to read.") from None
    return found


def _findings(data: object, ruleset_id: str, depth: int) -> Iterator[Finding]:
    if depth > DEEPEST:
        raise BadInput(_TOO_DEEP)
    if isinstance(data, list):
        for item in data:
            found = list(_findings(item, ruleset_id, depth + 1))
            if not found and (name := name_of(item)):
                yield Skipped(reason=f"{name} has no ability scores in a form that Gaoler reads.")
            yield from found
    elif isinstance(data, dict):
        if finding := _read_record(data, ruleset_id):
            yield finding
        else:
            for inner in _contents(data):
                yield from _findings(inner, ruleset_id, depth + 1)
            if data.get("next") and "results" in data:
                yield Skipped(reason="This is one page of a longer list. The other pages are not in it.")


def _read_record(record: dict[str, Any], ruleset_id: str) -> Finding | None:
    return (
        open_data.read_record(record)
        or foundry.read_record(record, ruleset_id)
        or improved_initiative.read_record(record)
        or fantasy_statblocks.read_record(record)
        or unread_formats.reason_for_record(record)
    )


def _contents(envelope: dict[str, Any]) -> Iterator[object]:
    entries = improved_initiative.library(envelope)
    if entries is None:
        yield from envelope.values()
    for entry in entries or ():
        yield _documents(entry) if isinstance(entry, str) else entry  # old exports quote their JSON
