"""What the rest of a file is read against: its ruleset, clock, gear and cast."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import TypeVar

from msgspec.structs import replace

from core.model import times
from core.model.encounter import LARGEST_CAST, Character, Encounter, Watch
from core.model.errors import BadInput, unknown
from core.model.names import folded
from core.model.restraints import Gear, Restraint, Work
from core.model.values import EMPTY, Value
from core.model.words import NOBODY, as_id, new_id, parse_choice, parse_integer
from core.rules.fields import Field, parse_value
from core.rules.reading import read_gear
from core.rules.references import reference_fields
from core.rules.ruleset import rules_of
from core.schema.nodes import Node
from core.schema.problems import Problem, problem_at
from core.schema.reader import Converter, listed, mapping, scalar, text_of
from core.storage.homebrew import checked_gear

T = TypeVar("T")

LATEST = 1000 * 365 * times.DAY
MOST_COUNTED = 10**11  # more than one a second until then
_NEIGHBOURS = 200
# The keys that can name a character. A tether's anchor is typed under `to` or `tether`.
_REFERRING = (*map(as_id, reference_fields(Character, Restraint, Watch, Work)), "to", "tether")


class Cast:
    """Every name and id, read first so that anyone can be named before their own entry."""

    def __init__(self, root: Node) -> None:
        self.ids: dict[str, str] = {}  # by folded name
        self.problems: list[Problem] = []
        self._names: list[str] = []
        present, departed = root.items_at("characters"), root.items_at("departed")
        if len(present) > LARGEST_CAST:
            raise problem_at(present[LARGEST_CAST].line, f"The cast is over the limit of {LARGEST_CAST:,}.")
        self.departed = {given_id(entry) for entry in departed}
        self._assign_ids(present, self._given_ids((*departed, *present)))
        self._names.sort(key=str.casefold)
        if not self.ids.keys().isdisjoint(("null", "~")):
            self._take_null_for_a_name(root)

    def _given_ids(self, entries: Iterable[Node]) -> set[str]:
        taken: set[str] = set()
        for entry in entries:
            if (given := given_id(entry)) in taken:
                self.problems.append(
                    Problem(entry.line, f'The id "{given}" is repeated. Remove it from a copy.')
                )
            elif given:
                taken.add(given)
        return taken

    def _assign_ids(self, entries: Iterable[Node], taken: set[str]) -> None:
        lines: dict[str, int] = {}
        for entry, typed, line in _named(entries):
            if (name := folded(typed)) in lines:
                message = f'The name "{typed[:60]}" is repeated; it is first given on line {lines[name]}.'
                self.problems.append(Problem(line, message))
                continue
            lines[name] = line
            self._names.append(typed)
            self.ids[name] = given_id(entry) or new_id(typed, taken)
            taken.add(self.ids[name])

    def _take_null_for_a_name(self, node: Node) -> None:
        """With a character of that name, `guard: null` means them and not nobody."""
        if isinstance(node.value, str):
            return
        children = node.value.items() if isinstance(node.value, dict) else (("", item) for item in node.value)
        for key, child in children:
            if child.empty and as_id(key) in _REFERRING and child.value in self.ids:
                child.plain = False
            self._take_null_for_a_name(child)

    def someone(self, node: Node) -> str:
        """Return the id of the character who is named. Raises `BadInput` if there is none."""
        name = text_of(node)
        if found := self.ids.get(folded(name)):
            return found
        # Comparing with all of a huge cast takes seconds, so only its alphabetical neighbours are tried.
        place = bisect_left(self._names, name.casefold(), key=str.casefold)
        raise unknown("character", name, self._names[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS])

    def anyone(self, node: Node) -> str | None:
        """Return the id of the character who is named, or None for nobody."""
        name = folded(text_of(node))
        return None if name in NOBODY and name not in self.ids else self.someone(node)

    def anyone_ever(self, node: Node) -> str:
        """Read an action's character: a name, nobody, or `{id: vex}` for one who has been removed."""
        if isinstance(node.value, dict):
            if (identifier := given_id(node)) and identifier in self.departed:
                return identifier
            raise unknown("id", identifier, self.departed)
        return self.anyone(node) or EMPTY


