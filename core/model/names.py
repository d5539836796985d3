"""Finding characters by what the GM types, and naming them in the log."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase

from core.model.cells import Cell
from core.model.encounter import Character, Encounter, Entry
from core.model.errors import BadInput, unknown

GROUPS = ("captives", "captors", "loose")
_EVERYONE = ("all", "everyone")
_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,5})")
_REFERENCE = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")


def folded(name: str) -> str:
    """Return a name as it is compared, whatever its letter case and spacing."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def distinct(texts: Iterable[str]) -> tuple[str, ...]:
    """Return each text once, with its spaces tidied. Blank ones are left out."""
    return tuple({folded(text): " ".join(text.split()) for text in texts if text.strip()}.values())


def _as_typed(name: str) -> str:
    """Return a name as a plain keyboard gives it: with no accents, and with straight apostrophes."""
    letters = unicodedata.normalize("NFD", folded(name).replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def named(encounter: Encounter, name: str) -> Character | None:
    if not (wanted := folded(name)):
        return None
    if named not in encounter.memo:
        encounter.memo[named] = {folded(who.name): who for who in reversed([*encounter.characters.values()])}
    cast: Mapping[str, Character] = encounter.memo[named]
    return cast.get(wanted)


def departed_named(encounter: Encounter, name: str) -> Character | None:
    """Return someone removed who had this name, unless someone in the cast has it now."""
    wanted = folded(name)
    gone = next((who for who in encounter.departed.values() if folded(who.name) == wanted), None)
    return None if gone is None or named(encounter, name) else gone


def cell_named(encounter: Encounter, name: str) -> Cell | None:
    wanted = folded(name)
    return next((cell for cell in encounter.cells.values() if folded(cell.name) == wanted), None)


def find_cell(encounter: Encounter, name: str) -> Cell:
    """Find a cell by its whole name, or by a prefix that only its name has."""
    if cell := cell_named(encounter, name):
        return cell
    found = [cell for cell in encounter.cells.values() if name and folded(cell.name).startswith(folded(name))]
    if len(found) > 1:
        raise BadInput(f'"{name}" could be {listed((cell.name for cell in found), "or")}.')
    if not found:
        raise unknown("cell", name, (cell.name for cell in encounter.cells.values()))
    return found[0]


def is_pattern(encounter: Encounter, name: str) -> bool:
    """Whether a name stands for whoever fits it, as `bandit*` and `captives` do."""
    wanted = folded(name)
    fits_many = (
        wanted in (*GROUPS, *_EVERYONE) or "*" in wanted or "?" in wanted or cell_named(encounter, name)
    )
    return bool(fits_many) and not named(encounter, name)


def find_one(encounter: Encounter, name: str) -> Character:
    """Find a character by whole name, or by a prefix that only one has. Failing that, ignore accents."""
    if who := named(encounter, name):
        return who
    if gone := departed_named(encounter, name):  # or it would be taken as the start of another's name
        raise BadInput(f"{gone.name} is no longer in the encounter.")
    wanted, cast = folded(name), encounter.characters.values()
    found = [who for who in cast if wanted and folded(who.name).startswith(wanted)]
    if not found and (wanted := _as_typed(name)):
        found = [who for who in cast if _as_typed(who.name).startswith(wanted)]
        found = [who for who in found if _as_typed(who.name) == wanted] or found
    if len(found) > 1:
        raise BadInput(f'"{name}" could be {listed((who.name for who in found), "or")}.')
    if not found:
        raise unknown("character", name, (who.name for who in encounter.characters.values()))
    return found[0]


def _is_among(encounter: Encounter, who: Character, group: str) -> bool:
    if group == "loose":
        return _is_among(encounter, who, "captives") and encounter.is_loose(who) and not who.held_by
    return group in GROUPS and group == f"{who.role}s" and not who.absent


def find_all(encounter: Encounter, name: str) -> list[Character]:
    """Find one character, or all who fit a pattern like `bandit*`, a group like `captives`, or a cell."""
    if not is_pattern(encounter, name):
        return [find_one(encounter, name)]
    if cell := cell_named(encounter, name):
        if not encounter.occupants(cell):
            raise BadInput(f"Nobody is in {cell.name}.")
        return encounter.occupants(cell)
    wanted, cast = folded(name), encounter.characters.values()
    wanted = "*" if wanted in _EVERYONE else wanted
    pattern = wanted.replace("[", "[[]")
    found = [
        who for who in cast if _is_among(encounter, who, wanted) or fnmatchcase(folded(who.name), pattern)
    ]
    if not found:
        raise BadInput(f'Nobody matches "{name}".')
    return found


class Namer:
    """Gives out names that are not taken yet, numbering those that clash."""

    def __init__(self, encounter: Encounter, *, aliases: bool = False) -> None:
        """With `aliases`, what is taken is what the players call the cast."""
        names = [(aliases and who.alias) or who.name for who in encounter.characters.values()]
        self._taken = set(map(folded, (*names, *(cell.name for cell in encounter.cells.values()))))
        self._counts: dict[str, int] = {}

    def free(self, name: str, *, always_number: bool = False) -> str:
        """Take a name, or the next free number of it: "Thug", then "Thug 2", then "Thug 3"."""
        found, stem, number = name, name, 0 if always_number else 1
        if not always_number and (numbered := _NUMBERED.fullmatch(name)):
            stem, number = numbered[1], int(numbered[2])
        number = max(number, self._counts.get(stem, 0))
        while folded(found) in self._taken or (always_number and found == name):
            number += 1
            found = f"{stem} {number}"
            self._counts[stem] = number
        self._taken.add(folded(found))
        return found


def listed(words: Iterable[str], joiner: str = "and", most: int = 6) -> str:
    """Join words like "Vex, Odo and Mara". Past `most`, the rest are counted."""
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def sentence(template: str, *parts: Character | str | int) -> str:
    """Fill each `{}` for the log: a character by reference, so that renaming and aliases hold."""
    return template.format(
        *(
            f"{{{part.id}}}"
            if isinstance(part, Character)
            else str(part).replace("{", "{{").replace("}", "}}")
            for part in parts
        )
    )


def mentioned(text: str) -> list[str]:
    return [found for found in _REFERENCE.findall(text) if found]


def is_public(encounter: Encounter, entry: Entry) -> bool:
    """Whether the players get this log line: it was no secret, and they may still know all that it names."""
    if entry.secret:
        return False
    ids = (*mentioned(entry.text), *entry.known_through)
    cast = (encounter.characters.get(key) or encounter.departed.get(key) for key in ids)
    return all(who and not who.hidden for who in cast)


def spelled(encounter: Encounter, text: str) -> str:
    """Return a `sentence` with today's names."""

    def name(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0][0]
        who = encounter.characters.get(found[1]) or encounter.departed.get(found[1])
        return who.name if who else "Someone"

    return _REFERENCE.sub(name, text)
