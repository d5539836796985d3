"""Keeping a prepared command on the same character or cell when that is renamed."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from core.commands.grammar import NEW_NAME, Argument, arguments_of, names_in
from core.model.cells import Cell
from core.model.encounter import Encounter
from core.model.errors import BadInput, GaolerError
from core.model.names import cell_named, find_one, is_pattern, named
from core.model.quoting import quoted, unquoted


def renamed(encounter: Encounter, text: str, names: Mapping[str, str]) -> str:
    """Rewrite a command so that it calls these characters, given by id, by these whole names."""

    def called(typed: str) -> str:
        name = unquoted(typed)
        with suppress(BadInput):
            if not is_pattern(encounter, name) and (who := find_one(encounter, name)).id in names:
                return quoted(names[who.id])
        return typed

    changes = []
    with suppress(GaolerError):  # the names before a mistake are still followed
        for part in arguments_of(encounter, text):
            is_anchor = part.field.may_name and named(encounter, str(part.value))
            if part.value and (is_anchor or part.field.holds_characters):
                changes.append((part, ",".join(map(called, names_in(encounter, part.raw)))))
    return _rewritten(text, changes)


def with_cell_renamed(encounter: Encounter, text: str, cell: Cell, name: str) -> str:
    """Return the command with this cell called by a new name."""

    def called(typed: str) -> str:
        return quoted(name) if cell_named(encounter, unquoted(typed)) is cell else typed

    changes = []
    with suppress(GaolerError):
        for part in arguments_of(encounter, text):
            if part.field.kind == "cell" and part.value == cell.id:
                changes.append((part, quoted(name)))
            elif part.value and (part.field.kind == "characters" or part.field is NEW_NAME):
                changes.append((part, ",".join(map(called, names_in(encounter, part.raw)))))
    return _rewritten(text, changes)


def _rewritten(text: str, changes: Sequence[tuple[Argument, str]]) -> str:
    for part, new in reversed(changes):
        text = text[: part.start] + new + text[part.end :]
    return text