class Context:
    """The facts that are read ahead of the rest of a file, since the rest refers to them.

    A mistake in one of them is passed over here, and reported when its key is read in its turn.
    """

    def __init__(self, root: Node, blank: Encounter, homebrew: Mapping[str, Gear]) -> None:
        """`blank` is an empty encounter of the file's game."""
        self.rules = rules = rules_of(blank)
        self.cast = Cast(root)
        self.problems = self.cast.problems
        self.without_held_by: set[str] = set()  # the ids of those who lack that key, as they are read
        self.cells = self._cell_ids(root)  # by folded name
        self.round = rules.tables.round
        options = or_else(self.values(rules.options, "option"), root.get("options"), dict[str, Value]())
        self.round = rules.round_length(options)
        self.moment = scalar(cache(lambda text: within_reason(times.parse_duration(text, self.round))))
        # Enough of an encounter for the rota's times and the commands' fields.
        self.frame = replace(
            blank,
            starts=or_else(scalar(times.parse_start), root.get("starts"), 0),
            options=options,
            gear={**homebrew, **self._own_gear(root)},
            clock=or_else(self.moment, root.get("clock"), 0),
        )

    def _cell_ids(self, root: Node) -> dict[str, str]:
        ids: dict[str, str] = {}
        for entry, typed, line in _named(root.items_at("cells")):
            if (name := folded(typed)) in ids:
                self.problems.append(Problem(line, f'The cell "{typed[:60]}" is repeated.'))
            ids.setdefault(name, new_id(given_id(entry) or typed, set(ids.values())))
        return ids

    def cell(self, node: Node) -> str | None:
        """Return the id of the cell of this name, or None for none."""
        name = folded(text_of(node))
        if name not in self.cells and name not in NOBODY:
            raise unknown("cell", text_of(node), self.cells)
        return self.cells.get(name)

    def _own_gear(self, root: Node) -> dict[str, Gear]:
        nodes = [node for node in root.items_at("gear") if or_else(read_gear, node, None)]
        gear, problems = checked_gear(self.rules, map(read_gear, nodes), nodes)
        self.problems += problems
        return gear

    def value(self, field: Field) -> Converter[Value]:
        """Return the converter for the value of a field."""
        if field.kind == "character":
            return self.cast.anyone_ever
        if field.kind == "characters":
            return listed(self.cast.anyone_ever)
        if field.kind == "list":
            return listed(text_of)
        if field.kind == "choices":
            return words(field.choices, field.key)
        return lambda node: parse_value(field, text_of(node), self.round)

    def values(self, fields: Mapping[str, Field], what: str) -> Converter[dict[str, Value]]:
        """Return the converter for a mapping of these fields. `what` names one of them in messages."""
        converters = {key: self.value(field) for key, field in fields.items()}

        def look_up(typed: str) -> tuple[str, Converter[Value]]:
            key = parse_choice(typed, converters, f"{self.rules.name} {what}")
            return key, converters[key]

        return mapping(look_up)


def words(valid: Collection[str], what: str) -> Converter[tuple[str, ...]]:
    """Return the converter for ids that are given as a list or with commas. It drops repeats."""

    def parse(text: str) -> list[str]:
        typed = (word.strip() for word in text.split(","))
        return [parse_choice(word, valid, what) for word in typed if as_id(word) not in NOBODY]

    read_lists = listed(scalar(parse))
    return lambda node: tuple(dict.fromkeys(word for found in read_lists(node) for word in found))


def whole(least: int, most: int) -> Converter[int]:
    """Return the converter for a whole number within these bounds."""

    def parse(text: str) -> int:
        if not least <= (number := parse_integer(text)) <= most:
            raise BadInput(f"This must be from {least:,} to {most:,}, not {number:,}.")
        return number

    return scalar(parse)


def within_reason(seconds: int) -> int:
    if seconds > LATEST:
        raise BadInput("This time is over the limit of 1,000 years.")
    return seconds


def _named(entries: Iterable[Node]) -> Iterator[tuple[Node, str, int]]:
    """Yield each entry with its name and that name's line. One with none is reported when it is read."""
    for entry in entries:
        if (node := entry.get("name")) and isinstance(node.value, str) and folded(node.value):
            yield entry, node.value, max(node.line, entry.line)  # a merged name lies above its entry


def given_id(entry: Node) -> str:
    """Return an entry's id in the form that the log uses, however it is typed."""
    found = entry.get("id")
    return new_id(found.value) if found and isinstance(found.value, str) and found.items else ""


def or_else(convert: Converter[T], node: Node | None, default: T) -> T:
    """Convert a node, or return the default if it is missing or has a mistake."""
    with suppress(BadInput):
        return convert(node) if node else default
    return default
